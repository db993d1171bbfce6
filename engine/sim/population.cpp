#include "engine/sim/population.hpp"

#include <algorithm>
#include <utility>

namespace wayfare {

Agent& Population::add(pathing::AgentHandle handle) {
    places_.push_back(gone);
    return add(handle, static_cast<AgentId>(places_.size() - 1));
}

Agent& Population::add(pathing::AgentHandle handle, AgentId id) {
    places_[id] = static_cast<std::uint32_t>(agents_.size());
    ids_.resize(std::max<std::size_t>(ids_.size(), handle.index + 1));
    ids_[handle.index] = id;
    return agents_.emplace_back(Agent{.handle = handle, .id = id});
}

void Population::remove(const std::vector<Agent*>& removed) {
    for (const Agent* agent : removed)
        gaps_ += std::exchange(places_[agent->id], gone) != gone ? 1 : 0;
    // Nobody may read the list for a long time.
    if (2 * gaps_ > agents_.size()) close_gaps();
}

bool Population::has_any_of(KindId kind) const {
    return std::any_of(agents_.rbegin(), agents_.rend(),
                       [&](const Agent& agent) { return agent.kind == kind && is_there(agent); });
}

void Population::put_in_order() {
    std::ranges::sort(agents(), {}, &Agent::id);
    note_places();
}

void Population::close_gaps() {
    std::erase_if(agents_, [&](const Agent& agent) { return !is_there(agent); });
    gaps_ = 0;
    note_places();
}

void Population::note_places() {
    for (std::uint32_t place = 0; place < agents_.size(); ++place)
        places_[agents_[place].id] = place;
}

}  // namespace wayfare
