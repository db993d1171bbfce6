#pragma once

#include <cstdint>
#include <vector>

#include "engine/sim/agent.hpp"
#include "engine/sim/statistics.hpp"

namespace wayfare {

/// All agents, in order of spawning, with the clock and the records that they share.
class Population {
public:
    std::vector<Agent> agents;
    Statistics statistics;
    std::int64_t now = 0;

    /// Adds an agent with the next number, and an empty journal.
    Agent& add();
    /// How many agents there have ever been.
    std::size_t spawned() const { return places_.size(); }
    /// Takes out the agents that `removed` lists.
    void remove(const std::vector<Agent*>& removed);

    /// Null for a number that no agent has.
    Agent* find(AgentId id) {
        return id < places_.size() && places_[id] != gone ? &agents[places_[id]] : nullptr;
    }
    const Agent* find(AgentId id) const { return const_cast<Population*>(this)->find(id); }

    /// Changes an agent's state, and keeps the record of waiting.
    void set_state(Agent& agent, AgentState state);

private:
    static constexpr std::uint32_t gone = ~std::uint32_t{0};

    std::vector<std::uint32_t> places_;  // By agent number.
};

}  // namespace wayfare
