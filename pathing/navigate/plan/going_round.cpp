// How the planner leads agents round Obstacles. A mover steps round a small one by itself.

#include <algorithm>

#include "pathing/navigate/plan/planner.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Whether straight steps lead from one tile to another, within a body's width of them.
bool has_short_way(const Grid& grid, const Obstacles& obstacles, Point from, Point to) {
    constexpr int farthest = 6;
    if (squared_tiles_apart(from, to) > std::int64_t{farthest} * farthest) return false;
    const Rect window =
        enclosing({from.x, from.y, 1, 1}, {to.x, to.y, 1, 1}).grown(grid.body_width());
    std::vector<Point> reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Point here = reached[next];
        if (here == to) return true;
        for (const Point step : std::span(steps).first(4)) {
            const Point tile = here + step;
            if (window.contains(tile) && grid.step_cost(here, tile) &&
                !obstacles.bar(grid, here, tile) && std::ranges::count(reached, tile) == 0)
                reached.push_back(tile);
        }
    }
    return false;
}

/// Obstacles at the very end of a way do not count, since no route goes round those.
bool is_barred(const Grid& grid, const Obstacles& obstacles, std::span<const Point> way) {
    for (std::size_t before = 0, after = 1; after < way.size(); before = after++) {
        if (!obstacles.bar(grid, way[before], way[after])) continue;
        while (after < way.size() && obstacles.covers_any(grid.body_at(way[after]))) ++after;
        if (after < way.size() && !has_short_way(grid, obstacles, way[before], way[after]))
            return true;
    }
    return false;
}

Cost ground_among(const Obstacles& obstacles, const Grid& live, Point tile) {
    return obstacles.covers(tile) ? Cost::wall() : live.ground(tile);
}

}  // namespace

void Planner::edit_obstacle_map(Kind& kind) {
    const Grid& live = kind.grid;
    Grid& grid = kind.obstacle_map->grid;
    grid.set_movement(live.movement());
    grid.set_doors(live.doors());
    if (grid.links() != live.links()) grid.set_links(live.links());
    const auto copy = [&](Rect area) {
        std::vector<Cost> costs;
        for_each_tile(area, [&](Point tile) {
            costs.push_back(ground_among(agents_.obstacles, live, tile));
            if (grid.one_way(tile) != live.one_way(tile))
                grid.set_one_way({tile.x, tile.y, 1, 1}, live.one_way(tile));
        });
        grid.assign(area, costs);
        grid.take_layers(live, area);
    };
    for (const Change& change : live.changes_since(kind.seen))
        grid.extent().for_each_part(change.area.grown(grid.body_width() / 2), copy);
}

void Planner::notice_obstacles() {
    const Obstacles& obstacles = agents_.obstacles;
    const std::vector<Point> changed = agents_.obstacles.update(agents_, settings_.is_solid());
    if (changed.empty()) return;
    for_each_kind(kinds_, [&](Kind& kind) {
        if (obstacles.empty()) drop(kind.obstacle_map);
        if (!kind.obstacle_map) return;
        for (const Point tile : changed)
            kind.obstacle_map->grid.set(tile, ground_among(obstacles, kind.grid, tile));
    });
    const auto covered =
        std::ranges::count_if(changed, [&](Point tile) { return obstacles.covers(tile); });
    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        if (!agents_.exists(index) || agents_[index].state != State::moving) continue;
        RouteEstimate& estimate = agents_.estimate_of(index);
        // One that found no way round may have one now.
        estimate.obstacles_seen_to = agents_.walkers()[index].milestone = Walker::every_leg;
        if (estimate.goes_round && covered < std::ssize(changed))
            reconsider(index, PlanReason::shortcut);
    }
}

/// The smaller the crowd, the farther each of its agents can afford to look.
void Planner::look_for_obstacles(AgentIndex index) {
    const Walker& walker = agents_.walker(index);
    RouteEstimate& estimate = agents_.estimate_of(index);
    if (agents_.obstacles.empty() || walker.progress() < estimate.obstacles_seen_to) return;
    Kind& kind = kind_of(index);
    const int most_steps = std::clamp(100'000 / agents_.counts().total, 32, 1024);
    const std::vector<Point> way = walker.corridor.tiles_from(walker.leg.to, most_steps);
    unbudgeted_work_ += Route::price(static_cast<int>(way.size()));
    estimate.obstacles_seen_to = walker.progress() + most_steps / 2 * cheapest_step(kind.grid);

    bool must_go_round = is_barred(kind.grid, agents_.obstacles, way);
    if (must_go_round && !kind.obstacle_map) {
        kind.obstacle_map = std::make_unique<MapCopy>(kind.grid);
        for (const Point tile : agents_.obstacles.tiles())
            kind.obstacle_map->grid.set(tile, Cost::wall());
        kind.obstacle_map->guides.require(settings_.search);
    }
    must_go_round = must_go_round && !ends_round_obstacles(index).empty();
    estimate.goes_round = estimate.goes_round || must_go_round;
    if (!must_go_round) return;
    // It might otherwise walk on into a lane that it cannot back out of.
    if (kind.grid.tiles().directed()) close_corridor(index);
    PlanRequest request(PlanReason::dearer);
    request.priority = Priority::normal;
    request.replaces = true;
    plan(index, request);
}

/// The tiles that an agent's search on the obstacle map may end on; none if there is no way round.
std::vector<Point> Planner::ends_round_obstacles(AgentIndex index) {
    if (!kind_of(index).obstacle_map) return {};
    const Grid& grid = kind_of(index).obstacle_map->grid;
    const Point from = agents_.walker(index).tile();
    const Point target = agents_.walker(index).target;
    const auto is_cut_off = [&](Point tile) { return tile == from || !grid.connected(from, tile); };
    std::vector<Point> ends = ends_for(index);
    if (ends.empty()) ends.push_back(target);
    std::erase_if(ends, is_cut_off);
    if (!ends.empty() || grid.is_open(target)) return ends;

    // Its target is taken, perhaps by its leader, so it makes for a tile beside that.
    const Grid& live = kind_of(index).grid;
    for (const Point step : std::span(steps).first(4)) {
        Point tile = target;
        for (int count = 0;
             count <= grid.body_width() + 1 && live.is_open(tile) && !grid.is_open(tile); ++count)
            tile = tile + step;
        if (tile == from) return {};
        if (!is_cut_off(tile)) ends.push_back(tile);
    }
    return ends;
}

}  // namespace wayfare::pathing::detail
