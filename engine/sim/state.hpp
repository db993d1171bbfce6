#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "engine/sim/crowd.hpp"
#include "engine/sim/population.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/sim/tolls.hpp"
#include "engine/sim/traffic.hpp"
#include "pathing/navigate/navigator.hpp"

namespace wayfare {

/// The parts of a Simulation. Commands are applied in applying.cpp and spawning.cpp, and the tick
/// is in simulation.cpp. Where agents go is all the Navigator's business.
class Simulation::State {
public:
    /// The map as a kind sees it.
    struct KindMap {
        pathing::Grid grid;
        pathing::KindHandle handle{};
    };

    State(Scene scene, int thread_count);

    void apply(const command::Paint& paint);
    void apply(const command::AddLevel& add);
    void apply(const command::RemoveLevel& remove);
    void apply(const command::SetLink& set);
    void apply(const command::RemoveLink& remove);
    void apply(const command::SetDoor& set);
    void apply(const command::RemoveDoor& remove);
    void apply(const command::SetSpawner& set);
    void apply(const command::RemoveSpawner& remove);
    void apply(const command::SetTerrain& set);
    void apply(const command::RemoveTerrain& remove);
    void apply(const command::SetKind& set);
    void apply(const command::RemoveKind& remove);
    void apply(const command::Spawn& spawn);
    void apply(const command::Send& send);
    void apply(const command::Follow& follow);
    void apply(const command::Patrol& patrol);
    void apply(const command::Roam& roam);
    void apply(const command::Remove& remove);
    void apply(const command::Restore& restore);
    void apply(const command::Set& set);
    void apply(const command::Replan& replan);

    void tick();

    /// The state that follows a Resize. No grid can change its size, so it is a new one.
    std::unique_ptr<State> resized(const command::Resize& resize) const;
    std::vector<NumberedAgent> numbered_agents() const;

    World world;
    pathing::ChangeLog world_log;
    Settings settings;
    std::vector<Kind> kinds;
    Traffic traffic;
    std::vector<std::unique_ptr<KindMap>> maps;  ///< By kind; null for one that is not in use.
    pathing::Navigator navigator;
    Population population;
    Statistics statistics;
    Chokes chokes;
    std::int64_t ticks = 0;
    double paid_by_removed = 0;
    const int threads;

private:
    std::vector<std::unique_ptr<KindMap>> first_map() const;
    KindMap& map_for(KindId kind);
    void drop_unused_maps();
    void reprice(Rect area);
    void follow_passages();
    void follow_congestion();
    void lay_tolls(const std::vector<Point>& tiles);

    Agent& add_agent(KindId kind, Point tile, Roaming roam, std::optional<double> speed);
    void bring_back(const NumberedAgent& saved);
    void add_agents(KindId kind, const command::Spawn& spawn);
    void send_waves();
    void give_order(Agent& agent, Point goal, SharedOrder order, std::size_t stop = 0);
    std::vector<Agent*> listed(const std::optional<std::vector<AgentId>>& ids);
    void remove_agents(const std::vector<Agent*>& agents);

    void take_in(const pathing::AgentEvent& event);
    void record(Agent& agent, const pathing::Plan& plan);
    void send_roamers_on();
    void watch_queues();
    void count_arrival(Agent& agent);
    void let_agents_leave();

    std::vector<AgentId> idle_roamers_;
    std::vector<Agent*> leavers_;       // Within a tick.
    std::set<AgentId> bound_to_leave_;  // It may list others too.
    Tolls tolls_;
    Crowd crowd_;
};

}  // namespace wayfare
