#include "pathing/c/boundary.hpp"
#include "pathing/schedule/find_path.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_BLOCKS == static_cast<int>(Algorithm::blocks) &&
              WAYFARE_LANDMARKS == static_cast<int>(Heuristic::landmarks) &&
              WAYFARE_GOAL_BLOCKED == static_cast<int>(Status::goal_blocked));

constexpr wayfare_route_options usual_route{sizeof usual_route, WAYFARE_ASTAR, WAYFARE_OCTILE, 0,
                                            1};

Handles<Result>& routes() {
    static Handles<Result> all("route");
    return all;
}

}  // namespace

wayfare_status wayfare_route_defaults(wayfare_route_options* options, size_t size) {
    return give_defaults(options, size, usual_route);
}

wayfare_status wayfare_route_find(wayfare_grid grid, const wayfare_place* from,
                                  const wayfare_place* to, const wayfare_route_options* options,
                                  wayfare_route* route) {
    return guarded([&] {
        wayfare_route& handle = needed(route);
        const wayfare_route_options given = completed(options, usual_route);
        const Query query{.from = point_of(needed(from)),
                          .to = point_of(needed(to)),
                          .nearest = given.nearest != 0};
        const SearchOptions search{enum_of<Algorithm>(given.algorithm, "algorithm"),
                                   enum_of<Heuristic>(given.heuristic, "heuristic"), given.weight};
        handle = routes().add(std::make_shared<Result>(find_path(*grids()[grid], query, search)));
    });
}

wayfare_status wayfare_route_destroy(wayfare_route route) {
    return guarded([&] { routes().remove(route); });
}

wayfare_status wayfare_route_outcome(wayfare_route route, int32_t* outcome, double* cost) {
    return guarded([&] {
        const auto found = routes()[route];
        std::tie(needed(outcome), needed(cost)) =
            std::tuple(static_cast<int32_t>(found->status), found->cost);
    });
}

wayfare_status wayfare_route_tiles(wayfare_route route, wayfare_place* tiles, size_t capacity,
                                   size_t* count) {
    const auto as_place = [](Point tile) {
        const auto [x, y, level] = place_of(tile);
        return wayfare_place{x, y, level};
    };
    return guarded([&] { give_list(routes()[route]->path, as_place, tiles, capacity, count); });
}
