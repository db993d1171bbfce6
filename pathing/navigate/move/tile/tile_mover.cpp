#include "pathing/navigate/move/tile/tile_mover.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {

void TileMover::clear_seats() {
    Extent map = walkers_.grids.front()->extent();
    for (const Grid* grid : walkers_.grids) {
        if (grid != nullptr) map.levels = std::max(map.levels, grid->extent().levels);
    }
    crowd_.occupancy.reset(map);
}

void TileMover::make_room() {
    crowd_.all.resize(agents_.slots());
    crowd_.occupancy.make_room_for(agents_.slots());
    walkers_.delays.resize(agents_.slots());
}

void TileMover::seat_all() {
    clear_seats();
    walkers_.displaced.clear();
    for (AgentIndex index = 0; index < agents_.slots(); ++index) walkers_.note_displaced(index);
    reseat();
}

void TileMover::reseat() {
    if (walkers_.displaced.empty()) return;
    crowd_.now = agents_.now();
    make_room();
    const std::vector<AgentIndex> listed = std::exchange(walkers_.displaced, {});
    std::vector<AgentIndex> freed;
    for (const AgentIndex index : listed) {
        untangling_.release(index);
        if (crowd_.occupancy.stride_of(index).is_suspended(crowd_.now))
            std::ranges::copy(crowd_.occupancy.striding_near(index), std::back_inserter(freed));
        if (crowd_.occupancy.is_seated(index)) striding_.leave_queue(index);
        crowd_.occupancy.unseat(index);
    }
    for (const AgentIndex index : listed) {
        bearings_.drop_local_field(index);
        crowd_[index] = {};
        turns_.withdraw(index);
        if (agents_.exists(index) && !crowd_.occupancy.is_seated(index)) seat(index);
    }
    for (const AgentIndex index : freed) {
        if (crowd_.occupancy.stride_of(index).is_under_way()) striding_.retime(index);
    }
    striding_.wakings.clear();
}

void TileMover::notice_pace(AgentIndex index) {
    if (!crowd_.is_own(index) || !crowd_.occupancy.is_seated(index)) return;
    crowd_.now = agents_.now();
    if (agents_[index].paused()) {
        crowd_.has_had_pauses = true;
        turns_.withdraw(index);
        untangling_.release(index);
    }
    if (crowd_.occupancy.stride_of(index).is_under_way()) return striding_.retime(index);
    striding_.wake_at(index, crowd_.now);
}

void TileMover::seat(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Grid& grid = crowd_.grid_of(index);
    const Point tile = agents_.place(index).tile();
    // A mover that was made before this one may have reported it.
    if (agent.hindrance != Hindrance{}) crowd_.unsettled.push_back(agents_.handle_of(index));
    if (agents_.body_of(index).passes_through) return;
    if (agent.driven()) driven_.add(index);
    if (agent.state == State::buried) return;
    if (!crowd_.is_own(index)) {
        // Its own mover says where it is, whoever else is there.
        if (grid.is_open(tile) && crowd_.occupancy.is_free(grid.body_at(tile)))
            crowd_.occupancy.seat(index, tile, grid.body_width());
        return;
    }

    const std::optional<Point> free = crowd_.occupancy.nearest_free(grid, tile);
    walkers_.put(index, Leg::standing_at({free.value_or(tile)}));
    walkers_[index].since = walkers_.dues[index] = agents_.now();
    if (!free) return homeless_.push_back(agents_.handle_of(index));
    crowd_.occupancy.seat(index, *free, grid.body_width());
    if (agent.state != State::arrived || *free == crowd_.target_of(index)) return;
    if (agent.trip.type == Trip::Type::none) return report({index, MoveReport::Type::off_corridor});
    crowd_.unsettled.push_back(agents_.handle_of(index));
}

void TileMover::begin_frame(Time until, Work budget) {
    constexpr std::size_t most_retries = 4;
    for (std::size_t tries = 0; tries < most_retries && !homeless_.empty(); ++tries) {
        if (agents_.contains(homeless_.back())) walkers_.note_displaced(homeless_.back().index);
        homeless_.pop_back();
    }
    reseat();
    crowd_.now = agents_.now();
    gatherings_.next_frame();
    searching_ = untangling_.search(budget / 2);
    bearings_.refill(budget - searching_);
    until_ = until;
    for (const AgentIndex index : driven_.begin_frame()) {
        if (!crowd_.occupancy.stride_of(index).is_under_way()) walkers_.dues[index] = crowd_.now;
    }
    list_due();
    phase_ = Phase::between_rounds;
}

Work TileMover::end_frame() {
    driven_.end_frame();
    return searching_ + bearings_.refill(0);
}

void TileMover::list_due() {
    const std::span<const Time> dues = walkers_.dues;
    due_.resize(dues.size());
    std::size_t count = 0;
    for (AgentIndex index = 0; index < dues.size(); ++index) {
        due_[count] = {std::max(dues[index], agents_.now()), index};
        count += dues[index] <= until_ ? 1 : 0;
    }
    due_.resize(count);
    std::ranges::sort(due_, std::greater<>());
    striding_.wakings.clear();
}

