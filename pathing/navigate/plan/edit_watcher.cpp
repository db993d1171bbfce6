#include "pathing/navigate/plan/edit_watcher.hpp"

#include <algorithm>

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/places.hpp"

namespace wayfare::pathing::detail {

void EditWatcher::notice_edits(Kind& kind) {
    const Grid& grid = kind.grid;
    const bool was_reset = grid.reset_since(kind.seen);
    if (was_reset) {
        planner_.forget(kind);
        kind.index.follow_levels();
    }
    if (kind.obstacle_map) planner_.edit_obstacle_map(kind);
    if (std::exchange(kind.terms, grid.terms()) != grid.terms() || was_reset) {
        notice_settings();
        kind.fields.drop_stretches();
    }
    if (std::exchange(kind.levels, grid.extent().levels) > grid.extent().levels)
        leave_lost_levels(kind);
    Rect touched;
    bool any_cheaper = false;
    for (const Change& change : grid.changes_since(std::exchange(kind.seen, grid.version()))) {
        touched = enclosing(touched, change.area.grown(2));
        any_cheaper = any_cheaper || change.cheaper;
        if (!change.dearer) continue;
        kind.index.suspect(change.area);
        if (kind.steady) kind.steady->grid.take_closures(grid, change.area);
    }
    if (touched.empty()) return;
    constexpr Time lately = 2 * time_per_second;
    const Time since_last = agents_.now() - std::exchange(kind.edited_at, agents_.now());
    if (since_last > 0 && since_last < lately) kind.restless_until = agents_.now() + lately;
    notice_disturbance();
    start_round();
    kind.fields.drop_stretches();

    const bool may_dig_out = any_cheaper && agents_.any_buried();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        const Walker& walker = agents_.walker(index);
        if (walker.kind != kind.handle.index || !agents_.exists(index)) continue;
        if (touched.contains(walker.tile()) ||
            (may_dig_out && agents_[index].state == State::buried)) {
            check_ground(index, kind);
        }
    }
    kind.new_walls.settle();
}

void EditWatcher::notice_settings() {
    agents_.outdate_all();
    notice_disturbance();
    start_round();
}

void EditWatcher::relax() {
    if (agents_.committed.empty()) return;
    const Time now = agents_.now();
    std::vector<AgentHandle> listed = std::exchange(agents_.committed, {});
    for (const AgentHandle handle : listed) {
        if (!agents_.contains(handle) || !agents_[handle.index].stall_guard.committed()) continue;
        if (agents_[handle.index].stall_guard.is_calm(last_change_, now)) {
            agents_.set_stall_guard(handle.index, agents_[handle.index].stall_guard.relaxed());
            // It has passed over any new settings, which a route that is no cheaper may reflect.
            PlanRequest request(PlanReason::shortcut);
            request.replaces = true;
            planner_.reconsider(handle.index, request);
        } else {
            agents_.committed.push_back(handle);
        }
    }
    if (agents_.committed.empty())
        for_each_kind(kinds_, [&](Kind& kind) { planner_.drop(kind.steady); });
}

void EditWatcher::try_exits() {
    for (AgentIndex index = 0; agents_.any_buried() && index < agents_.slots(); ++index) {
        if (agents_.exists(index) && agents_[index].escape)
            leave_wall(index, *kinds_[agents_.walker(index).kind], agents_[index].escape);
    }
}

Work EditWatcher::check_routes(Kind& kind, Work budget) {
    std::vector<RouteIndex::Finding> findings;
    const Work spent = kind.index.check(budget, findings);
    for (const auto [index, blocked_after, rise] : findings) {
        // An earlier finding may have ended its route.
        if (agents_.walker(index).corridor.route() == nullptr || agents_[index].field) continue;
        RouteEstimate& estimate = agents_.estimate_of(index);
        estimate.rise += rise;
        if (blocked_after >= 0) {
            planner_.blocked(index, blocked_after);
        } else if (estimate.rise > estimate.tolerance) {
            planner_.reconsider(index, PlanReason::dearer);
        }
    }
    return spent;
}

Work EditWatcher::go_round(Work budget) {
    Work quarters = 0;
    while (next_ && quarters < 4 * budget) {
        if (*next_ < agents_.slots()) {
            quarters += look_at((*next_)++);
        } else {
            next_ = std::exchange(round_again_, false) ? std::optional(0U) : std::nullopt;
        }
    }
    return (quarters + 3) / 4;
}

/// A round under way is not restarted, or a moving brush would keep it from the later agents.
void EditWatcher::start_round() {
    round_again_ = next_.value_or(0) > 0;
    if (!next_) next_ = 0;
}

