#include "pathing/navigate/move/tile/striding.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Gains come from fields, which a forged snapshot can fill with any costs, so their sums stop
/// here.
constexpr Distance farthest = Distance{1} << 56;
constexpr int most_friction = 12;
constexpr int clear_run = QueueTime::clear_run;

}  // namespace

std::optional<Striding::Step> Striding::step_to(AgentIndex index, Point tile) const {
    const Grid& grid = crowd_.grid_of(index);
    const Tiles& tiles = grid.tiles();
    const Stride& standing = crowd_.occupancy.stride_of(index);
    const Point here = standing.to;
    const Index from = tiles.index_of(here);
    Step step{Leg::standing_at({here}),
              {here, tile, crowd_.now, 0, static_cast<std::int8_t>(direction_of(tile - here)),
               standing.width},
              0};
    if (step.stride.direction >= 8) {
        if (!grid.takes_link(here, tile)) return std::nullopt;
        step.stride.direction = -1;
    }
    if (step.stride.direction >= 0 && !tiles.is_port(from) && tiles.movement.turn_cost == 0)
        [[likely]] {
        if ((tiles.moves[from] >> step.stride.direction & 1) == 0) return std::nullopt;
        step.leg.step_on(tiles, from, step.stride.direction);
        step.price = tiles.step_cost(from, step.stride.direction);
    } else {
        const std::optional<Leg> leg =
            Leg::between(grid, {here}, {tile}, crowd_.agents.walker(index).leg.heading);
        if (!leg) return std::nullopt;
        step.leg = *leg;
        step.price = *grid.step_cost(here, tile);
    }

    if (meets_timed_door(grid, here, tile) &&
        crowd_.walkers[index].wait_to_step(grid, here, tile, crowd_.now,
                                           crowd_.agents[index].speed) > 0)
        return std::nullopt;
    if (step.leg.motion != Leg::Motion::walk) {
        // A ramp would glide over tiles that others may hold.
        step.leg.motion = Leg::Motion::jump;
        step.stride.direction = -1;
        // One that cost nothing would be over before it starts.
        step.leg.cost = std::max<Distance>(step.leg.cost, 2);
    }
    step.leg.first_half = 0x8000;
    step.stride.end = crowd_.now + duration_of(index, step);
    if (brushes_past(index, step.stride) ||
        (crowd_.has_had_pauses &&
         crowd_.occupancy.timed(index, step.stride).is_suspended(crowd_.now)))
        return std::nullopt;
    return step;
}

/// A link has no room for bodies along it. So the queue at its near end stands in for those who
/// would be on it: the time that an agent has spent there counts towards its crossing.
Time Striding::duration_of(AgentIndex index, const Step& step) const {
    const Time full = crowd_.time_for(index, step.leg.cost);
    const Agent& agent = crowd_.agents[index];
    const bool is_link = step.stride.direction < 0;
    // A mover that has lent the agent takes it across itself, and must see the stride to do so.
    if (is_link && crowd_.walkers[index].mover == MoverType::steering) return time_per_second;
    if ((!is_link && agent.trip.type != Trip::Type::follow) ||
        meets_timed_door(crowd_.grid_of(index), step.stride.from, step.stride.to))
        return full;
    if (!is_link) {
        const double slowness = agent.speed / crowd_.agents.cruising_speed(index);
        return slowness > 1 ? std::llround(std::min(static_cast<double>(full) * slowness, 0x1p56))
                            : full;
    }
    const TileAgent& solid = crowd_[index];
    const Time queued = solid.queue_time.is_open() ? solid.queue_time.lost + time_stood(index) : 0;
    return std::clamp(full - queued, std::min(full, crowd_.beat_of(index) / 4 + 1), full);
}

/// In its present queue, since its last step.
Time Striding::time_stood(AgentIndex index) const {
    const Time held_up_since = crowd_[index].queue_time.since;
    return held_up_since == never
               ? 0
               : crowd_.now - std::max(crowd_.walkers[index].since, held_up_since);
}

