#include <cmath>
#include <limits>

#include "bindings/python/binding.hpp"

namespace wayfare::python {
namespace {

/// A masked array's masked cells get `masked`.
Numbers numbers_by_tile(py::handle given, double masked) {
    return py::module_::import("numpy.ma").attr("asarray")(given, "float64").attr("filled")(masked);
}

/// That of the map that an array would fill.
Extent extent_of(const Numbers& values) {
    if (values.ndim() != 2 && values.ndim() != 3)
        throw py::value_error("the tiles must be an array of [y, x] or [level, y, x]");
    const auto side = [&](py::ssize_t from_last) {
        return static_cast<int>(std::min<py::ssize_t>(values.shape(values.ndim() - from_last),
                                                      std::numeric_limits<int>::max()));
    };
    const Extent extent{side(1), side(2), values.ndim() == 3 ? side(3) : 1};
    Grid::check_extent(extent);
    return extent;
}

Cost cost_of(double value) {
    if (Cost::can_hold(value)) return Cost{value};
    if (!(value > 0 && std::isfinite(value))) return Cost::wall();
    throw py::value_error("a cost of " + py::str(py::float_(value)).cast<std::string>() +
                          " is not from 0.01 to 600: scale the costs, and use inf for a wall");
}

double python_cost(Cost cost) {
    return cost.is_wall() ? no_route : cost.value();
}

/// Writes a block of values, level by level, whose top left tile is `corner`.
template <typename Value>
void assign_block(const SharedGrid& shared, void (Grid::*assign)(Rect, std::span<const Value>),
                  Point corner, Extent size, std::span<const Value> values) {
    const Place first = place_of(corner);
    tile_on(*shared, py::make_tuple(first.x + size.width - 1, first.y + size.height - 1,
                                    first.level + size.levels - 1));
    const auto area = static_cast<std::size_t>(size.bounds().area());
    const std::scoped_lock lock(*shared.edits);
    for (int level = 0; level < size.levels; ++level) {
        (*shared.grid.*assign)({corner.x, corner.y + level * level_pitch, size.width, size.height},
                               values.subspan(level * area, area));
    }
}

void assign_costs(const SharedGrid& shared, Point corner, const Numbers& costs) {
    const Extent size = extent_of(costs);
    const double* given = costs.data();
    std::vector<Cost> all(costs.size());
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = i > 0 && given[i] == given[i - 1] ? all[i - 1] : cost_of(given[i]);
    assign_block<Cost>(shared, &Grid::assign, corner, size, all);
}

template <void (Grid::*assign)(Rect, std::span<const double>)>
void assign_amounts(const SharedGrid& shared, py::handle corner, py::handle given) {
    const Numbers amounts = numbers_by_tile(given, 0);
    const std::span all(amounts.data(), amounts.size());
    if (!std::ranges::all_of(all, [](double one) { return one >= 0 && one <= Cost::highest; }))
        throw py::value_error("each value must be from 0 to 600");
    assign_block(shared, assign, tile_on(*shared, corner), extent_of(amounts), all);
}

SharedGrid make_grid(py::handle given, const std::string& diagonals, int neighbours,
                     double turn_cost, double wall_clearance, int body_width) {
    const Numbers costs = numbers_by_tile(given, no_route);
    const Extent size = extent_of(costs);
    const SharedGrid shared{std::make_shared<Grid>(size.width, size.height, Cost::wall())};
    shared.grid->set_levels(size.levels);
    shared.grid->set_movement(
        {named<Diagonals>(diagonals, "diagonal rule"), DiagonalLength::sqrt2,
         named<Neighbours>(std::to_string(neighbours), "number of neighbours"), turn_cost,
         wall_clearance});
    shared.grid->set_body_width(body_width);
    assign_costs(shared, {}, costs);
    return shared;
}

py::array_t<double> costs_of(const SharedGrid& shared) {
    py::array_t<double> costs(shape_of(*shared));
    fill_by_tile(*shared, costs.mutable_data(),
                 [&](Point tile) { return python_cost(shared->ground(tile)); });
    return costs;
}

/// A grid is pickled as a pack, which every later release reads.
py::bytes pickled(const SharedGrid& shared) {
    return write_pack({.kinds = {{.grid = shared.grid}}});
}

SharedGrid unpickled(const py::bytes& bytes) {
    return {pack_in(bytes).kinds.front().grid};
}

Link link_on(const Grid& grid, py::handle link) {
    return {tile_on(grid, link.attr("start")), tile_on(grid, link.attr("end")),
            py::float_(link.attr("cost")), py::bool_(link.attr("one_way")),
            py::str(link.attr("name"))};
}

Door door_of(py::handle given) {
    Door door{.area = rect_of(given.attr("area")),
              .open = py::bool_(given.attr("open")),
              .opening_cost = py::float_(given.attr("opening_cost")),
              .name = py::str(given.attr("name"))};
    if (const py::object times = given.attr("timetable"); !times.is_none()) {
        door.timetable = {py::float_(times.attr("open_for")), py::float_(times.attr("shut_for")),
                          py::float_(times.attr("offset"))};
    }
    return door;
}

py::object python_door(const Door& door) {
    const auto& times = door.timetable;
    return python_class("Door")(
        python_rect(door.area), "open"_a = door.open,
        "timetable"_a =
            times ? python_class("Timetable")(times->open_for, times->shut_for, times->offset)
                  : py::none(),
        "opening_cost"_a = door.opening_cost, "name"_a = door.name);
}

void bind_tiles(py::class_<SharedGrid>& type) {
    using Self = const SharedGrid&;
    type.def("costs", &costs_of,
             "A copy of the costs, rounded to hundredths, with infinity for a wall.")
        .def(
            "assign",
            [](Self grid, py::handle corner, py::handle costs) {
                assign_costs(grid, tile_on(*grid, corner), numbers_by_tile(costs, no_route));
            },
            "corner"_a, "costs"_a, "Gives new costs to the block whose top left tile is `corner`.")
        .def(
            "fill",
            [](Self grid, py::handle area, double cost) {
                grid.edit(&Grid::fill, part_on(*grid, area), cost_of(cost));
            },
            "area"_a, "cost"_a, "Gives one cost to the part of an area that lies on the map.")
        .def(
            "set",
            [](Self grid, py::handle tile, double cost) {
                grid.edit(&Grid::set, tile_on(*grid, tile), cost_of(cost));
            },
            "tile"_a, "cost"_a)
        .def(
            "ground",
            [](Self grid, py::handle tile) {
                return python_cost(grid->ground(tile_on(*grid, tile)));
            },
            "tile"_a, "The cost that you gave a tile.")
        .def(
            "cost",
            [](Self grid, py::handle tile) {
                return python_cost(grid->cost(tile_on(*grid, tile)));
            },
            "tile"_a, "The cost that searches use, with tolls and doors.")
        .def(
            "fill_tolls",
            [](Self grid, py::handle area, double toll) {
                grid.edit(&Grid::fill_tolls, part_on(*grid, area), toll);
            },
            "area"_a, "toll"_a, "A toll is from 0 to 600. It turns routes away, and slows nobody.")
        .def("set_tolls", &assign_amounts<&Grid::set_tolls>, "corner"_a, "tolls"_a,
             "Like assign(), for tolls.")
        .def("clear_tolls", [](Self grid) { grid.edit(&Grid::clear_tolls); })
        .def(
            "toll", [](Self grid, py::handle tile) { return grid->toll(tile_on(*grid, tile)); },
            "tile"_a)
        .def(
            "set_break_cost",
            [](Self grid, py::handle area, double cost) {
                grid.edit(&Grid::set_break_cost, part_on(*grid, area), cost);
            },
            "area"_a, "cost"_a,
            "Lets agents break through the walls that now stand in an area. 0 takes that back.")
        .def("set_break_costs", &assign_amounts<&Grid::set_break_costs>, "corner"_a, "costs"_a,
             "Like assign(), for the costs of breaking.")
        .def(
            "break_cost",
            [](Self grid, py::handle tile) { return grid->break_cost(tile_on(*grid, tile)); },
            "tile"_a)
        .def(
            "set_sight",
            [](Self grid, py::handle area, const std::string& sight) {
                grid.edit<void, Rect, Sight>(&Grid::set_sight, part_on(*grid, area),
                                             named<Sight>(sight, "sight"));
            },
            "area"_a, "sight"_a, "Usually walls block sight, and open tiles do not.")
        .def(
            "sight",
            [](Self grid, py::handle tile) { return name_of(grid->sight(tile_on(*grid, tile))); },
            "tile"_a)
        .def(
            "blocks_sight",
            [](Self grid, py::handle tile) { return grid->blocks_sight(tile_on(*grid, tile)); },
            "tile"_a)
        .def(
            "set_one_way",
            [](Self grid, py::handle area, const std::string& arrow) {
                grid.edit(&Grid::set_one_way, part_on(*grid, area), named<OneWay>(arrow, "arrow"));
            },
            "area"_a, "arrow"_a, "No step may go against a tile's arrow. North is up.")
        .def(
            "one_way",
            [](Self grid, py::handle tile) { return name_of(grid->one_way(tile_on(*grid, tile))); },
            "tile"_a);
}

void bind_passages(py::class_<SharedGrid>& type) {
    using Self = const SharedGrid&;
    using Name = const std::string&;
    type.def(
            "link",
            [](Self grid, py::handle start, py::handle end, double cost, bool one_way, Name name) {
                grid.edit(&Grid::set_link,
                          {tile_on(*grid, start), tile_on(*grid, end), cost, one_way, name});
            },
            "start"_a, "end"_a, "cost"_a = 1.0, py::kw_only(), "one_way"_a = false, "name"_a = "",
            "Joins any two tiles, as stairs do. It replaces any link that has its name.")
        .def("links",
             [](Self grid) {
                 return list_of(grid->links(), [&](const Link& link) {
                     return python_class("Link")(tuple_of(*grid, link.from),
                                                 tuple_of(*grid, link.to), link.cost,
                                                 "one_way"_a = link.one_way, "name"_a = link.name);
                 });
             })
        .def(
            "set_links",
            [](Self grid, py::handle links) {
                grid.edit(&Grid::set_links,
                          converted(links, [&](py::handle link) { return link_on(*grid, link); }));
            },
            "links"_a, "Replaces all the links.")
        .def(
            "remove_link", [](Self grid, Name name) { return grid.edit(&Grid::remove_link, name); },
            "name"_a, "Returns whether there was one of this name.")
        .def("doors", [](Self grid) { return list_of(grid->doors(), python_door); })
        .def(
            "set_doors",
            [](Self grid, py::handle doors) {
                grid.edit(&Grid::set_doors, converted(doors, door_of));
            },
            "doors"_a, "Replaces all the doors.")
        .def(
            "set_door",
            [](Self grid, py::handle door) { grid.edit(&Grid::set_door, door_of(door)); }, "door"_a,
            "Adds a door, or replaces the one that has its name.")
        .def(
            "remove_door", [](Self grid, Name name) { return grid.edit(&Grid::remove_door, name); },
            "name"_a, "Returns whether there was one of this name.")
        .def(
            "set_door_open",
            [](Self grid, Name name, bool open) {
                return grid.edit(&Grid::set_door_open, name, open);
            },
            "name"_a, "open"_a, "Returns whether there is one of this name.");
}

}  // namespace

void bind_grid(py::module_& module) {
    using Self = const SharedGrid&;
    py::class_<SharedGrid> type(module, "Grid",
                                "A map of weighted tiles, and the rules for moving over it.");
    type.def(py::init(&make_grid), "costs"_a, py::kw_only(), "diagonals"_a = "strict",
             "neighbours"_a = 8, "turn_cost"_a = 0.0, "wall_clearance"_a = 0.0, "body_width"_a = 1,
             "Copies an array of costs from 0.01 to 600. A cell is a wall if it is masked, "
             "infinity, NaN, 0 or less.")
        .def("copy", [](Self grid) { return SharedGrid{std::make_shared<Grid>(*grid)}; })
        .def(py::pickle(&pickled, &unpickled))
        .def_property_readonly("shape",
                               [](Self grid) { return py::tuple(py::cast(shape_of(*grid))); })
        .def(
            "set_levels", [](Self grid, int levels) { grid.edit(&Grid::set_levels, levels); },
            "levels"_a, "New levels are all wall.")
        .def(
            "movement",
            [](Self grid) {
                return dict_of({.movement = grid->movement()}, Setting::Topic::movement);
            },
            "The rules for each step, by name.")
        .def(
            "set_movement",
            [](Self grid, const py::kwargs& rules) {
                grid.edit(&Grid::set_movement,
                          changed({.movement = grid->movement()}, rules, Setting::Topic::movement)
                              .movement);
            },
            "Changes some of those: set_movement(neighbours=4).")
        .def_property(
            "body_width", [](Self grid) { return grid->body_width(); },
            [](Self grid, int width) { grid.edit(&Grid::set_body_width, width); },
            "The width of the square of tiles that an agent covers.")
        .def_property(
            "rubble", [](Self grid) { return python_cost(grid->rubble()); },
            [](Self grid, double cost) { grid.edit(&Grid::set_rubble, cost_of(cost)); },
            "The cost of the ground that a broken wall leaves.")
        .def(
            "connected",
            [](Self grid, py::handle start, py::handle goal) {
                return grid->connected(tile_on(*grid, start), tile_on(*grid, goal));
            },
            "start"_a, "goal"_a, "Whether there is a route. It takes no search.")
        .def_property_readonly(
            "version", [](Self grid) { return grid->version(); }, "The number of edits so far.")
        .def(
            "changes_since",
            [](Self grid, Version version) {
                return list_of(detail::changes_by_level(*grid, version), [](const Change& change) {
                    return python_class("Change")(python_rect(change.area), change.cheaper,
                                                  change.dearer);
                });
            },
            "version"_a, "The edits after a version, oldest first.");
    bind_tiles(type);
    bind_passages(type);
}

}  // namespace wayfare::python