void TileMover::go_on() {
    while (phase_ != Phase::idle && !has_reports()) {
        if (phase_ == Phase::deciding) {
            take_decisions();
            phase_ = Phase::between_rounds;
        } else if (!due_.empty() || !due_again_.empty()) {
            end_strides();
            phase_ = Phase::deciding;
        } else {
            report_hindrances();
            phase_ = Phase::idle;
        }
    }
}

void TileMover::resume(const MoveReport& answered) {
    if (answered.type == MoveReport::Type::milestone) return check_corridor(answered.agent);
    if (answered.type != MoveReport::Type::hindered) rank(answered.agent);
}

/// Most of a stride's time goes in waiting for memory. Each pass here asks for what the last one
/// has shown the way to.
void TileMover::warm_up(std::span<const AgentIndex> soon) const {
    for (const AgentIndex index : soon) {
        prefetch(&agents_.walker(index));
        prefetch(&walkers_[index].corridor);
        prefetch(&crowd_[index]);
        prefetch(&crowd_[index].local_field);
        prefetch(&crowd_[index].queue_time);
        prefetch(&walkers_.delays[index]);
        prefetch(&agents_[index]);
        prefetch(&crowd_.occupancy.stride_of(index));
    }
    for (const AgentIndex index : soon) {
        if (!crowd_.occupancy.is_seated(index)) continue;
        prefetch(walkers_[index].corridor.route());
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
        if (walker.corridor.route_goes_on())
            prefetch(walker.corridor.route()->address_of(walker.corridor.cursor() + 1));
    }
}

void TileMover::for_each_in_round(void (TileMover::*act)(AgentIndex)) {
    for (std::size_t place = 0; place < round_.size(); ++place) {
        if (place % batch == 0 && place + batch <= round_.size())
            warm_up(std::span(round_).subspan(place, batch));
        (this->*act)(round_[place]);
    }
}