/// Whether a diagonal goes between two obstacles, or by a driven agent, which may be off centre.
bool Striding::brushes_past(AgentIndex index, const Stride& stride) const {
    if (stride.direction < 4 || stride.width > 1) return false;
    const std::array<Point, 2> corners{
        {{stride.from.x, stride.to.y}, {stride.to.x, stride.from.y}}};
    const auto is_driven = [&](Point tile) {
        const AgentIndex other = crowd_.occupancy.holder(tile);
        return other != nobody && other != index && crowd_.agents[other].driven();
    };
    return (crowd_.agents.moved_by(MoverType::along_route) > 0 &&
            std::ranges::any_of(corners, is_driven)) ||
           std::ranges::all_of(corners,
                               [&](Point tile) { return crowd_.agents.obstacles.covers(tile); });
}

void Striding::begin(AgentIndex index, const Step& step, Distance gain, bool hindered) {
    TileAgent& solid = crowd_[index];
    Walker& walker = crowd_.walkers[index];
    const Stride stride = crowd_.occupancy.timed(index, step.stride);
    hindered = hindered || stride.end > step.stride.end;
    if (crowd_.agents[index].state == State::moving) {
        const Time lost = count_loss(index, step, stride, gain, hindered);
        if (Delay* const delay = delay_of(index)) {
            delay->stop_standing(crowd_.now);
            delay->lost += lost;
            // A file slows to the pace of any diagonal step in it, and that is no queue.
            if (lost > (step.stride.end - step.stride.start) / 5 * 3)
                delay->hold_up(stride.from, crowd_.now);
        }
        walker.detours = std::clamp(walker.detours + step.leg.cost - gain, -farthest, farthest);
    } else {
        crowd_.unsettled.push_back(crowd_.agents.handle_of(index));
    }
    solid.friction = static_cast<std::uint8_t>(
        hindered ? std::min(std::max(solid.friction + 1, clear_run), most_friction)
                 : std::max(solid.friction - 1, 0));
    if (hindered) solid.hindered_at = crowd_.now;
    if (solid.friction == 0) solid.queue_time.end();
    solid.behind_best = std::min(solid.behind_best - gain, farthest);
    const bool gets_on = solid.behind_best < 0;
    solid.behind_best = std::max<Distance>(solid.behind_best, 0);
    // Its bearings change, so a step and the step back can both seem to gain.
    if (gets_on && std::ranges::count(solid.best_tiles, stride.to) == 0) {
        solid.best_tiles = {stride.to, solid.best_tiles[0]};
        solid.best_at = crowd_.now;
        solid.untanglings = 0;
        solid.is_jammed = false;
    }

    crowd_.occupancy.begin(index, stride);
    walker.leg = step.leg;
    set_times(index, stride.start, stride.end);
    bearings_.moved(index, stride.to);
    crowd_.walkers.entered.push_back(stride.to);

    const AgentIndex waiter = std::exchange(solid.waiter, nobody);
    if (waiter != nobody && crowd_.occupancy.is_seated(waiter) && crowd_.is_own(waiter) &&
        !crowd_.occupancy.stride_of(waiter).is_under_way())
        wake_at(waiter, crowd_.now);
}

void Striding::slow_down(AgentIndex index, Time end) {
    set_times(index, crowd_.walkers[index].since, end);
}

/// The rest of its leg is walked at an even pace between these times.
void Striding::set_times(AgentIndex index, Time start, Time end) {
    Walker& walker = crowd_.walkers[index];
    crowd_.occupancy.set_times(index, start, end);
    walker.since = start;
    walker.rate = crowd_.occupancy.stride_of(index).is_suspended(crowd_.now)
                      ? 0
                      : static_cast<double>(walker.leg.left()) / static_cast<double>(end - start);
    wake_at(index, end);
}

