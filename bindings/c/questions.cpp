#include "bindings/c/values.hpp"
#include "pathing/route/cut_off.hpp"
#include "pathing/route/network.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/route/route_costs.hpp"
#include "pathing/route/waypoints.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

Handles<OnGrid<RouteCostSearch>>& cost_searches() {
    static Handles<OnGrid<RouteCostSearch>> all("search for costs");
    return all;
}

}  // namespace

wayfare_status wayfare_grid_connected(wayfare_grid grid, const wayfare_place* from,
                                      const wayfare_place* to, int32_t* connected) {
    return guarded([&] {
        needed(connected) =
            number_of(grids()[grid]->connected(point_of(needed(from)), point_of(needed(to))));
    });
}

wayfare_status wayfare_route_costs(wayfare_grid grid, const wayfare_place* from, size_t rows,
                                   const wayfare_place* to, size_t columns, double* costs) {
    return guarded([&] {
        const std::span room = needed(costs, rows * columns);
        detail::copy_costs(
            route_costs(*grids()[grid], points_of(from, rows), points_of(to, columns)), room);
    });
}

wayfare_status wayfare_cost_search_create(wayfare_grid grid, const wayfare_place* from, size_t rows,
                                          const wayfare_place* to, size_t columns,
                                          wayfare_cost_search* search) {
    return guarded([&] {
        wayfare_cost_search& handle = needed(search);
        auto held = std::make_shared<OnGrid<RouteCostSearch>>(grids()[grid]);
        held->made.start(points_of(from, rows), points_of(to, columns));
        handle = cost_searches().add(std::move(held));
    });
}

wayfare_status wayfare_cost_search_destroy(wayfare_cost_search search) {
    return guarded([&] { cost_searches().remove(search); });
}

wayfare_status wayfare_cost_search_advance(wayfare_cost_search search, int64_t work,
                                           int32_t* done) {
    return guarded([&] {
        int32_t& answer = needed(done);
        const auto held = cost_searches()[search];
        held->made.advance(detail::work_of(work));
        answer = number_of(held->made.done());
    });
}

wayfare_status wayfare_cost_search_result(wayfare_cost_search search, double* costs,
                                          size_t capacity, size_t* count) {
    return guarded([&] {
        const auto held = cost_searches()[search];
        const RouteCosts& table = held->made.result();
        needed(count) = table.rows() * table.columns();
        detail::copy_costs(table, needed(costs, capacity));
    });
}

wayfare_status wayfare_places_cut_off(wayfare_grid grid, const wayfare_rect* wall,
                                      size_t wall_count, const wayfare_place* from,
                                      size_t from_count, const wayfare_place* to, size_t to_count,
                                      wayfare_place* places, size_t capacity, size_t* count) {
    return guarded([&] {
        const auto map = grids()[grid];
        const std::vector<Rect> parts = take_list(
            wall, wall_count, [&](const wayfare_rect& area) { return part_on(*map, area); });
        give_list(places_cut_off(*map, parts, points_of(from, from_count), points_of(to, to_count)),
                  c_place, places, capacity, count);
    });
}

wayfare_status wayfare_tiles_within(wayfare_grid grid, const wayfare_place* from, double max_cost,
                                    wayfare_reached_tile* tiles, size_t capacity, size_t* count) {
    const auto c_reached = [](const ReachedTile& reached) {
        return wayfare_reached_tile{c_place(reached.tile), c_place(reached.parent), reached.cost};
    };
    return guarded([&] {
        give_list(tiles_within(*grids()[grid], point_of(needed(from)), max_cost), c_reached, tiles,
                  capacity, count);
    });
}

wayfare_status wayfare_best_order(wayfare_grid grid, const wayfare_place* from,
                                  const wayfare_place* to, wayfare_place* stops, size_t count) {
    return guarded([&] {
        const WaypointOrder order = best_order(*grids()[grid], point_of(needed(from)),
                                               points_of(stops, count), point_of(needed(to)));
        size_t ordered = 0;
        give_list(order.via, c_place, stops, count, &ordered);
    });
}

wayfare_status wayfare_connect(wayfare_grid grid, const wayfare_place* places, size_t place_count,
                               double* cost, wayfare_edge* edges, size_t capacity, size_t* count) {
    const auto c_edge = [](Edge edge) {
        return wayfare_edge{c_place(edge.from), c_place(edge.to)};
    };
    return guarded([&] {
        const Network network = connect(*grids()[grid], points_of(places, place_count));
        needed(cost) = network.status == Status::found ? network.cost : detail::no_route;
        give_list(network.edges, c_edge, edges, capacity, count);
    });
}
