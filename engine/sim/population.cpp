#include "engine/sim/population.hpp"

#include <algorithm>

namespace wayfare {

Agent& Population::add(pathing::AgentHandle handle) {
    places_.push_back(gone);
    return add(handle, static_cast<AgentId>(places_.size() - 1));
}

Agent& Population::add(pathing::AgentHandle handle, AgentId id) {
    places_[id] = static_cast<std::uint32_t>(agents.size());
    ids_.resize(std::max<std::size_t>(ids_.size(), handle.index + 1));
    ids_[handle.index] = id;
    return agents.emplace_back(Agent{.handle = handle, .id = id});
}

void Population::remove(const std::vector<Agent*>& removed) {
    for (const Agent* agent : removed) places_[agent->id] = gone;
    std::erase_if(agents, [&](const Agent& agent) { return places_[agent.id] == gone; });
    note_places();
}

void Population::put_in_order() {
    std::ranges::sort(agents, {}, &Agent::id);
    note_places();
}

void Population::note_places() {
    for (std::uint32_t place = 0; place < agents.size(); ++place) places_[agents[place].id] = place;
}

}  // namespace wayfare
