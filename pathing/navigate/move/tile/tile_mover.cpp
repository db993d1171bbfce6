#include "pathing/navigate/move/tile/tile_mover.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/plan/target.hpp"

namespace wayfare::pathing::detail {

void TileMover::seat_all() {
    Extent map = crowd_.kinds.front()->grid.extent();
    for_each_kind(crowd_.kinds,
                  [&](const Kind& kind) { map.levels = std::max(map.levels, kind.levels); });
    crowd_.occupancy.reset(map);
    agents_.displaced.clear();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) agents_.displaced.push_back(index);
    reseat();
}

void TileMover::reseat() {
    crowd_.now = agents_.now();
    crowd_.all.resize(agents_.slots());
    crowd_.occupancy.make_room_for(agents_.slots());
    while (!agents_.displaced.empty()) {
        const std::vector<AgentIndex> listed = std::exchange(agents_.displaced, {});
        for (const AgentIndex index : listed) {
            untangling_.release(index);
            if (crowd_.occupancy.is_seated(index)) striding_.end_holdup(index);
            crowd_.occupancy.unseat(index);
        }
        for (const AgentIndex index : listed) {
            bearings_.drop_local_field(index);
            crowd_[index] = {};
            if (agents_.exists(index) && !crowd_.occupancy.is_seated(index)) seat(index);
        }
    }
    striding_.wakings.clear();
}

void TileMover::seat(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Grid& grid = crowd_.grid_of(index);
    const Point tile = agents_.place(index).tile();
    if (agent.state == State::buried) return;
    const std::optional<Point> free = crowd_.occupancy.nearest_free(grid, tile);
    if (agent.speed == 0) {
        // The game says where it is, whoever else is there.
        if (free == tile) crowd_.occupancy.seat(index, tile, grid.body_width());
        return;
    }

    agents_.stand_at(index, free.value_or(tile));
    if (!free) return homeless_.push_back(agents_.handle_of(index));
    crowd_.occupancy.seat(index, *free, grid.body_width());
    if (agent.state != State::arrived || *free == crowd_.target_of(index)) return;
    if (agent.order.type == Order::Type::none) return agents_.rest(index);
    unsettled_.push_back(agents_.handle_of(index));
}

Work TileMover::walk(Time until, Work budget) {
    constexpr std::size_t most_retries = 4;
    for (std::size_t tries = 0; tries < most_retries && !homeless_.empty(); ++tries) {
        if (agents_.contains(homeless_.back())) agents_.displaced.push_back(homeless_.back().index);
        homeless_.pop_back();
    }
    reseat();
    gatherings_.next_frame();
    const Work searching = untangling_.search(budget / 2);
    bearings_.refill(budget - searching);

    list_due(until);
    while (!due_.empty() || !due_again_.empty()) take_round(until);
    agents_.move_clock_to(until);
    count_unsettled();
    return searching + bearings_.refill(0);
}

void TileMover::list_due(Time until) {
    const std::span<const Time> dues = agents_.dues();
    due_.resize(dues.size());
    std::size_t count = 0;
    for (AgentIndex index = 0; index < dues.size(); ++index) {
        due_[count] = {std::max(dues[index], agents_.now()), index};
        count += dues[index] <= until ? 1 : 0;
    }
    due_.resize(count);
    std::ranges::sort(due_, std::greater<>());
    striding_.wakings.clear();
}

/// Most of a stride's time goes in waiting for memory. Each pass here asks for what the last one
/// has shown the way to.
void TileMover::warm_up(std::span<const AgentIndex> soon) const {
    for (const AgentIndex index : soon) {
        prefetch(&agents_.walker(index));
        prefetch(&agents_.walker(index).route);
        prefetch(&crowd_[index]);
        prefetch(&crowd_[index].local_field);
        prefetch(&crowd_[index].lost);
        prefetch(&agents_[index]);
        prefetch(&agents_[index].speed);
        prefetch(&crowd_.occupancy.stride_of(index));
    }
    for (const AgentIndex index : soon) {
        if (!crowd_.occupancy.is_seated(index)) continue;
        prefetch(agents_.walker(index).route);
        const Tiles& tiles = crowd_.grid_of(index).tiles();
        const Point here = crowd_.tile_of(index);
        for (const int row : {-1, 0, 1}) {
            const Point tile{here.x, here.y + row};
            if (!crowd_.grid_of(index).extent().contains(tile)) continue;
            crowd_.occupancy.warm_up(tile);
            prefetch(&tiles.costs[tiles.index_of(tile)]);
            prefetch(&tiles.moves[tiles.index_of(tile)]);
        }
    }
    for (const AgentIndex index : soon) {
        const Walker& walker = agents_.walker(index);
        if (walker.route_goes_on()) prefetch(walker.route->address_of(walker.cursor + 1));
    }
}

