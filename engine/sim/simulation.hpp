#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "engine/sim/agent_view.hpp"
#include "engine/sim/chokes.hpp"
#include "engine/sim/commands.hpp"
#include "engine/sim/scene.hpp"
#include "engine/sim/statistics.hpp"
#include "pathing/guide/flow_field.hpp"
#include "pathing/guide/guides.hpp"

namespace wayfare {

/// A command or scene that cannot be used. The message gives the cause and the remedy.
class Refused : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A world with agents in it. The same scene and commands give the same state on any machine,
/// with any number of threads.
class Simulation {
public:
    /// `threads` is 0 for one a core. Throws Refused if the scene has a refusal().
    explicit Simulation(Scene scene, int threads = 0);
    ~Simulation();

    /// Applies a command at once; agents notice edits in the next tick. Throws Refused, and
    /// changes nothing, if it cannot be.
    void apply(const Command& command);

    /// Plans within the budget, and moves the agents for 1/60 s. Agents may come and leave.
    void tick();

    /// How many ticks have run.
    std::int64_t ticks() const;

    const World& world() const;
    const Settings& settings() const;
    const std::vector<Kind>& kinds() const;
    const Statistics& statistics() const;
    /// Where solid agents have lost time since the start.
    const Chokes& chokes() const;
    /// The latest count of their queues. Those that were new after a tick add up to chokes().
    const pathing::QueueCount& queues() const;
    /// What all agents have paid since the start.
    double cost_paid() const;
    std::uint64_t state_hash() const;

    /// The present state, to save. It has no annotations.
    Scene scene() const;
    std::vector<SavedAgent> saved_agents() const;
    std::vector<NumberedAgent> numbered_agents() const;

    /// Counts edits of the map and the palette, from 0 again after a Resize. A change of the
    /// palette covers the whole map.
    pathing::Version world_version() const;
    std::span<const pathing::Change> world_changes_since(pathing::Version version) const;

    std::size_t agent_count() const;
    /// Agents by `index` below agent_count(), in order of spawning.
    AgentView agent(std::size_t index) const;
    /// Only its number or its tile, which is far quicker.
    AgentId id_of(std::size_t index) const;
    Point tile_of(std::size_t index) const;
    bool has_agent(AgentId id) const;
    std::optional<AgentView> find_agent(AgentId id) const;
    /// The present one first; none for an agent that is not there. They name others with naming().
    std::vector<Order> orders_of(AgentId id) const;
    /// Empty for an agent with no way to follow.
    AgentRoute route_of(AgentId id) const;
    /// The point that the middle of a steering agent is making straight for, if it has one.
    std::optional<Location> aim_of(AgentId id) const;
    /// Its last few plans, oldest first.
    std::vector<PlanRecord> plans_of(AgentId id) const;

    /// The map as a kind sees it, always up to date. The first kind's grid lasts until a
    /// Resize. Another's may be null while that kind has no agents, and any command may end it.
    const pathing::Grid* grid(KindId kind = 0) const;
    /// That grid's guides, kept for the settings' algorithm and heuristic; null when that kind has
    /// no agents. Any command may replace them.
    const pathing::Guides* guides(KindId kind = 0) const;
    /// The flow fields that agents of a kind follow, until the next command or tick.
    std::vector<const pathing::FlowField*> flow_fields(KindId kind = 0) const;

    /// How busy a tile has been lately, from 0 to 1.
    float traffic(Point tile) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare
