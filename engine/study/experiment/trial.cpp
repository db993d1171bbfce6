#include "engine/study/experiment/trial.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/study/experiment/scenes.hpp"

namespace wayfare {
namespace {

bool makes_trip_after_trip(const AgentView& agent) {
    return agent.roam != Roaming::no || agent.order == OrderType::patrol;
}

bool has_farther_to_go(const AgentView& agent) {
    // With no orders queued, `goes_on` means that it has arrived and is only stepping aside.
    return agent.orders_queued > 0 ||
           (agent.order == OrderType::go && agent.state != AgentState::arrived && !agent.goes_on);
}

double seconds_in(std::int64_t ticks) {
    return static_cast<double>(ticks) / ticks_per_second;
}

}  // namespace

Trial::Trial(const Scene& scene, int seconds, int threads)
    : simulation_(scene, threads),
      last_tick_(std::int64_t{seconds} * ticks_per_second),
      is_endless_(is_endless(scene)),
      head_count_(head_count(scene)) {
    for (std::size_t index = 0; index < simulation_.agent_count(); ++index) {
        const AgentView agent = simulation_.agent(index);
        const bool has_goal = agent.order == OrderType::go || makes_trip_after_trip(agent);
        began_.push_back(has_goal ? 0 : no_trip);
    }
}

void Trial::tick() {
    simulation_.tick();
    const TickStatistics& last = simulation_.statistics().last_tick;
    if (const std::size_t count = simulation_.agent_count(); count > 0)
        begin_trips_up_to(simulation_.id_of(count - 1));
    for (const TickArrival& arrival : last.arrivals) take_in(arrival);
    if (simulation_.ticks() % ticks_per_second == 0)
        arrivals_by_second_.push_back(std::ssize(trips_));
    if (is_endless_ || last.agents.moving + last.agents.waiting > 0 || !last.arrivals.empty() ||
        !all_are_sent())
        last_activity_ = simulation_.ticks();
}

/// Agents with new numbers were sent at the start of the last tick.
void Trial::begin_trips_up_to(AgentId agent) {
    if (agent >= began_.size()) began_.resize(agent + 1, simulation_.ticks() - 1);
}

void Trial::take_in(const TickArrival& arrival) {
    begin_trips_up_to(arrival.agent);
    const std::optional<AgentView> agent = simulation_.find_agent(arrival.agent);
    const bool begins_another = agent && makes_trip_after_trip(*agent);
    std::int64_t& began = began_[arrival.agent];
    if (began == no_trip || arrival.outcome == pathing::Outcome::nearest ||
        (agent && !begins_another && has_farther_to_go(*agent)))
        return;
    if (arrival.has_walked) {
        last_arrival_ = simulation_.ticks();
        trips_.push_back(last_arrival_ - began);
    }
    began = begins_another ? simulation_.ticks() : no_trip;
}

bool Trial::all_are_sent() const {
    return std::ranges::all_of(simulation_.world().spawners, &Spawner::is_done);
}

bool Trial::done() const {
    return simulation_.ticks() >= std::min(last_tick_, last_activity_ + ticks_per_second);
}

double Trial::progress() const {
    const double by_time = seconds_in(simulation_.ticks()) / seconds_in(last_tick_);
    if (is_endless_ || head_count_ == 0) return by_time;
    return std::max(by_time, static_cast<double>(trips_.size()) / static_cast<double>(head_count_));
}

TrialResult Trial::result() const {
    constexpr std::size_t most_chokes = 64;
    TrialResult result{.arrivals = static_cast<double>(trips_.size()),
                       .arrivals_by_second = arrivals_by_second_,
                       .chokes = simulation_.chokes().worst(most_chokes)};
    std::vector<std::int64_t> trips = trips_;
    for (AgentId id = 0; id < began_.size(); ++id) {
        if (began_[id] == no_trip) continue;
        trips.push_back(last_tick_ - began_[id]);
        // One that is gone has left as near to its goal as it could get.
        const std::optional<AgentView> agent = simulation_.find_agent(id);
        if (!agent || agent->state == AgentState::stranded ||
            (agent->arrival && agent->arrival->outcome == pathing::Outcome::nearest))
            ++result.stranded;
    }
    result.emptied = !is_endless_ && trips.size() == trips_.size() && all_are_sent();
    result.time_to_empty = seconds_in(result.emptied ? last_arrival_ : last_tick_);
    if (trips.empty()) return result;

    std::ranges::sort(trips);
    const auto percentile = [&](std::size_t percent) {
        return seconds_in(trips[(trips.size() * percent - 1) / 100]);
    };
    const auto count = static_cast<double>(trips.size());
    result.mean_trip =
        seconds_in(std::accumulate(trips.begin(), trips.end(), std::int64_t{0})) / count;
    result.median_trip = percentile(50);
    result.slow_trip = percentile(95);
    result.time_in_queues = simulation_.chokes().lost() / count;
    return result;
}

}  // namespace wayfare
