#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/sim/agent_view.hpp"
#include "engine/sim/scene.hpp"

namespace wayfare {

/// What the simulator keeps of an agent, beside what its Stage does.
struct Agent {
    pathing::AgentHandle handle;
    AgentId id = 0;
    KindId kind = 0;
    Roaming roam = Roaming::no;
    int replans = 0;
    std::optional<double> own_speed{};
    double paid_before = 0;           ///< When the scene was opened.
    bool leaves = false;              ///< At the goal of its last order.
    bool from_spawner = false;        ///< See SavedAgent.
    bool has_set_off = false;         ///< Ever.
    std::int64_t ordered_at = 0;      ///< The tick at which its trip began.
    std::vector<PlanRecord> plans{};  ///< Its last few.
};

/// All agents, in order of spawning.
class Population {
public:
    /// After a removal this closes the gaps, and so moves the agents.
    std::vector<Agent>& agents() {
        if (gaps_ > 0) close_gaps();
        return agents_;
    }
    const std::vector<Agent>& agents() const { return const_cast<Population*>(this)->agents(); }
    std::size_t size() const { return agents_.size() - gaps_; }
    bool has_any_of(KindId kind) const;

    /// Adds an agent with the next number.
    Agent& add(pathing::AgentHandle handle);
    /// Adds one with the number of a removed agent. put_in_order() must follow.
    Agent& add(pathing::AgentHandle handle, AgentId id);
    void put_in_order();
    /// Counts so many agents as having been spawned and removed.
    void skip_to(std::size_t spawned) { places_.resize(spawned, gone); }

    /// How many agents there have ever been.
    std::size_t spawned() const { return places_.size(); }
    /// Takes out the agents that `removed` lists.
    void remove(const std::vector<Agent*>& removed);

    /// Null for a number that no agent has.
    Agent* find(AgentId id) {
        return id < places_.size() && places_[id] != gone ? &agents_[places_[id]] : nullptr;
    }
    const Agent* find(AgentId id) const { return const_cast<Population*>(this)->find(id); }
    /// Null for an agent that has been removed.
    Agent* find(pathing::AgentHandle handle) {
        Agent* const agent = find(ids_[handle.index]);
        return agent != nullptr && agent->handle == handle ? agent : nullptr;
    }
    /// The number of an agent that is there.
    AgentId id_of(pathing::AgentHandle handle) const { return ids_[handle.index]; }

private:
    static constexpr std::uint32_t gone = ~std::uint32_t{0};
    bool is_there(const Agent& agent) const { return find(agent.id) == &agent; }
    void close_gaps();
    void note_places();

    std::vector<Agent> agents_;
    std::size_t gaps_ = 0;               // Removed agents that are still in the list.
    std::vector<std::uint32_t> places_;  // By agent number.
    std::vector<AgentId> ids_;           // By the index of a handle.
};

}  // namespace wayfare
