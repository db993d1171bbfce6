#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/sim/population.hpp"
#include "engine/sim/simulation.hpp"
#include "pathing/stage/stage.hpp"

namespace wayfare {

/// The parts of a Simulation. Commands are applied in applying.cpp and ordering.cpp, and the tick
/// is in simulation.cpp. How agents move is all the Stage's business.
class Simulation::State {
public:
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
    void apply(const command::Give& give);
    void apply(const command::Roam& roam);
    void apply(const command::Remove& remove);
    void apply(const command::Restore& restore);
    void apply(const command::Set& set);
    void apply(const command::Replan& replan);

    void tick();

    /// The state that follows a Resize. No grid can change its size, so it is a new one.
    std::unique_ptr<State> resized(const command::Resize& resize) const;
    std::vector<NumberedAgent> numbered_agents() const;
    /// They name other agents by their numbers.
    std::vector<Order> orders_of(const Agent& agent) const;

    /// The stage's index for a kind; nothing while that is not in use.
    std::optional<int> index_of(KindId kind) const;
    const pathing::Navigator& navigator() const { return stage.navigator(); }

    /// The kinds that the stage has, in its order. The others need no grid.
    std::vector<KindId> staged;
    pathing::Stage stage;
    World world;
    pathing::ChangeLog world_log;
    Settings settings;
    std::vector<Kind> kinds;
    Population population;
    Statistics statistics;
    Chokes chokes;
    std::int64_t ticks = 0;
    double paid_by_removed = 0;
    const int threads;

private:
    /// Calls `visit` with the grid of each kind that is in use, and that kind.
    template <typename Visit>
    void for_each_grid(Visit visit) {
        for (int index = 0; index < stage.kind_count(); ++index)
            visit(*stage.kind(index).grid, kinds[staged[index]]);
    }
    /// Puts a kind in use, and returns the stage's index for it.
    int use(KindId kind);
    void drop_unused_kinds();
    void reprice(Rect area);
    void follow_passages();
    void follow_spawners();

    void bring_back(const NumberedAgent& saved);
    Order with_handles(Order order) const;
    void give_order(Agent& agent, const Order& order, bool queue);
    void give_orders(Agent& agent, const std::vector<Order>& orders);
    void stop(Agent& agent);
    std::vector<Agent*> listed(const std::optional<std::vector<AgentId>>& ids);
    void remove_agents(const std::vector<Agent*>& agents);

    void take_in_newcomers();
    void take_in(const pathing::AgentEvent& event);
    void take_in_breach(const Kind& kind, Point tile);
    void record(Agent& agent, const pathing::Plan& plan);
};

}  // namespace wayfare
