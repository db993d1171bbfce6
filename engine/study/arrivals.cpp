#include "engine/study/arrivals.hpp"

#include <algorithm>
#include <cmath>

#include "engine/study/arrivals.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {

Arrivals::Arrivals(const Simulation& simulation) {
    constexpr std::int64_t least_patience = 120 * std::int64_t{ticks_per_second};
    std::vector<std::unique_ptr<pathing::Search>> searches(simulation.kinds().size());
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        const AgentView agent = simulation.agent(index);
        std::unique_ptr<pathing::Search>& search = searches[agent.kind];
        if (!search) search = pathing::make_search(*simulation.grid(agent.kind));
        search->start({agent.tile, agent.goal});
        search->advance();
        const double ticks =
            search->result().status == pathing::Status::found
                ? search->result().cost / simulation.kinds()[agent.kind].speed * ticks_per_second
                : 0;
        lower_bound_ += ticks;
        patience_ = std::max<std::int64_t>(patience_, least_patience + std::llround(10 * ticks));
        watched_.push_back({agent.id, 0, agent.tile == agent.goal});
    }
}

void Arrivals::note(const Simulation& simulation) {
    now_ = simulation.ticks();
    arrived_ = under_way_ = 0;
    for (Watched& one : watched_) {
        const std::optional<AgentView> agent = simulation.find_agent(one.id);
        const AgentState state = agent ? agent->state : AgentState::arrived;
        const bool is_there = state == AgentState::arrived;
        if (!std::exchange(one.is_there, is_there) || !is_there) one.arrival = now_;
        arrived_ += is_there ? 1 : 0;
        under_way_ += is_there || state == AgentState::stranded ? 0 : 1;
    }
    if (arrived_ > most_arrived_) last_progress_ = now_;
    most_arrived_ = std::max(most_arrived_, arrived_);
}

std::int64_t Arrivals::sum() const {
    std::int64_t sum = 0;
    for (const Watched& one : watched_) sum += one.arrival;
    return sum;
}

std::int64_t Arrivals::last() const {
    return watched_.empty() ? 0 : std::ranges::max(watched_, {}, &Watched::arrival).arrival;
}

}  // namespace wayfare
