#pragma once

// The library's values as Python has them, and back. What is refused raises ValueError.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/common/common.hpp"
#include "bindings/python/names.hpp"
#include "pathing/pathing.hpp"
#include "pathing/stage/setting_table.hpp"

namespace wayfare::python {

namespace py = pybind11;
using namespace pathing;
using namespace py::literals;

using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

using detail::no_route;

/// A grid as Python has it. A search may run without the interpreter's lock, and then holds `edits`
/// shared. An edit holds both, so whatever keeps the interpreter's lock may read the grid freely.
struct SharedGrid {
    std::shared_ptr<Grid> grid;
    std::shared_ptr<std::shared_mutex> edits = std::make_shared<std::shared_mutex>();

    const Grid& operator*() const { return *grid; }
    const Grid* operator->() const { return grid.get(); }

    /// Calls a member of the grid that changes it.
    template <typename Result, typename... Parameters>
    Result edit(Result (Grid::*change)(Parameters...),
                std::type_identity_t<Parameters>... arguments) const {
        const std::scoped_lock lock(*edits);
        return (*grid.*change)(std::move(arguments)...);
    }

    /// Lets other threads run meanwhile. `search` must not touch Python.
    auto unlocked(const auto& search) const {
        const py::gil_scoped_release released;
        const std::shared_lock lock(*edits);
        return search();
    }
};

/// Something that was made for a grid, and keeps it alive.
template <typename Made>
struct OnGrid {
    explicit OnGrid(SharedGrid its_grid, const auto&... arguments)
        : grid(std::move(its_grid)), made(*grid, arguments...) {}

    SharedGrid grid;
    Made made;
};

/// A class of the package, such as "Route".
py::object python_class(const char* name);

template <typename Convert>
auto converted(py::handle items, Convert convert) {
    std::vector<decltype(convert(items))> all;
    for (const py::handle item : items) all.push_back(convert(item));
    return all;
}

/// Making an object may run Python code, and so other threads, which might change `items`.
template <typename Items, typename Convert>
py::list list_of(const Items& items, Convert convert) {
    py::list all;
    for (const auto& item : std::vector(items.begin(), items.end())) all.append(convert(item));
    return all;
}

int whole_of(py::handle number);
Pack pack_in(const py::bytes& bytes);
Location location_of(py::handle place);
std::vector<Location> locations_of(py::handle places);
/// The tile that holds a place, which must be on the map.
Point tile_on(const Grid& grid, py::handle place);
std::vector<Point> tiles_on(const Grid& grid, py::handle places);
Rect rect_of(py::handle area);
/// The part of an area that lies on the map.
Rect part_on(const Grid& grid, py::handle area);
/// It takes a Goal or a place.
Goal goal_on(const Grid& grid, py::handle goal);

py::object python_rect(Rect area);
py::object python_goal(const Goal& goal);
py::object python_route(const Grid& grid, const Result& result);

/// A Point or a Location. It has a level only on a map with several.
template <typename Placed>
py::tuple tuple_of(const Grid& grid, Placed at) {
    if (grid.extent().levels == 1) return py::make_tuple(at.x, at.y);
    return py::make_tuple(at.x, on_level(at, 0).y, level_of(at));
}

/// A row like that for each.
template <typename Placed>
py::array rows_of(const Grid& grid, const std::vector<Placed>& places) {
    const bool with_levels = grid.extent().levels > 1;
    py::array_t<decltype(Placed::x)> array({std::ssize(places), py::ssize_t{with_levels ? 3 : 2}});
    auto* out = array.mutable_data();
    for (const Placed& place : places) {
        *out++ = place.x;
        *out++ = on_level(place, 0).y;
        if (with_levels) *out++ = level_of(place);
    }
    return array;
}

/// That of an array with a value for each tile.
std::vector<py::ssize_t> shape_of(const Grid& grid);

/// Fills such an array.
void fill_by_tile(const Grid& grid, double* out, auto value_at) {
    grid.extent().for_each_part(grid.extent().all(), [&](Rect level) {
        for_each_tile(level, [&](Point tile) { *out++ = value_at(tile); });
    });
}

int index_among(std::span<const std::string_view> names, const std::string& name,
                const std::string& noun);

template <typename Enum>
Enum named(const std::string& name, const std::string& noun) {
    return static_cast<Enum>(index_among(Names<Enum>::all, name, noun));
}

/// With a topic, these two take in only its settings.
Settings changed(Settings settings, const py::kwargs& changes,
                 std::optional<Setting::Topic> topic = {});
py::dict dict_of(const Settings& settings, std::optional<Setting::Topic> topic = {});

SearchOptions search_options(const std::string& algorithm, const std::string& heuristic,
                             double weight);

void bind_grid(py::module_& module);
void bind_routes(py::module_& module);
void bind_questions(py::module_& module);
void bind_navigator(py::module_& module);

}  // namespace wayfare::python
