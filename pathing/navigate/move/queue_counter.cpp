#include "pathing/navigate/move/queue_counter.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "pathing/navigate/archiving.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Time between_counts = time_per_second / 4;

/// Tiles on different levels are far apart.
int tiles_between(Point one, Point other) {
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

}  // namespace

void QueueCounter::end_frame(const SolidMover* mover) {
    latest_.is_new = false;
    waits_.resize(delays_.size());
    if (mover != nullptr && agents_.now() - counted_at_ >= between_counts) count(*mover);
    holdups_.clear();
    holdups_.swap(ended_);
}

void QueueCounter::forget(AgentIndex index) {
    if (index >= waits_.size()) return;
    collect_loss(index);
    if (delays_[index].at) end_wait(index, true);
    delays_[index] = {};
}

void QueueCounter::start_over() {
    for (AgentIndex index = 0; index < delays_.size(); ++index) forget(index);
    delays_.clear();
    waits_.clear();
    next_ = latest_ = {};
    counted_at_ = agents_.now();
}

void QueueCounter::count(const SolidMover& mover) {
    std::vector<Waiter> waiters;
    waiters.reserve(delays_.size());
    for (AgentIndex index = 0; index < delays_.size(); ++index) {
        constexpr AgentIndex ahead = 8;
        if (index + ahead < delays_.size() && delays_[index + ahead].at)
            agents_.prefetch_status(index + ahead);
        collect_loss(index);
        if (!delays_[index].at) continue;
        if (const std::optional<Waiter> waiter = look_at(index, mover)) waiters.push_back(*waiter);
    }
    const std::vector<std::optional<Bottleneck>> awaited = trace_waits(waiters, agents_, mover);
    for (std::size_t number = 0; number < waiters.size(); ++number) {
        const Waiter& waiter = waiters[number];
        blame(waiter, awaited[number] ? awaited[number] : waiter.blamed, mover);
    }
    next_.is_new = true;
    next_.seconds = seconds_of(agents_.now() - std::exchange(counted_at_, agents_.now()));
    latest_ = std::exchange(next_, {});
}

void QueueCounter::collect_loss(AgentIndex index) {
    Delay& delay = delays_[index];
    if (delay.stands_since != never) {
        const bool is_held = agents_[index].state == State::moving && agents_[index].pace() > 0;
        if (is_held) delay.lost += agents_.now() - delay.stands_since;
        delay.stands_since = is_held ? agents_.now() : never;
    }
    if (delay.lost == 0) return;
    Wait& wait = waits_[index];
    const Time lost =
        std::clamp(std::exchange(delay.lost, 0), -wait.lost, Archive::most_amount - wait.lost);
    next_.lost += seconds_of(lost);
    if (!delay.at) return;
    wait.lost += lost;
    if (wait.blamed) {
        queue_at(*wait.blamed).lost += seconds_of(lost);
    } else {
        wait.unplaced = wait.lost;
    }
}

/// Ends its holdup if that is over. Returns the agent if it is waiting now.
std::optional<Waiter> QueueCounter::look_at(AgentIndex index, const SolidMover& mover) {
    constexpr Time slightest = time_per_second * 3 / 20;
    // In tiles from where it was last held.
    constexpr int still_stuck = 1;
    constexpr int still_waiting = 2;
    constexpr int clear = 4;
    const Agent& agent = agents_[index];
    Wait& wait = waits_[index];
    const Point here = agents_.place(index).tile();
    const Point held_at = *delays_[index].at;
    const int walked = tiles_between(held_at, here);

    // It has not left a queue while it is closing up on the head of that.
    int distance = 0;
    bool draws_nearer = false;
    if (wait.blamed) {
        distance = tiles_between(here, wait.blamed->place);
        wait.nearest = std::min(wait.nearest, tiles_between(held_at, wait.blamed->place));
        draws_nearer = distance <= wait.nearest;
        wait.nearest = std::min(wait.nearest, distance);
    }
    const bool is_there = !agent.travelling() && !agent.trip.goes_on;
    if (is_there || (walked > clear && !draws_nearer)) {
        end_wait(index, is_there || is_past_place(index, mover));
        delays_[index] = {};
        return std::nullopt;
    }
    if (walked > still_waiting || agent.state != State::moving || agent.pace() == 0 ||
        (!wait.blamed && wait.lost < slightest))
        return std::nullopt;
    const bool has_left = distance > wait.nearest + still_waiting && is_past_place(index, mover);
    return Waiter{index, here, wait.lost, walked <= still_stuck,
                  has_left ? std::nullopt : wait.blamed};
}

/// One that has only been pushed back has a way that leads nearer again.
bool QueueCounter::is_past_place(AgentIndex index, const SolidMover& mover) const {
    constexpr std::size_t look = 4;
    const Wait& wait = waits_[index];
    if (!wait.blamed) return false;
    std::vector<Point> way;
    mover.list_way(index, look, way);
    const auto distance_of = [&](Point tile) { return tiles_between(tile, wait.blamed->place); };
    const int distance = distance_of(way.front());
    // Whichever way it goes on another level, it has left the place behind.
    if (level_of(way.front()) != level_of(wait.blamed->place)) return true;
    return distance > wait.nearest && way.size() > 1 &&
           std::ranges::none_of(way, [&](Point tile) { return distance_of(tile) < distance; });
}

void QueueCounter::blame(const Waiter& waiter, const std::optional<Bottleneck>& bottleneck,
                         const SolidMover& mover) {
    Wait& wait = waits_[waiter.index];
    if (wait.blamed && (!bottleneck || bottleneck->place != wait.blamed->place)) {
        end_wait(waiter.index, is_past_place(waiter.index, mover));
        delays_[waiter.index].since = agents_.now();
    }
    if (!bottleneck) return;
    if (!wait.blamed) wait.nearest = tiles_between(waiter.tile, bottleneck->place);
    wait.blamed = bottleneck;
    Queue& queue = queue_at(*bottleneck);
    queue.waiting.push_back(agents_.handle_of(waiter.index));
    queue.lost += seconds_of(std::exchange(wait.unplaced, 0));
}

void QueueCounter::end_wait(AgentIndex index, bool has_moved_on) {
    const Delay& delay = delays_[index];
    const Wait wait = std::exchange(waits_[index], {});
    // One that never came near has given up, and has not got through.
    if (wait.blamed && has_moved_on &&
        (wait.nearest <= Bottlenecks::longest_gap / 2 || wait.blamed->cause == QueueCause::goal))
        ++queue_at(*wait.blamed).passed;
    if (wait.lost == 0) return;
    ended_.push_back({agents_.handle_of(index), wait.blamed ? wait.blamed->place : *delay.at,
                      seconds_of(std::max(agents_.now() - delay.since, wait.lost)),
                      seconds_of(wait.lost)});
}

Queue& QueueCounter::queue_at(const Bottleneck& bottleneck) {
    std::vector<Queue>& queues = next_.queues;
    const auto found = std::ranges::lower_bound(queues, bottleneck.place, {}, &Queue::place);
    if (found != queues.end() && found->place == bottleneck.place) return *found;
    return *queues.insert(found, {.place = bottleneck.place, .cause = bottleneck.cause});
}

void QueueCounter::archive(Archive& io, Extent map, bool are_solid) {
    constexpr int most_agents = 1 << 30;
    const Time now = agents_.now();
    const auto archive_tile = [&](Point& tile) { io.tile(tile, with_all_levels(map)); };
    io.within(counted_at_, 0, now);
    for (QueueCount* const count : {&next_, &latest_}) {
        io(count->is_new);
        archive_figures(io, count->seconds, count->lost);
        io.each(count->queues, [&](Queue& queue) {
            archive_tile(queue.place);
            io.choice(queue.cause, QueueCause::crowd);
            io(queue.waiting);
            io.within(queue.passed, 0, most_agents);
            archive_figures(io, queue.lost);
        });
    }
    for (std::vector<Holdup>* const list : {&ended_, &holdups_}) {
        io.each(*list, [&](Holdup& holdup) {
            io(holdup.agent);
            archive_tile(holdup.place);
            archive_figures(io, holdup.lasted, holdup.lost);
        });
    }

    if (!are_solid) return;
    if (io.loading()) {
        delays_.resize(agents_.slots());
        waits_.resize(agents_.slots());
    }
    const auto is_delayed = [&](std::size_t index) {
        return index < delays_.size() && (delays_[index].at || delays_[index].lost != 0);
    };
    io.sparse(agents_.slots(), is_delayed, [&](std::size_t index) {
        Delay& delay = delays_[index];
        Wait& wait = waits_[index];
        io.require(agents_.exists(static_cast<AgentIndex>(index)));
        io.balances(delay.lost);
        if (!io.pass(delay.at.has_value())) return;
        archive_tile(delay.at ? *delay.at : delay.at.emplace());
        io.within(delay.since, 0, now);
        archive_time_or_never(io, delay.stands_since, now);
        io.amounts(wait.lost, wait.unplaced);
        if (!io.pass(wait.blamed.has_value())) return;
        Bottleneck& blamed = wait.blamed ? *wait.blamed : wait.blamed.emplace();
        archive_tile(blamed.place);
        io.choice(blamed.cause, QueueCause::crowd);
        io.within(blamed.abreast, 1, most_agents);
        io.within(wait.nearest, 0, max_levels * level_pitch);
    });
}

}  // namespace wayfare::pathing::detail
