#include "pathing/navigate/solid/solid_walking.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/target.hpp"

namespace wayfare::pathing::detail {

void SolidWalking::seat_all() {
    Extent map = movers_.kinds.front()->grid.extent();
    for_each_kind(movers_.kinds,
                  [&](const Kind& kind) { map.levels = std::max(map.levels, kind.levels); });
    movers_.room.reset(map);
    agents_.displaced.clear();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) agents_.displaced.push_back(index);
    reseat();
}

void SolidWalking::reseat() {
    movers_.now = agents_.now();
    movers_.all.resize(agents_.slots());
    movers_.room.make_room_for(agents_.slots());
    while (!agents_.displaced.empty()) {
        const std::vector<AgentIndex> listed = std::exchange(agents_.displaced, {});
        for (const AgentIndex index : listed) {
            untangling_.release(index);
            if (movers_.room.is_seated(index)) striding_.end_holdup(index);
            movers_.room.unseat(index);
        }
        for (const AgentIndex index : listed) {
            bearings_.drop_slope(index);
            movers_[index] = {};
            if (agents_.exists(index) && !movers_.room.is_seated(index)) seat(index);
        }
    }
    striding_.wakings.clear();
}

void SolidWalking::seat(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Grid& grid = movers_.grid_of(index);
    const Point tile = agents_.place(index).tile();
    if (agent.state == State::buried) return;
    const std::optional<Point> free = movers_.room.nearest_free(grid, tile);
    if (agent.speed == 0) {
        // The game says where it is, whoever else is there.
        if (free == tile) movers_.room.seat(index, tile, grid.body_width());
        return;
    }

    agents_.stand_at(index, free.value_or(tile));
    if (!free) return homeless_.push_back(agents_.handle_of(index));
    movers_.room.seat(index, *free, grid.body_width());
    if (agent.state != State::arrived || *free == movers_.target_of(index)) return;
    if (agent.order.type == Order::Type::none) return agents_.rest(index);
    unsettled_.push_back(agents_.handle_of(index));
}