void TileMover::for_each_in_round(void (TileMover::*act)(AgentIndex)) {
    for (std::size_t place = 0; place < round_.size(); ++place) {
        if (place % batch == 0 && place + batch <= round_.size())
            warm_up(std::span(round_).subspan(place, batch));
        (this->*act)(round_[place]);
    }
}

/// What is due at the very end of a frame only ends its stride. It decides in the next, with any
/// new order.
void TileMover::take_round(Time until) {
    const Time now = crowd_.now = std::min(due_.empty() ? never : due_.back().first,
                                           due_again_.empty() ? never : due_again_.top().first);
    const auto take = [&](AgentIndex index) {
        if (agents_.dues()[index] > now) return;
        agents_.dues()[index] = never;
        round_.push_back(index);
    };
    round_.clear();
    for (; !due_.empty() && due_.back().first == now; due_.pop_back()) {
        if (due_.size() % batch == 0 && due_.end()[-std::ptrdiff_t{batch}].first != now) {
            std::array<AgentIndex, batch> soon{};
            std::ranges::transform(std::span(due_).last(batch), soon.begin(), &Waking::second);
            warm_up(soon);
        }
        take(due_.back().second);
    }
    for (; !due_again_.empty() && due_again_.top().first == now; due_again_.pop())
        take(due_again_.top().second);

    for_each_in_round(&TileMover::end_stride);
    if (now == until) {
        for (const AgentIndex index : round_) {
            if (crowd_.occupancy.is_seated(index) && agents_[index].speed > 0)
                agents_.dues()[index] = now;
        }
        return;
    }

    giving_way_.next_round();
    untangling_.make_moves();
    if (round_.size() > 1) {
        std::ranges::sort(round_, {}, [&](AgentIndex index) {
            return std::pair(
                crowd_[index].is_jammed ? giving_way_.rank_of(index) : crowd_[index].rank, index);
        });
    }
    for_each_in_round(&TileMover::decide);
    for (const Waking& waking : striding_.wakings) {
        if (waking.first <= until) due_again_.push(waking);
    }
    striding_.wakings.clear();
}

void TileMover::end_stride(AgentIndex index) {
    const Agent& agent = agents_[index];
    if (agent.speed == 0) return walking_.see_to(index);
    if (!crowd_.occupancy.is_seated(index)) return;
    Walker& walker = agents_.walkers_to_move()[index];
    if (crowd_.occupancy.stride_of(index).is_under_way()) {
        walker.finish_leg(crowd_.now);
        crowd_.occupancy.finish(index);
    }

    if (agent.travelling() &&
        (walker.leg.to.is_centre_of(walker.target) || is_close_enough(agent.order, walker.leg.to)))
        planner_.retarget(index);
    if (agent.state == State::moving && walker.paid >= walker.checkpoint)
        walking_.take_checkpoint(index);
    if (agent.state == State::moving && bearings_.is_blocked(index)) {
        const bool way_has_ended =
            crowd_.tile_of(index) ==
            (agent.field ? agent.field->field.goal() : walker.route->tile(walker.route->last()));
        bearings_.drop_local_field(index);
        agents_.halt(index);
        way_has_ended ? planner_.plan(index, {Priority::normal, PlanReason::new_goal, true})
                      : planner_.blocked(index, walker.cursor);
    }
    if (crowd_.is_astray(index) &&
        !crowd_.grid_of(index).connected(crowd_.tile_of(index), walker.target)) {
        // Its place has been painted over, or shut off, since it stepped aside.
        agent.order.type == Order::Type::none
            ? agents_.rest(index)
            : planner_.plan(index, {Priority::normal, PlanReason::new_goal, true});
    }
    rank(index);
}

