// What the commands about agents do to a simulation.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/packing.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {
namespace {

bool has_room_for(int count, const pathing::Stage& stage, int kind_index) {
    const Extent map = stage.kind(kind_index).grid->extent();
    const std::optional<pathing::KindHandle> kind = stage.kind_handle(kind_index);
    for (int level = 0; level < map.levels; ++level) {
        const Rect all = map.bounds(level);
        for (int y = all.y; y < all.bottom(); ++y) {
            for (int x = 0; x < all.width; ++x) {
                const bool has_room = kind ? stage.navigator().has_room({x, y}, *kind)
                                           : stage.kind(kind_index).grid->is_open({x, y});
                if (has_room && --count == 0) return true;
            }
        }
    }
    return false;
}

}  // namespace

void Simulation::State::apply(const command::Spawn& spawn) {
    if (spawn.count == 0) return;
    const auto kind = static_cast<KindId>(spawn.kind ? place_of(kinds, *spawn.kind) : 0);
    const int index = use(kind);
    const bool is_closed = stage.kind(index).grid->cheapest().is_wall();
    if (is_closed || (settings.is_solid() && !kinds[kind].body.passes_through &&
                      !has_room_for(spawn.count, stage, index))) {
        drop_unused_kinds();
        throw Refused(is_closed
                          ? fmt::format("no tile is open to a {}: paint some that it can enter",
                                        kinds[kind].name)
                          : fmt::format("the map has no room for {} more solid agents: spawn fewer",
                                        spawn.count));
    }
    const SharedOrder order({.nearest = spawn.nearest, .leave = spawn.leave});
    for (const pathing::AgentHandle handle :
         stage.spawn({index, spawn.count, spawn.at, spawn.scatter, spawn.to, spawn.nearest,
                      afterwards_of(spawn.roam, spawn.leave), spawn.speed, spawn.seed})) {
        Agent& agent = population.add(handle);
        agent.kind = kind;
        agent.roam = spawn.roam;
        agent.own_speed = spawn.speed;
        agent.order = order;
        agent.ordered_at = ticks;
    }
}

void Simulation::State::apply(const command::Send& send) {
    const pathing::Goal goal = *clipped(send.to, world.map.extent());
    const SharedOrder order({.nearest = send.nearest,
                             .leave = send.leave,
                             .goal = goal.is_tile() ? std::nullopt : std::optional(goal)});
    for (Agent* agent : listed(send.agents)) {
        agent->roam = Roaming::no;
        give_order(*agent, goal.anchor(), order);
    }
}

void Simulation::State::apply(const command::Follow& follow) {
    if (follow.target >= population.spawned())
        throw Refused(fmt::format("there is no agent {} to follow", follow.target));
    if (population.find(follow.target) == nullptr) return;
    const SharedOrder order({.target = follow.target, .within = follow.within});
    for (Agent* agent : listed(follow.agents)) {
        if (agent->id == follow.target) continue;
        agent->roam = Roaming::no;
        give_order(*agent, {}, order);
    }
}

void Simulation::State::apply(const command::Patrol& patrol) {
    const SharedOrder order({.stops = patrol.stops});
    for (Agent* agent : listed(patrol.agents)) {
        // The same order again does not send it back to the first stop.
        if (agent->order == order) continue;
        agent->roam = Roaming::no;
        give_order(*agent, {}, order);
    }
}

void Simulation::State::apply(const command::Stop& stop) {
    have_stand(listed(stop.agents), SharedOrder({.stopped = true}));
}

void Simulation::State::apply(const command::Hold& hold) {
    have_stand(listed(hold.agents), SharedOrder({.holds = true}));
}

void Simulation::State::have_stand(const std::vector<Agent*>& agents, const SharedOrder& order) {
    for (Agent* agent : agents) {
        agent->roam = Roaming::no;
        give_order(*agent, {}, order);
    }
}

void Simulation::State::apply(const command::Roam& roam) {
    for (Agent* agent : listed(roam.agents)) {
        agent->roam = roam.roam;
        const bool is_endless = agent->order->holds || agent->order->stopped ||
                                agent->order->target || !agent->order->stops.empty();
        // One that is to roam next takes a goal in the next tick.
        if (roam.roam != Roaming::no &&
            (is_endless || navigator().status(agent->handle).state > AgentState::waiting))
            stop(*agent);
        stage.set_afterwards(agent->handle, afterwards_of(agent->roam, agent->order->leave));
    }
}

void Simulation::State::apply(const command::Remove& remove) {
    remove_agents(listed(remove.agents));
    drop_unused_kinds();
}

void Simulation::State::apply(const command::Replan& replan) {
    for (const Agent* agent : listed(replan.agents)) stage.navigator().replan(agent->handle);
}

/// `goal` is for an agent that has only one tile to go to, and `stop` for one that patrols.
void Simulation::State::give_order(Agent& agent, Point goal, SharedOrder order, std::size_t stop) {
    const bool is_plain = !order->target && order->stops.empty() && !order->goal;
    if (agent.order != order || (is_plain && navigator().goal(agent.handle).anchor() != goal))
        agent.ordered_at = ticks;
    agent.order = std::move(order);
    stage.set_afterwards(agent.handle, afterwards_of(agent.roam, agent.order->leave));
    if (agent.order->holds) {
        stage.navigator().hold(agent.handle);
    } else if (agent.order->stopped) {
        stage.navigator().stop(agent.handle);
    } else if (agent.order->target) {
        stage.navigator().follow(agent.handle, population.find(*agent.order->target)->handle,
                                 agent.order->within);
    } else if (!agent.order->stops.empty()) {
        stage.navigator().patrol(agent.handle, agent.order->stops, stop);
    } else {
        stage.send(agent.handle, agent.order->goal.value_or(goal), agent.order->nearest);
    }
}

void Simulation::State::stop(Agent& agent) {
    stage.navigator().stop(agent.handle);
    agent.order = {};
    agent.ordered_at = ticks;
    stage.set_afterwards(agent.handle, afterwards_of(agent.roam, false));
}

std::vector<Agent*> Simulation::State::listed(const std::optional<std::vector<AgentId>>& ids) {
    std::vector<Agent*> agents;
    if (!ids) {
        agents.reserve(population.agents.size());
        for (Agent& agent : population.agents) agents.push_back(&agent);
        return agents;
    }
    for (const AgentId id : *ids) {
        if (Agent* const agent = population.find(id)) agents.push_back(agent);
    }
    return agents;
}

void Simulation::State::remove_agents(const std::vector<Agent*>& agents) {
    for (const Agent* agent : agents) {
        if (!navigator().contains(agent->handle)) continue;
        paid_by_removed += navigator().status(agent->handle).cost_paid;
        stage.navigator().remove(agent->handle);
    }
    forget(agents);
}

/// Takes out agents that are no longer on the stage.
void Simulation::State::forget(const std::vector<Agent*>& removed) {
    population.remove(removed);
    for (Agent& agent : population.agents) {
        const bool lost_target =
            agent.order->target && population.find(*agent.order->target) == nullptr;
        if (lost_target) agent.order = {};
    }
}

}  // namespace wayfare
