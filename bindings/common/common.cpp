#include "bindings/common/common.hpp"

#include <algorithm>
#include <cmath>

#include "pathing/grid/failure.hpp"
#include "pathing/route/waypoints.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/stage/layout.hpp"

namespace wayfare::pathing::detail {
namespace {

Extent map_of(const Stage& stage, AgentHandle agent) {
    return stage.kind(kind_index_of(stage, stage.navigator().kind(agent))).grid->extent();
}

void check_order(const Stage& stage, AgentHandle agent, const Order& order) {
    if (const auto reason = pathing::refusal(order, map_of(stage, agent))) refuse(*reason);
    if (std::ranges::count(order.agents, agent) > 0)
        refuse("an agent cannot follow or flee itself");
}

}  // namespace

Location location_on_level(double x, double y, double level) {
    constexpr int margin = level_pitch / 4;
    if (!(level >= 0 && level < max_levels && level == std::floor(level) && x >= -margin &&
          y >= -margin && x < level_pitch - margin && y < level_pitch - margin))
        refuse("the place is far off the map");
    return {x, y + level * level_pitch};
}

Rect part_on(const Grid& grid, Rect area, int level) {
    if (level < 0 || level >= grid.extent().levels) return {};
    return on_level(intersection(area, grid.bounds()), level);
}

Goal goal_of(std::vector<Rect> parts, double range, bool needs_sight) {
    if (parts.empty()) refuse("a goal needs at least one tile");
    const Goal goal = Goal::of_parts(std::move(parts));
    return needs_sight ? goal.in_sight(range) : goal.within(range);
}

bool has_goal(const Order& order) {
    return order.type == OrderType::go || order.type == OrderType::wander;
}

Work work_of(std::int64_t work) {
    if (work < 0) refuse("a limit on work or expansions must be 0 or more");
    return work;
}

Pack pack_in(std::string_view bytes) {
    PackReading read = read_pack(bytes);
    if (!read.pack) refuse(read.error);
    return std::move(*read.pack);
}

std::vector<Change> changes_by_level(const Grid& grid, Version version) {
    std::vector<Change> changes;
    for (const Change& change : grid.changes_since(version)) {
        grid.extent().for_each_part(change.area, [&](Rect part) {
            changes.push_back({part, change.cheaper, change.dearer});
        });
    }
    return changes;
}

double bound_of(const SearchOptions& options, const Grid& grid) {
    if (const auto reason = pathing::refusal(options, grid)) refuse(*reason);
    return promise_of(options, grid.movement()).bound;
}

void copy_costs(const RouteCosts& table, std::span<double> room) {
    for (std::size_t i = 0; i < std::min(room.size(), table.rows() * table.columns()); ++i)
        room[i] = table.cost(i / table.columns(), i % table.columns()).value_or(no_route);
}

GuidedSearch::GuidedSearch(const Grid& grid, const SearchOptions& options)
    : guides(grid), search(pathing::make_search(guides, options)) {
    guides.require(options);
}

bool GuidedSearch::prepare(Work work) {
    guides.advance(work_of(work));
    return guides.ready();
}

bool GuidedSearch::advance(Work work) const {
    search->advance(work_of(work));
    return search->done();
}

Result GuidedSearch::via(std::span<const Point> stops, Query query) const {
    if (stops.size() < 2) refuse("a route needs at least two stops");
    query.from = stops.front();
    query.to = stops.back();
    return route_via(*search, query, stops.subspan(1, stops.size() - 2));
}

int kind_index_of(const Stage& stage, KindHandle kind) {
    int index = 0;
    while (stage.kind_handle(index) != kind) ++index;
    return index;
}

bool has_room(const Stage& stage, int kind_index, Point tile) {
    const Navigator& navigator = stage.navigator();
    if (const auto handle = stage.kind_handle(kind_index)) return navigator.has_room(tile, *handle);
    // The navigator knows a pack's kind only once that has had an agent.
    const PackedKind& kind = stage.kind(kind_index);
    if (!kind.grid->can_stand_on(tile)) return false;
    return !navigator.settings().is_solid() || kind.body.passes_through ||
           navigator.agents_in(kind.grid->body_at(tile)).empty();
}

Location facing_of(const AgentStatus& status) {
    const auto [x, y] = status.heading;
    const double length = std::sqrt(x * x + y * y);
    return length > 0 ? Location{x / length, y / length} : Location{};
}

Location waypoint_or_location(const Stage& stage, AgentHandle agent) {
    return stage.navigator().next_waypoint(agent).value_or(stage.navigator().location(agent));
}

void give_all(Stage& stage, std::span<const AgentHandle> agents, const Order& order) {
    for (const AgentHandle agent : agents) check_order(stage, agent, order);
    for (const AgentHandle agent : agents) stage.give(agent, order);
}

void queue_all(Stage& stage, std::span<const AgentHandle> agents, const Order& order) {
    for (const AgentHandle agent : agents) {
        check_order(stage, agent, order);
        if (stage.status(agent).orders_queued + 1U >= Order::most_queued)
            refuse("an agent can have at most 256 orders");
    }
    for (const AgentHandle agent : agents) stage.queue(agent, order);
}

void send_all(Stage& stage, std::span<const AgentHandle> agents, std::span<const Point> goals,
              bool nearest) {
    for (std::size_t i = 0; i < agents.size(); ++i)
        check_order(stage, agents[i], Order::go(goals[i]));
    for (std::size_t i = 0; i < agents.size(); ++i) stage.send(agents[i], goals[i], nearest);
}

void set_all_speeds(Stage& stage, std::span<const AgentHandle> agents,
                    std::span<const double> speeds) {
    if (!std::ranges::all_of(speeds, is_a_speed)) refuse("a speed must be from 0 to 1000000");
    for (std::size_t i = 0; i < agents.size(); ++i)
        stage.navigator().set_speed(agents[i], speeds[i]);
}

void report_all(Stage& stage, std::span<const AgentHandle> agents, std::span<Location> locations) {
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Extent map = map_of(stage, agents[i]);
        const auto [x, y] = on_level(locations[i], 0);
        if (!(x >= -0.5 && x <= map.width - 0.5 && y >= -0.5 && y <= map.height - 0.5 &&
              level_of(locations[i]) < map.levels))
            refuse("the reported location is off the map");
    }
    for (std::size_t i = 0; i < agents.size(); ++i)
        locations[i] = stage.navigator().report(agents[i], locations[i]);
}

}  // namespace wayfare::pathing::detail
