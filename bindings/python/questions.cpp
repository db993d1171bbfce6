// Questions about a grid, and flow fields.

#include "bindings/python/binding.hpp"

namespace wayfare::python {
namespace {

py::array_t<double> cost_field(const SharedGrid& grid, py::handle given) {
    const Goal goal = goal_on(*grid, given);
    const Extent map = grid->extent();
    py::array_t<double> costs(shape_of(*grid));
    double* const out = costs.mutable_data();
    grid.unlocked([&] {
        if (grid->extent() != map)
            throw std::invalid_argument("the grid was given another size meanwhile");
        FlowField field(*grid, goal);
        field.advance();
        fill_by_tile(*grid, out,
                     [&](Point from) { return field.cost_from(from).value_or(no_route); });
    });
    return costs;
}

py::array_t<double> table_of(const RouteCosts& costs) {
    py::array_t<double> table({costs.rows(), costs.columns()});
    detail::copy_costs(costs, {table.mutable_data(), static_cast<std::size_t>(table.size())});
    return table;
}

py::array_t<double> costs_between(const SharedGrid& grid, py::handle starts, py::handle goals) {
    const std::vector<Point> from = tiles_on(*grid, starts);
    const std::vector<Point> to = tiles_on(*grid, goals);
    return table_of(grid.unlocked([&] { return route_costs(*grid, from, to); }));
}

template <typename Item>
py::array rows_of(const Grid& grid, const std::vector<Item>& items, Point Item::*tile) {
    std::vector<Point> tiles(items.size());
    std::ranges::transform(items, tiles.begin(), tile);
    return python::rows_of(grid, tiles);
}

py::object reach_from(const SharedGrid& grid, py::handle start, double max_cost) {
    const std::vector<ReachedTile> all = tiles_within(*grid, tile_on(*grid, start), max_cost);
    py::array_t<double> costs(std::ssize(all));
    std::ranges::transform(all, costs.mutable_data(), &ReachedTile::cost);
    return python_class("Reach")(rows_of(*grid, all, &ReachedTile::tile),
                                 rows_of(*grid, all, &ReachedTile::parent), costs);
}

py::object network_for(const SharedGrid& grid, py::handle places) {
    const std::vector<Point> tiles = tiles_on(*grid, places);
    const Network network = grid.unlocked([&] { return connect(*grid, tiles); });
    return python_class("Network")(rows_of(*grid, network.edges, &Edge::from),
                                   rows_of(*grid, network.edges, &Edge::to),
                                   network.status == Status::found ? network.cost : no_route);
}

void bind_flow_field(py::module_& module) {
    using Held = OnGrid<FlowField>;
    py::class_<Held>(
        module, "FlowField",
        "The best step towards one goal from every tile. It repairs itself after edits.")
        .def(py::init([](const SharedGrid& grid, py::handle goal) {
                 return std::make_unique<Held>(grid, goal_on(*grid, goal));
             }),
             "grid"_a, "goal"_a)
        .def(
            "advance",
            [](Held& held, Work work) {
                held.made.advance(detail::work_of(work));
                return held.made.ready();
            },
            "work"_a = unlimited, "Grows or repairs it. Returns whether it is ready.")
        .def(
            "next",
            [](Held& held, py::handle tile) -> py::object {
                const auto next = held.made.next(tile_on(*held.grid, tile));
                return next ? tuple_of(*held.grid, *next) : py::object(py::none());
            },
            "tile"_a, "The tile to go to; None at the goal, or with no route.")
        .def(
            "cost_from",
            [](Held& held, py::handle tile) {
                return held.made.cost_from(tile_on(*held.grid, tile)).value_or(no_route);
            },
            "tile"_a)
        .def(
            "steps",
            [](Held& held, py::handle given) {
                std::vector<Point> tiles = tiles_on(*held.grid, given);
                for (Point& tile : tiles) tile = held.made.next(tile).value_or(tile);
                return python::rows_of(*held.grid, tiles);
            },
            "tiles"_a, "A row for each with its next tile, or with itself if it has none.");
}

void bind_cost_search(py::module_& module) {
    using Held = OnGrid<RouteCostSearch>;
    py::class_<Held>(module, "RouteCostSearch", "A route_costs() that is spread over frames.")
        .def(py::init([](const SharedGrid& grid, py::handle starts, py::handle goals) {
                 auto held = std::make_unique<Held>(grid);
                 held->made.start(tiles_on(*grid, starts), tiles_on(*grid, goals));
                 return held;
             }),
             "grid"_a, "starts"_a, "goals"_a)
        .def(
            "advance",
            [](Held& held, Work work) {
                held.made.advance(detail::work_of(work));
                return held.made.done();
            },
            "work"_a = unlimited, "Returns whether it is done.")
        .def(
            "result", [](Held& held) { return table_of(held.made.result()); },
            "Until it is done, a cost of infinity may be not yet known.");
}

}  // namespace

void bind_questions(py::module_& module) {
    module.def("cost_field", &cost_field, "grid"_a, "goal"_a,
               "The cost from each tile to the goal, with no turn cost. It is infinity where there "
               "is no way.");
    module.def("route_costs", &costs_between, "grid"_a, "starts"_a, "goals"_a,
               "A table with a row for each start and a column for each goal.");
    module.def(
        "places_cut_off",
        [](const SharedGrid& grid, py::handle wall, py::handle starts, py::handle goals) {
            const auto parts =
                converted(wall, [&](py::handle area) { return part_on(*grid, area); });
            return rows_of(*grid, places_cut_off(*grid, parts, tiles_on(*grid, starts),
                                                 tiles_on(*grid, goals)));
        },
        "grid"_a, "wall"_a, "starts"_a, "goals"_a,
        "The starts that would be cut off from every goal, if a list of areas were walls.");
    module.def("tiles_within", &reach_from, "grid"_a, "start"_a, "max_cost"_a,
               "The tiles that can be reached for at most so much.");
    module.def(
        "best_order",
        [](const SharedGrid& grid, py::handle start, py::handle stops, py::handle goal) {
            return rows_of(*grid, best_order(*grid, tile_on(*grid, start), tiles_on(*grid, stops),
                                             tile_on(*grid, goal))
                                      .via);
        },
        "grid"_a, "start"_a, "stops"_a, "goal"_a,
        "Up to 256 stops, in the order that makes a trip cheapest.");
    module.def("connect", &network_for, "grid"_a, "places"_a,
               "A cheap network of steps that joins some places.");
    bind_flow_field(module);
    bind_cost_search(module);
}

}  // namespace wayfare::python