void TileMover::rank(AgentIndex index) {
    const Agent& agent = agents_[index];
    TileAgent& solid = crowd_[index];
    if (agent.state != State::moving) {
        striding_.end_holdup(index);
        if (crowd_.is_astray(index)) return unsettled_.push_back(agents_.handle_of(index));
        solid.is_jammed = false;
        if (!agent.travelling()) bearings_.drop_local_field(index);
        return;
    }
    solid.has_gathered = false;
    if (solid.rank.since == agent.ordered_at) return;
    solid.rank = {agent.ordered_at,
                  -squared_tiles_apart(crowd_.tile_of(index), crowd_.target_of(index)), index};
    solid.behind_best = solid.evictions = solid.untanglings = 0;
    solid.best_at = crowd_.now;
    solid.is_jammed = false;
}

void TileMover::decide(AgentIndex index) {
    if (agents_[index].speed == 0 || !crowd_.occupancy.is_seated(index) ||
        crowd_.occupancy.stride_of(index).is_under_way())
        return;
    const TileAgent& solid = crowd_[index];
    if (solid.is_scripted || giving_way_.has_decided(index) || !crowd_.is_bound(index)) return;
    if (solid.held_until > crowd_.now) return striding_.wake_at(index, solid.held_until);
    if (solid.is_jammed) unsettled_.push_back(agents_.handle_of(index));
    if (untangling_.consider(index)) return;
    if (!giving_way_.decide(index)) settle(index);
}

void TileMover::settle(AgentIndex index) {
    if (agents_[index].travelling()) agents_.arrive(index);
    crowd_[index].has_gathered = true;
    rank(index);
}

void TileMover::count_unsettled() {
    std::erase_if(unsettled_, [&](AgentHandle handle) {
        return !agents_.contains(handle) || !crowd_.occupancy.is_seated(handle.index) ||
               !(crowd_.is_astray(handle.index) || crowd_[handle.index].is_jammed);
    });
    std::ranges::sort(unsettled_, {}, &AgentHandle::index);
    unsettled_.erase(std::unique(unsettled_.begin(), unsettled_.end()), unsettled_.end());
}

void TileMover::report(AgentIndex index, AgentStatus& status) const {
    if (!crowd_.occupancy.is_seated(index) || agents_[index].speed == 0) return;
    const Stride& stride = crowd_.occupancy.stride_of(index);
    status.steps_aside =
        crowd_.is_astray(index) || (agents_[index].state == State::arrived &&
                                    !crowd_[index].has_gathered && stride.is_under_way());
    status.jammed = crowd_[index].is_jammed && crowd_.is_bound(index);
    const std::optional<Point> next =
        agents_[index].state == State::moving ? bearings_.next(index) : std::nullopt;
    status.at_door =
        !stride.is_under_way() && next && is_in_timed_door(crowd_.grid_of(index), *next);
    status.queues = crowd_.is_bound(index) && !status.at_door &&
                    (!stride.is_under_way() || stride.start > agents_.now()) &&
                    crowd_[index].held_up_since != never && agents_.dues()[index] > agents_.now();
    if (status.steps_aside) status.state = AgentState::moving;
    if (status.jammed) status.state = AgentState::waiting;
}

void TileMover::report(AgentCounts& counts) const {
    for (const AgentHandle handle : unsettled_) {
        if (!agents_.contains(handle) || !crowd_.occupancy.is_seated(handle.index) ||
            !crowd_.is_bound(handle.index))
            continue;
        --(agents_[handle.index].state == State::moving ? counts.moving : counts.arrived);
        ++(crowd_[handle.index].is_jammed ? counts.waiting : counts.moving);
        counts.jammed += crowd_[handle.index].is_jammed ? 1 : 0;
    }
}

}  // namespace wayfare::pathing::detail