/// A follower is no farther along than its leader. So it stays behind if both go on at even paces,
/// and it ends no sooner.
void Striding::retime(AgentIndex index) {
    using Tie = Occupancy::Tie;
    const Occupancy& occupancy = crowd_.occupancy;
    const Time now = crowd_.now;
    struct Times {
        Time start;
        Time end;
    };
    std::vector<AgentIndex> train{index};
    std::map<AgentIndex, Times> times{{index, {now, now}}};
    std::vector<std::vector<std::pair<AgentIndex, Tie>>> leaders;
    for (std::size_t next = 0; next < train.size(); ++next) {
        const AgentIndex member = train[next];
        crowd_.walkers[member].catch_up(now);
        leaders.emplace_back();
        for (const AgentIndex other : occupancy.striding_near(member)) {
            if (const Tie tie = occupancy.tie_of(member, other); tie != Tie::none)
                leaders.back().emplace_back(other, tie);
            if (occupancy.tie_of(other, member) != Tie::none &&
                times.try_emplace(other, Times{now, now}).second)
                train.push_back(other);
        }
    }

    const auto times_of = [&](AgentIndex other) {
        const Stride& stride = occupancy.stride_of(other);
        return times.contains(other) ? times[other] : Times{stride.start, stride.end};
    };
    bool rose = true;
    for (std::size_t pass = 0; pass <= train.size() && std::exchange(rose, false); ++pass) {
        for (std::size_t place = 0; place < train.size(); ++place) {
            const AgentIndex member = train[place];
            Times own{now, crowd_.agents[member].paused() ? now + pause_length : now};
            for (const auto& [leader, tie] : leaders[place]) {
                const Times theirs = times_of(leader);
                own = {std::max(own.start, tie == Tie::waits ? theirs.end : theirs.start),
                       std::max(own.end, theirs.end)};
            }
            own.start = std::min(own.start, now + 2 * pause_length);
            own.end = std::max(
                own.end, own.start + crowd_.time_for(member, crowd_.walkers[member].leg.left()));
            const Times before = std::exchange(times[member], own);
            rose = rose || own.start != before.start || own.end != before.end;
        }
    }
    for (const auto& [member, own] : times) set_times(member, own.start, own.end);
}

void Striding::wake_at(AgentIndex index, Time time) {
    crowd_.walkers.dues[index] = time;
    wakings.emplace_back(time, index);
}

void Striding::note_waiting(AgentIndex index, Point wanted) {
    TileAgent& solid = crowd_[index];
    solid.friction =
        static_cast<std::uint8_t>(std::min(std::max(solid.friction + 1, clear_run), most_friction));
    const Point here = crowd_.tile_of(index);
    if (crowd_.agents[index].state == State::moving)
        solid.queue_time.wait_for(crowd_.grid_of(index).takes_link(here, wanted) ? here : wanted,
                                  crowd_.now);
    solid.hindered_at = crowd_.now;
}

/// Returns the time that the step loses, beyond any that the agent has stood.
Time Striding::count_loss(AgentIndex index, const Step& step, const Stride& stride, Distance gain,
                          bool hindered) {
    QueueTime& queue_time = crowd_[index].queue_time;
    if (!hindered && !queue_time.is_open()) return 0;
    const Time saved = std::max<Time>(
        0, crowd_.time_for(index, step.leg.cost) - (step.stride.end - step.stride.start));
    const Time detour = gain < step.price
                            ? crowd_.time_for(index, std::min(step.price - gain, 2 * step.leg.cost))
                            : 0;
    const Time lost = detour + stride.end - step.stride.end - saved;
    const Time stood = time_stood(index);
    queue_time.pass(crowd_.grid_of(index), stride.direction < 0 ? stride.from : stride.to, hindered,
                    crowd_.now);
    queue_time.lost = std::max<Time>(0, queue_time.lost + stood + lost);
    return lost;
}

/// A mover that lends its agents notes their delays itself.
Delay* Striding::delay_of(AgentIndex index) const {
    Walkers& walkers = crowd_.walkers;
    return walkers.solid_mover == MoverType::tile_by_tile ? &walkers.delays[index] : nullptr;
}

void Striding::note_standing(AgentIndex index) {
    const Agent& agent = crowd_.agents[index];
    if (crowd_.occupancy.stride_of(index).is_under_way() || agent.state != State::moving ||
        agent.paused())
        return;
    if (Delay* const delay = delay_of(index)) delay->stand(crowd_.tile_of(index), crowd_.now);
}

void Striding::leave_queue(AgentIndex index) {
    crowd_[index].queue_time.end();
    if (Delay* const delay = delay_of(index)) delay->stop_standing(crowd_.now);
}

}  // namespace wayfare::pathing::detail
