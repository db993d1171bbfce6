#pragma once

#include <optional>
#include <vector>

#include "engine/sim/crowd.hpp"
#include "engine/sim/habitat.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/sim/traffic.hpp"

namespace wayfare {

/// The parts of a Simulation. Commands are carried out in carrying_out.cpp, and the tick is in
/// simulation.cpp.
class Simulation::State {
public:
    State(Scene scene, int thread_count);

    void carry_out(const command::Paint& paint);
    void carry_out(const command::SetTerrain& set);
    void carry_out(const command::RemoveTerrain& remove);
    void carry_out(const command::SetKind& set);
    void carry_out(const command::RemoveKind& remove);
    void carry_out(const command::Spawn& spawn);
    void carry_out(const command::Send& send);
    void carry_out(const command::Roam& roam);
    void carry_out(const command::Remove& remove);
    void carry_out(const command::Set& set);
    void carry_out(const command::Replan& replan);

    void tick();

    World world;
    pathing::ChangeLog world_log;
    Settings settings;
    std::vector<Kind> kinds;
    Population population;
    Traffic traffic;
    Habitats habitats;

private:
    Habitat& habitat_for(KindId kind);
    Planner& planner_of(const Agent& agent) { return habitats[agent.kind]->planner; }
    Agent& add_agent(KindId kind, const Waypoint& place, Point goal, Roaming roam,
                     std::optional<double> speed);
    void set_off(std::size_t first_agent);
    std::vector<Agent*> listed(const std::optional<std::vector<AgentId>>& ids);
    void remove_agents(const std::vector<Agent*>& agents);
    void lay_footings(Rect area);
    void plan();

    /// Calls `visit` with each habitat in use and its kind.
    template <typename Visit>
    void for_each_habitat(Visit visit) {
        for (std::size_t kind = 0; kind < habitats.size(); ++kind) {
            if (habitats[kind]) visit(*habitats[kind], static_cast<KindId>(kind));
        }
    }

    int threads_;
    pathing::detail::Workers workers_;
    Crowd crowd_;
};

}  // namespace wayfare