/// Any way may have led over them, so all are dropped.
void EditWatcher::leave_lost_levels(Kind& kind) {
    const Extent map = kind.grid.extent();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        if (!agents_.exists(index) || agents_.walker(index).kind != kind.handle.index) continue;
        const Leg leg = agents_.leg(index);
        planner_.close_corridor(index);
        if (!map.contains(leg.from.tile()) || !map.contains(leg.to.tile())) {
            agents_.put(index, Leg::standing_at({on_level(
                                   leg.tile(), std::min(level_of(leg.tile()), map.levels - 1))}));
            leave_wall(index, kind, nullptr);
        } else if (agents_[index].travelling()) {
            planner_.plan(index, PlanReason::settings);
        }
    }
}

void EditWatcher::check_ground(AgentIndex index, Kind& kind) {
    const Agent& agent = agents_[index];
    if (agent.state == State::buried) return leave_wall(index, kind, agent.escape);
    const Leg leg = agents_.leg(index);
    if (!kind.grid.can_stand_on(leg.tile()))
        return leave_wall(index, kind, kind.new_walls.escape_at(leg.tile()));

    const bool can_go_on =
        kind.grid.can_stand_on(leg.to.tile()) && !is_in_breakable(kind.grid, leg.from.tile());
    if (!agents_.walker(index).keeps_to_route() &&
        (leg.finished() || (can_go_on && kind.grid.step_cost(leg.from.tile(), leg.to.tile()))))
        return;

    // A wide body between two tiles can be caught by a wall that closes neither.
    const Waypoint here = leg.place();
    const bool fits = leg_cost(kind.grid, here, here.to_centre()).has_value();
    if (leg.finished() && fits) return;
    if (const std::optional<Leg> repriced =
            leg.finished() || !can_go_on || (!fits && kind.grid.tiles().breakables > 0)
                ? std::nullopt
                : leg.repriced(kind.grid)) {
        if (repriced->cost == leg.cost && repriced->spent == leg.spent) return;
        agents_.estimate_of(index).progress_on_arrival += repriced->left() - leg.left();
        return agents_.put(index, *repriced);
    }

    if (agent.state == State::moving) agents_.note_blocked(index);
    planner_.displace(
        index,
        fits ? *Leg::between(kind.grid, here, here.to_centre()) : Leg::standing_at({here.tile()}),
        PlanReason::blocked);
}

/// With no `escape`, the agent came onto a map of walls or lost its level, and any open tile will
/// do.
void EditWatcher::leave_wall(AgentIndex index, Kind& kind, std::shared_ptr<WallEscape> escape) {
    const Leg leg = agents_.leg(index);
    const Point tile = leg.tile();
    std::optional<Point> exit = escape ? escape->exit_from(tile) : nearest_open(kind.grid, tile);
    // Of two exits that are as near, it takes the one that it is partly in.
    const Point other_end = leg.before_edge() ? leg.to.tile() : leg.from.tile();
    if (exit && !leg.finished() && kind.grid.can_stand_on(other_end) &&
        squared_distance(tile, other_end) <= squared_distance(tile, *exit)) {
        exit = other_end;
    }

    if (agents_[index].state == State::moving) agents_.note_blocked(index);
    agents_.set_reported(index, std::nullopt);
    if (exit && finds_room_(index, *exit)) {
        if (*exit != tile) agents_.tell(index, AgentEvent::Type::displaced);
        return planner_.displace(index, Leg::standing_at({*exit}));
    }
    agents_.put(index, Leg::standing_at({tile}));
    agents_.bury(index, std::move(escape));
}

Work EditWatcher::look_at(AgentIndex index) {
    constexpr Work glance = 1;
    constexpr Work look = 8;
    constexpr Work decision = 32;
    if (!agents_.exists(index)) return glance;
    const Walker& walker = agents_.walker(index);
    const Agent& agent = agents_[index];
    const Grid& grid = kinds_[walker.kind]->grid;

    const bool stopped_short = agent.state == State::arrived &&
                               agent.trip.type != Trip::Type::none &&
                               !agent.trip.goal.contains(grid, walker.target);
    if (agent.state == State::stranded || stopped_short) {
        planner_.plan(index, PlanReason::woken);
        return look;
    }
    if (!agent.travelling()) return 2 * glance;
    if (agent.falls_short) {
        const Point before = walker.target;
        planner_.retarget(index);
        if (!agent.travelling() || Point(walker.target) != before) return decision;
    }
    if (agent.request && agent.request->field) {
        if (!grid.connected(walker.tile(), agent.request->target)) planner_.ask_again(index);
        if (!agent.searching()) return look;
    }
    if (agent.estimate.settings != agents_.settings()) {
        const Work price = agent.request ? look : decision;
        planner_.reconsider(index, PlanReason::settings);
        return price;
    }
    if (agent.request || agent.field) return agent.request ? look : 2 * glance;

    const auto changes =
        grid.changes_since(std::exchange(agents_.estimate_of(index).reviewed_to, grid.version()));
    planner_.seek_gain(index, changes, false);
    return decision + std::ssize(changes);
}

}  // namespace wayfare::pathing::detail
