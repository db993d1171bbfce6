#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/pathing.hpp"

namespace wayfare::python {

namespace py = pybind11;
using namespace pathing;
using namespace py::literals;

/// x, y and any level.
using Coordinates = std::vector<int>;

/// A grid as Python has it. A search runs without the interpreter's lock, and holds `edits` shared.
/// An edit holds both, so whatever keeps the interpreter's lock may read the grid freely.
struct SharedGrid {
    std::shared_ptr<Grid> grid;
    std::shared_ptr<std::shared_mutex> edits = std::make_shared<std::shared_mutex>();
};

/// Throws ValueError for a place that is off the map.
Point tile_on(const Grid& grid, const Coordinates& place);
std::vector<Point> tiles_on(const Grid& grid, const std::vector<Coordinates>& places);

/// That of an array with a value for each tile.
std::vector<py::ssize_t> shape_of(const Grid& grid);

/// Fills such an array, with infinity where `value_at` gives nothing.
void fill_by_tile(const Grid& grid, double* out, auto value_at) {
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) {
            *out++ = value_at(tile).value_or(std::numeric_limits<double>::infinity());
        });
    });
}

/// A row for each place. It has a level only on a map with several.
template <typename Number, typename Placed>
py::array_t<Number> rows_of(const std::vector<Placed>& places, bool with_levels) {
    py::array_t<Number> array({std::ssize(places), py::ssize_t{with_levels ? 3 : 2}});
    Number* out = array.mutable_data();
    for (const Placed& place : places) {
        *out++ = place.x;
        *out++ = on_level(place, 0).y;
        if (with_levels) *out++ = level_of(place);
    }
    return array;
}

/// Throws ValueError if `name` is not among `names`.
inline int index_among(std::span<const std::string_view> names, const std::string& name,
                       const std::string& noun) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    std::string known;
    for (const std::string_view one : names) known.append(known.empty() ? "" : ", ").append(one);
    throw py::value_error("there is no " + noun + " \"" + name + "\": use one of " + known);
}

template <typename Enum>
Enum named(const std::string& name, const std::string& noun) {
    return static_cast<Enum>(index_among(Names<Enum>::all, name, noun));
}

inline SearchOptions search_options(const std::string& algorithm, const std::string& heuristic,
                                    double weight) {
    return {named<Algorithm>(algorithm, "algorithm"), named<Heuristic>(heuristic, "heuristic"),
            weight};
}

void bind_grid(py::module_& module);
void bind_routes(py::module_& module);
void bind_navigator(py::module_& module);

}  // namespace wayfare::python
