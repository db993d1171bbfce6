#include <cmath>
#include <limits>
#include <mutex>

#include "python/binding.hpp"

namespace wayfare::python {
namespace {

using Costs = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// That of the map that an array of costs would fill.
Extent extent_of(const Costs& costs) {
    if (costs.ndim() != 2 && costs.ndim() != 3)
        throw py::value_error("the costs must be an array of [y, x] or [level, y, x]");
    const auto side = [&](py::ssize_t from_last) {
        return static_cast<int>(std::min<py::ssize_t>(costs.shape(costs.ndim() - from_last),
                                                      std::numeric_limits<int>::max()));
    };
    const Extent extent{side(1), side(2), costs.ndim() == 3 ? side(3) : 1};
    Grid::check_extent(extent);
    return extent;
}

std::vector<Cost> tile_costs(const Costs& costs) {
    std::vector<Cost> converted(costs.size());
    const double* given = costs.data();
    Cost last;
    for (std::size_t i = 0; i < converted.size(); ++i) {
        const double value = given[i];
        if (i > 0 && value == given[i - 1]) {
            converted[i] = last;
        } else if (Cost::can_hold(value)) {
            converted[i] = Cost{value};
        } else if (value > 0 && std::isfinite(value)) {
            throw py::value_error(
                "a cost of " + py::str(py::float_(value)).cast<std::string>() +
                " is not from 0.01 to 600: scale the costs, and use inf for a wall");
        }
        last = converted[i];
    }
    return converted;
}

void assign(const SharedGrid& shared, const Coordinates& corner, const Costs& costs) {
    Grid& grid = *shared.grid;
    const Extent size = extent_of(costs);
    const Point first = tile_on(grid, corner);
    const Place last{first.x + size.width - 1, on_level(first, 0).y + size.height - 1,
                     level_of(first) + size.levels - 1};
    tile_on(grid, {last.x, last.y, last.level});
    const std::vector<Cost> converted = tile_costs(costs);
    const auto area = static_cast<std::size_t>(size.bounds().area());
    const std::scoped_lock lock(*shared.edits);
    for (int level = 0; level < size.levels; ++level)
        grid.assign({first.x, first.y + level * level_pitch, size.width, size.height},
                    std::span(converted).subspan(level * area, area));
}

SharedGrid make_grid(const Costs& costs, const std::string& diagonals, int neighbours,
                     double turn_cost, double wall_clearance, int body_width) {
    const Extent size = extent_of(costs);
    const SharedGrid shared{std::make_shared<Grid>(size.width, size.height, Cost::wall())};
    shared.grid->set_levels(size.levels);
    shared.grid->set_movement(
        {named<Diagonals>(diagonals, "diagonal rule"), DiagonalLength::sqrt2,
         named<Neighbours>(std::to_string(neighbours), "number of neighbours"), turn_cost,
         wall_clearance});
    shared.grid->set_body_width(body_width);
    assign(shared, {0, 0}, costs);
    return shared;
}

py::array_t<double> costs_of(const SharedGrid& shared) {
    const Grid& grid = *shared.grid;
    py::array_t<double> costs(shape_of(grid));
    fill_by_tile(grid, costs.mutable_data(), [&](Point tile) {
        return grid.ground(tile).is_wall() ? std::nullopt
                                           : std::optional(grid.ground(tile).value());
    });
    return costs;
}

void link(const SharedGrid& shared, const Coordinates& start, const Coordinates& end, double cost,
          bool one_way) {
    std::vector<Link> links = shared.grid->links();
    links.push_back({tile_on(*shared.grid, start), tile_on(*shared.grid, end), cost, one_way});
    const std::scoped_lock lock(*shared.edits);
    shared.grid->set_links(std::move(links));
}

}  // namespace

Point tile_on(const Grid& grid, const Coordinates& place) {
    if (place.size() != 2 && place.size() != 3)
        throw py::value_error("a place is (x, y) or (x, y, level)");
    const int level = place.size() == 3 ? place[2] : 0;
    if (grid.bounds().contains({place[0], place[1]}) && level >= 0 && level < grid.extent().levels)
        return Place{place[0], place[1], level};
    throw py::value_error(py::str("{} is off the map, which is {} wide and {} high, with levels 0 "
                                  "to {}. A place is (x, y)")
                              .format(py::tuple(py::cast(place)), grid.width(), grid.height(),
                                      grid.extent().levels - 1));
}

std::vector<Point> tiles_on(const Grid& grid, const std::vector<Coordinates>& places) {
    std::vector<Point> tiles(places.size());
    std::ranges::transform(places, tiles.begin(),
                           [&](const Coordinates& place) { return tile_on(grid, place); });
    return tiles;
}

std::vector<py::ssize_t> shape_of(const Grid& grid) {
    if (grid.extent().levels == 1) return {grid.height(), grid.width()};
    return {grid.extent().levels, grid.height(), grid.width()};
}

void bind_grid(py::module_& module) {
    py::class_<SharedGrid>(module, "Grid",
                           "A map of weighted tiles, and the rules for moving over it.")
        .def(py::init(&make_grid), "costs"_a, py::kw_only(), "diagonals"_a = "strict",
             "neighbours"_a = 8, "turn_cost"_a = 0.0, "wall_clearance"_a = 0.0, "body_width"_a = 1,
             "Copies an array of costs from 0.01 to 600. Infinity, NaN, 0 or less is a wall.")
        .def_property_readonly(
            "shape",
            [](const SharedGrid& shared) { return py::tuple(py::cast(shape_of(*shared.grid))); })
        .def("costs", &costs_of,
             "A copy of the costs, rounded to hundredths, with infinity for a wall.")
        .def("assign", &assign, "corner"_a, "costs"_a,
             "Gives new costs to the block whose top left tile is `corner`.")
        .def("link", &link, "start"_a, "end"_a, "cost"_a = 1.0, py::kw_only(), "one_way"_a = false,
             "Joins any two tiles, as stairs or a teleporter do.");
}

}  // namespace wayfare::python