/// Begins the next round.
void TileMover::end_strides() {
    const Time now = crowd_.now = std::min(due_.empty() ? never : due_.back().first,
                                           due_again_.empty() ? never : due_again_.top().first);
    const auto take = [&](AgentIndex index) {
        if (walkers_.dues[index] > now || !crowd_.is_own(index)) return;
        walkers_.dues[index] = never;
        if (crowd_.occupancy.is_seated(index)) round_.push_back(index);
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
}

void TileMover::end_stride(AgentIndex index) {
    Walker& walker = walkers_[index];
    if (crowd_.occupancy.stride_of(index).is_under_way()) {
        walker.finish_leg(crowd_.now);
        crowd_.occupancy.finish(index);
    }
    if (agents_[index].travelling() && walker.is_at_milestone())
        return report({index, MoveReport::Type::milestone});
    check_corridor(index);
}

void TileMover::check_corridor(AgentIndex index) {
    const Agent& agent = agents_[index];
    if (agent.state == State::moving && bearings_.is_blocked(index)) {
        bearings_.drop_local_field(index);
        return report({index, MoveReport::Type::blocked});
    }
    const Grid& grid = crowd_.grid_of(index);
    const Point here = crowd_.tile_of(index);
    const std::optional<Point> next = agent.state == State::moving && grid.has_timed_doors()
                                          ? bearings_.next(index)
                                          : std::nullopt;
    if (next && meets_timed_door(grid, here, *next) &&
        walkers_[index].wait_to_step(grid, here, *next, crowd_.now, agent.speed) >= endless_wait)
        return report({index, MoveReport::Type::shut_out});
    const Point place = crowd_.target_of(index);
    // It has been pushed to another tile of its goal, or its place has been shut off meanwhile.
    if (agent.state == State::arrived && here != place && !crowd_[index].has_gathered &&
        (crowd_.drifts(index) || !grid.connected(here, place)))
        return report({index, MoveReport::Type::off_corridor});
    rank(index);
}

void TileMover::rank(AgentIndex index) {
    const Agent& agent = agents_[index];
    TileAgent& solid = crowd_[index];
    if (agent.state != State::moving) {
        turns_.withdraw(index);
        striding_.leave_queue(index);
        if (crowd_.is_astray(index)) {
            // One that lost its place in another way than by a push here has no rank yet.
            if (solid.rank.since == never) solid.rank = {crowd_.now, 0, index};
            return crowd_.unsettled.push_back(agents_.handle_of(index));
        }
        solid.is_jammed = false;
        if (!agent.travelling()) bearings_.drop_local_field(index);
        return;
    }
    solid.has_gathered = false;
    // One that was pushed from its rest keeps the later rank that it got then. Otherwise a follower
    // would always push straight back, before the other had got by.
    if (solid.rank.since != never && solid.rank.since >= agent.ordered_at) return;
    solid.rank = {agent.ordered_at,
                  -squared_tiles_apart(crowd_.tile_of(index), crowd_.target_of(index)), index};
    solid.behind_best = solid.evictions = solid.untanglings = 0;
    solid.best_at = crowd_.now;
    solid.best_tiles = TileAgent().best_tiles;
    solid.is_jammed = false;
}

/// What is due at the very end of a frame only ends its stride. It decides in the next, with any
/// new order.
void TileMover::take_decisions() {
    if (crowd_.now == until_) {
        for (const AgentIndex index : round_) walkers_.dues[index] = until_;
        return;
    }
    giving_way_.next_round();
    untangling_.make_moves();
    for (const AgentIndex index : round_) turns_.update(index);
    if (round_.size() > 1) {
        ranked_.clear();
        for (const AgentIndex index : round_)
            ranked_.emplace_back(giving_way_.rank_of(index), index);
        std::ranges::sort(ranked_);
        std::ranges::transform(ranked_, round_.begin(), &std::pair<Rank, AgentIndex>::second);
    }
    for_each_in_round(&TileMover::decide);
    for (const AgentIndex index : round_) striding_.note_standing(index);
    for (const Waking& waking : striding_.wakings) {
        if (waking.first <= until_) due_again_.push(waking);
    }
    striding_.wakings.clear();
}

void TileMover::decide(AgentIndex index) {
    TileAgent& solid = crowd_[index];
    if (crowd_.occupancy.stride_of(index).is_under_way()) return;
    if (giving_way_.has_decided(index)) {
        // One at the head of a queue is pushed in every round, before its own turn comes.
        if (crowd_.is_bound(index) && !solid.is_scripted &&
            giving_way_.has_come_to_gathering(index))
            join_gathering(index);
        return;
    }
    if (agents_[index].paused()) {
        solid.best_at = crowd_.now;
        return;
    }
    if (driven_.bearing_down_on(index) != nobody) {
        untangling_.release(index);
        if (giving_way_.make_way(index)) return;
    }
    if (solid.is_scripted || !crowd_.is_bound(index)) return;
    if (solid.held_until > crowd_.now) return striding_.wake_at(index, solid.held_until);
    if (solid.is_jammed) crowd_.unsettled.push_back(agents_.handle_of(index));
    if (solid.place_in_line == 1) return giving_way_.stand_in_line(index);
    solid.place_in_line = 0;
    if (!untangling_.consider(index) && !giving_way_.decide(index)) join_gathering(index);
}

void TileMover::join_gathering(AgentIndex index) {
    report({index, MoveReport::Type::gathered, gatherings_.centre_for(index)});
    crowd_[index].has_gathered = true;
}

void TileMover::report_hindrances() {
    std::vector<AgentHandle>& listed = crowd_.unsettled;
    std::erase_if(listed, [&](AgentHandle handle) { return !agents_.contains(handle); });
    std::ranges::sort(listed, {}, &AgentHandle::index);
    listed.erase(std::unique(listed.begin(), listed.end()), listed.end());
    std::erase_if(listed, [&](AgentHandle handle) {
        const AgentIndex index = handle.index;
        Hindrance hindrance;
        if (crowd_.is_own(index) && crowd_.occupancy.is_seated(index)) {
            const bool returns = agents_[index].state == State::arrived && !crowd_.drifts(index) &&
                                 crowd_.occupancy.stride_of(index).is_under_way();
            hindrance = {returns || crowd_.is_astray(index),
                         crowd_[index].is_jammed && crowd_.is_bound(index)};
        }
        if (hindrance != agents_[index].hindrance)
            report({.agent = index, .type = MoveReport::Type::hindered, .hindrance = hindrance});
        return hindrance == Hindrance{};
    });
}

std::vector<AgentIndex> TileMover::agents_in(Rect area) const {
    std::vector<AgentIndex> found;
    crowd_.occupancy.map().for_each_part(area.grown(1), [&](Rect part) {
        for_each_tile(part, [&](Point tile) {
            for (const AgentIndex index :
                 {crowd_.occupancy.holder(tile), crowd_.occupancy.leaver(tile)}) {
                if (index != nobody) found.push_back(index);
            }
        });
    });
    return found;
}

void TileMover::list_way(AgentIndex index, std::size_t most_steps, std::vector<Point>& way) const {
    const Point here = agents_.place(index).tile();
    way.assign(1, here);
    if (!crowd_.occupancy.is_seated(index)) return;
    bearings_.list_way(index, most_steps, way, true);
    if (way.front() != here) way.insert(way.begin(), here);
    way.resize(std::min(way.size(), most_steps + 1));
}

void TileMover::describe(AgentIndex index, AgentStatus& status) const {
    if (!crowd_.occupancy.is_seated(index)) return;
    const Stride& stride = crowd_.occupancy.stride_of(index);
    const std::optional<Point> next =
        agents_[index].state == State::moving ? bearings_.next(index) : std::nullopt;
    status.at_door =
        !stride.is_under_way() && next && is_in_timed_door(crowd_.grid_of(index), *next);
    status.queues = crowd_.is_bound(index) && !status.at_door &&
                    (!stride.is_under_way() || stride.start > agents_.now()) &&
                    crowd_[index].queue_time.is_open() && walkers_.dues[index] > agents_.now();
}

}  // namespace wayfare::pathing::detail
