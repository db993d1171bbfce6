#include "engine/sim/population.hpp"

#include <algorithm>

namespace wayfare {

Agent& Population::add() {
    Agent& agent = agents.emplace_back();
    agent.id = static_cast<AgentId>(places_.size());
    agent.journal = std::make_unique<Journal>();
    agent.journal->waiting_since = now;
    places_.push_back(static_cast<std::uint32_t>(agents.size() - 1));
    return agent;
}

void Population::remove(const std::vector<Agent*>& removed) {
    for (const Agent* agent : removed) places_[agent->id] = gone;
    std::erase_if(agents, [&](const Agent& agent) { return places_[agent.id] == gone; });
    for (std::uint32_t place = 0; place < agents.size(); ++place) places_[agents[place].id] = place;
}

void Population::set_state(Agent& agent, AgentState state) {
    if (state == agent.state) return;
    if (state == AgentState::waiting) agent.journal->waiting_since = now;
    if (agent.state == AgentState::waiting && state == AgentState::moving) {
        const std::int64_t waited = now - agent.journal->waiting_since;
        statistics.wait_ticks.add(waited);
        statistics.last_tick.longest_wait =
            std::max(statistics.last_tick.longest_wait, static_cast<int>(waited));
    }
    agent.state = state;
}

}  // namespace wayfare