Work SolidWalking::walk(Time until, Work budget) {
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

void SolidWalking::list_due(Time until) {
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
void SolidWalking::warm_up(std::span<const AgentIndex> soon) const {
    for (const AgentIndex index : soon) {
        prefetch(&agents_.walker(index));
        prefetch(&agents_.walker(index).route);
        prefetch(&movers_[index]);
        prefetch(&movers_[index].slope);
        prefetch(&movers_[index].lost);
        prefetch(&agents_[index]);
        prefetch(&agents_[index].speed);
        prefetch(&movers_.room.stride_of(index));
    }
    for (const AgentIndex index : soon) {
        if (!movers_.room.is_seated(index)) continue;
        prefetch(agents_.walker(index).route);
        const Tiles& tiles = movers_.grid_of(index).tiles();
        const Point here = movers_.tile_of(index);
        for (const int row : {-1, 0, 1}) {
            const Point tile{here.x, here.y + row};
            if (!movers_.grid_of(index).extent().contains(tile)) continue;
            movers_.room.warm_up(tile);
            prefetch(&tiles.costs[tiles.index_of(tile)]);
            prefetch(&tiles.moves[tiles.index_of(tile)]);
        }
    }
    for (const AgentIndex index : soon) {
        const Walker& walker = agents_.walker(index);
        if (walker.route_goes_on()) prefetch(walker.route->address_of(walker.cursor + 1));
    }
}

void SolidWalking::for_each_in_round(void (SolidWalking::*act)(AgentIndex)) {
    for (std::size_t place = 0; place < round_.size(); ++place) {
        if (place % batch == 0 && place + batch <= round_.size())
            warm_up(std::span(round_).subspan(place, batch));
        (this->*act)(round_[place]);
    }
}

/// What is due at the very end of a frame only ends its stride. It decides in the next, with any
/// new order.
void SolidWalking::take_round(Time until) {
    const Time now = movers_.now = std::min(due_.empty() ? never : due_.back().first,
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

    for_each_in_round(&SolidWalking::end_stride);
    if (now == until) {
        for (const AgentIndex index : round_) {
            if (movers_.room.is_seated(index) && agents_[index].speed > 0)
                agents_.dues()[index] = now;
        }
        return;
    }

    giving_way_.next_round();
    untangling_.make_moves();
    if (round_.size() > 1) {
        std::ranges::sort(round_, {}, [&](AgentIndex index) {
            return std::pair(
                movers_[index].is_jammed ? giving_way_.rank_of(index) : movers_[index].rank, index);
        });
    }
    for_each_in_round(&SolidWalking::decide);
    for (const Waking& waking : striding_.wakings) {
        if (waking.first <= until) due_again_.push(waking);
    }
    striding_.wakings.clear();
}

void SolidWalking::end_stride(AgentIndex index) {
    const Agent& agent = agents_[index];
    if (agent.speed == 0) return walking_.see_to(index);
    if (!movers_.room.is_seated(index)) return;
    Walker& walker = agents_.walkers_to_move()[index];
    if (movers_.room.stride_of(index).is_under_way()) {
        walker.finish_leg(movers_.now);
        movers_.room.finish(index);
    }

    if (agent.travelling() &&
        (walker.leg.to.is_centre_of(walker.target) || is_close_enough(agent.order, walker.leg.to)))
        planner_.retarget(index);
    if (agent.state == State::moving && walker.paid >= walker.checkpoint)
        walking_.take_checkpoint(index);
    if (agent.state == State::moving && bearings_.is_blocked(index)) {
        const bool way_has_ended =
            movers_.tile_of(index) ==
            (agent.field ? agent.field->field.goal() : walker.route->tile(walker.route->last()));
        bearings_.drop_slope(index);
        agents_.halt(index);
        way_has_ended ? planner_.plan(index, {Priority::normal, PlanReason::new_goal, true})
                      : planner_.blocked(index, walker.cursor);
    }
    if (movers_.is_astray(index) &&
        !movers_.grid_of(index).connected(movers_.tile_of(index), walker.target)) {
        // Its place has been painted over, or shut off, since it stepped aside.
        agent.order.type == Order::Type::none
            ? agents_.rest(index)
            : planner_.plan(index, {Priority::normal, PlanReason::new_goal, true});
    }
    rank(index);
}

void SolidWalking::rank(AgentIndex index) {
    const Agent& agent = agents_[index];
    Mover& mover = movers_[index];
    if (agent.state != State::moving) {
        striding_.end_holdup(index);
        if (movers_.is_astray(index)) return unsettled_.push_back(agents_.handle_of(index));
        mover.is_jammed = false;
        if (!agent.travelling()) bearings_.drop_slope(index);
        return;
    }
    mover.has_gathered = false;
    if (mover.rank.since == agent.ordered_at) return;
    mover.rank = {agent.ordered_at,
                  -squared_tiles_apart(movers_.tile_of(index), movers_.target_of(index)), index};
    mover.behind_best = mover.evictions = mover.untanglings = 0;
    mover.best_at = movers_.now;
    mover.is_jammed = false;
}

void SolidWalking::decide(AgentIndex index) {
    if (agents_[index].speed == 0 || !movers_.room.is_seated(index) ||
        movers_.room.stride_of(index).is_under_way())
        return;
    const Mover& mover = movers_[index];
    if (mover.is_scripted || giving_way_.has_decided(index) || !movers_.is_bound(index)) return;
    if (mover.held_until > movers_.now) return striding_.wake_at(index, mover.held_until);
    if (mover.is_jammed) unsettled_.push_back(agents_.handle_of(index));
    if (untangling_.consider(index)) return;
    if (!giving_way_.decide(index)) settle(index);
}

void SolidWalking::settle(AgentIndex index) {
    if (agents_[index].travelling()) agents_.arrive(index);
    movers_[index].has_gathered = true;
    rank(index);
}

void SolidWalking::count_unsettled() {
    std::erase_if(unsettled_, [&](AgentHandle handle) {
        return !agents_.contains(handle) || !movers_.room.is_seated(handle.index) ||
               !(movers_.is_astray(handle.index) || movers_[handle.index].is_jammed);
    });
    std::ranges::sort(unsettled_, {}, &AgentHandle::index);
    unsettled_.erase(std::unique(unsettled_.begin(), unsettled_.end()), unsettled_.end());
}

void SolidWalking::report(AgentIndex index, AgentStatus& status) const {
    if (!movers_.room.is_seated(index) || agents_[index].speed == 0) return;
    const Stride& stride = movers_.room.stride_of(index);
    status.steps_aside =
        movers_.is_astray(index) || (agents_[index].state == State::arrived &&
                                     !movers_[index].has_gathered && stride.is_under_way());
    status.jammed = movers_[index].is_jammed && movers_.is_bound(index);
    const std::optional<Point> next =
        agents_[index].state == State::moving ? bearings_.next(index) : std::nullopt;
    status.at_door =
        !stride.is_under_way() && next && is_in_timed_door(movers_.grid_of(index), *next);
    status.queues = movers_.is_bound(index) && !status.at_door &&
                    (!stride.is_under_way() || stride.start > agents_.now()) &&
                    movers_[index].held_up_since != never && agents_.dues()[index] > agents_.now();
    if (status.steps_aside) status.state = AgentState::moving;
    if (status.jammed) status.state = AgentState::waiting;
}

void SolidWalking::report(AgentCounts& counts) const {
    for (const AgentHandle handle : unsettled_) {
        if (!agents_.contains(handle) || !movers_.room.is_seated(handle.index) ||
            !movers_.is_bound(handle.index))
            continue;
        --(agents_[handle.index].state == State::moving ? counts.moving : counts.arrived);
        ++(movers_[handle.index].is_jammed ? counts.waiting : counts.moving);
        counts.jammed += movers_[handle.index].is_jammed ? 1 : 0;
    }
}

}  // namespace wayfare::pathing::detail
