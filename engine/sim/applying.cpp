// How a simulation is set up, and what each command does to it.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/places.hpp"
#include "engine/sim/pricing.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {

Simulation::State::State(Scene scene, int thread_count)
    : world(std::move(scene.world)),
      world_log(world.map.bounds()),
      settings(scene.settings),
      kinds(std::move(scene.kinds)),
      traffic(world.map.bounds()),
      maps(first_map()),
      navigator(maps[0]->grid,
                {navigator_settings(changed(settings, {.solid = false})), thread_count}),
      threads(thread_count) {
    traffic.set_congestion(settings.solid ? 0 : settings.congestion);
    population.agents.reserve(scene.agents.size());
    for (const SavedAgent& saved : scene.agents) {
        Agent& agent =
            add_agent(saved.kind, tile_holding(saved.at, world.map), saved.roam, saved.speed);
        navigator.report(agent.handle, saved.at);
        agent.paid_before = saved.cost_paid;
        agent.random = Random(scramble(agent.id));
    }
    // They take up room only now, so that a map too full for them still opens.
    if (settings.solid) navigator.set_settings(navigator_settings(settings));
    // Only now is there every agent that another may follow.
    for (Agent& agent : population.agents) {
        const SavedAgent& saved = scene.agents[agent.id];
        give_order(agent, saved.goal, saved.order, saved.stop);
    }
}

void Simulation::State::apply(const command::Paint& paint) {
    for (const Rect area : paint_tiles(world, paint)) {
        world_log.record({.area = area});
        if (paint.terrain || paint.cost) reprice(area);
        for (const std::unique_ptr<KindMap>& map : maps) {
            if (map && paint.one_way) lay_arrows(map->grid, world, area);
        }
    }
}

void Simulation::State::apply(const command::AddLevel& /*add*/) {
    add_level(world);
    world_log.record({.area = world.map.bounds()});
    follow_passages();
    reprice(world.map.bounds(world.map.levels() - 1));
}

void Simulation::State::apply(const command::RemoveLevel& /*remove*/) {
    const auto is_on_top = [top = world.map.levels() - 1](Point tile) {
        return level_of(tile) == top;
    };
    for (Agent& agent : population.agents) {
        const bool loses_goal =
            !agent.order->target && is_on_top(navigator.status(agent.handle).goal);
        if (!loses_goal && std::ranges::none_of(agent.order->stops, is_on_top)) continue;
        navigator.stop(agent.handle);
        agent.order = {};
        if (agent.roam != Roaming::no) idle_roamers_.push_back(agent.id);
    }
    remove_level(world);
    world_log.record({.area = world.map.bounds()});
    traffic.keep_levels(world.map.levels());
    lay_tolls(tolls_.clear());
    follow_passages();
    if (population.agents.empty()) return;

    // Any order has the navigator take its agents off the level, so that none is shown or saved
    // there.
    navigator.replan(population.agents.front().handle);
    for (Agent& agent : population.agents) {
        if (!agent.order->target) continue;
        navigator.stop(agent.handle);
        give_order(agent, {}, agent.order);
    }
}

void Simulation::State::apply(const command::SetLink& set) {
    put_named(world.links, set.name, set.link);
    follow_passages();
}

void Simulation::State::apply(const command::RemoveLink& remove) {
    world.links.erase(world.links.begin() + place_of(world.links, remove.name));
    follow_passages();
}

void Simulation::State::apply(const command::SetDoor& set) {
    put_named(world.doors, set.name, set.door);
    follow_passages();
}

void Simulation::State::apply(const command::RemoveDoor& remove) {
    world.doors.erase(world.doors.begin() + place_of(world.doors, remove.name));
    follow_passages();
}

void Simulation::State::follow_passages() {
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        if (maps[kind]) lay_passages(maps[kind]->grid, world, kinds[kind]);
    }
}

void Simulation::State::apply(const command::SetTerrain& set) {
    world_log.record({.area = world.map.bounds()});
    if (set_terrain(world, kinds, set)) reprice(world.map.extent().all());
}

void Simulation::State::apply(const command::RemoveTerrain& remove) {
    world_log.record({.area = world.map.bounds()});
    remove_terrain(world, kinds, remove);
    reprice(world.map.extent().all());
}

void Simulation::State::apply(const command::SetKind& set) {
    const std::size_t kind = place_of(kinds, set.name);
    if (kind == kinds.size()) {
        const auto place = std::clamp<std::size_t>(set.place.value_or(kind), 1, kind);
        kinds.insert(kinds.begin() + place, set.kind);
        maps.insert(maps.begin() + place, nullptr);
        for (Agent& agent : population.agents) {
            if (agent.kind >= place) ++agent.kind;
        }
        return;
    }
    const Kind before = std::exchange(kinds[kind], set.kind);

    rename_kind(world, set.name, set.kind.name);

    if (!maps[kind]) return;
    maps[kind]->grid.set_movement(set.kind.movement(settings.movement));
    if (before.costs != set.kind.costs || before.width != set.kind.width ||
        before.only_listed != set.kind.only_listed) {
        price_tiles(maps[kind]->grid, world, set.kind, world.map.extent().all(), &traffic);
    }
    for (const Agent& agent : population.agents) {
        if (agent.kind == kind && !agent.own_speed)
            navigator.set_speed(agent.handle, set.kind.speed);
    }
}

void Simulation::State::apply(const command::RemoveKind& remove) {
    const auto kind = static_cast<KindId>(place_of(kinds, remove.name));
    std::vector<Agent*> of_kind = listed(std::nullopt);
    std::erase_if(of_kind, [&](const Agent* agent) { return agent->kind != kind; });
    remove_agents(of_kind);
    drop_unused_maps();
    rename_kind(world, remove.name, std::nullopt);
    kinds.erase(kinds.begin() + kind);
    maps.erase(maps.begin() + kind);
    for (Agent& agent : population.agents) {
        if (agent.kind > kind) --agent.kind;
    }
}

void Simulation::State::apply(const command::Send& send) {
    const SharedOrder order({.nearest = send.nearest, .leave = send.leave});
    for (Agent* agent : listed(send.agents)) {
        agent->roam = Roaming::no;
        give_order(*agent, send.to, order);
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

void Simulation::State::apply(const command::Roam& roam) {
    for (Agent* agent : listed(roam.agents)) {
        agent->roam = roam.roam;
        if (roam.roam == Roaming::no) continue;
        // One that would never arrive gives up its order, and takes a goal in the next tick.
        const bool is_endless = agent->order->target || !agent->order->stops.empty();
        if (is_endless || navigator.status(agent->handle).state == AgentState::stranded) {
            navigator.stop(agent->handle);
            agent->order = {};
        }
        idle_roamers_.push_back(agent->id);
    }
}

void Simulation::State::apply(const command::Remove& remove) {
    remove_agents(listed(remove.agents));
    drop_unused_maps();
}

void Simulation::State::apply(const command::Set& set) {
    const Settings before = std::exchange(settings, changed(settings, set));
    if (settings.congestion != before.congestion ||
        (settings.congestion > 0 && settings.solid != before.solid))
        follow_congestion();
    if ((before.crowds && !settings.crowds) || (settings.solid && !before.solid)) {
        for (Agent& agent : population.agents) agent.jostle = {};
    }
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        if (maps[kind]) maps[kind]->grid.set_movement(kinds[kind].movement(settings.movement));
    }
    navigator.set_settings(navigator_settings(settings));
}

void Simulation::State::follow_congestion() {
    traffic.set_congestion(settings.solid ? 0 : settings.congestion);
    lay_tolls(tolls_.clear());
    reprice(world.map.extent().all());
}

void Simulation::State::apply(const command::Replan& replan) {
    for (const Agent* agent : listed(replan.agents)) navigator.replan(agent->handle);
}

std::vector<std::unique_ptr<Simulation::State::KindMap>> Simulation::State::first_map() const {
    std::vector<std::unique_ptr<KindMap>> first(kinds.size());
    first[0] = std::make_unique<KindMap>(KindMap{make_grid(world, settings.movement, kinds[0])});
    return first;
}

Simulation::State::KindMap& Simulation::State::map_for(KindId kind) {
    if (!maps[kind]) {
        maps[kind] =
            std::make_unique<KindMap>(KindMap{make_grid(world, settings.movement, kinds[kind])});
        pathing::Grid& grid = maps[kind]->grid;
        if (settings.congestion > 0)
            price_tiles(grid, world, kinds[kind], grid.extent().all(), &traffic);
        tolls_.lay_on(grid);
        maps[kind]->handle = navigator.add_kind(grid);
    }
    return *maps[kind];
}

void Simulation::State::drop_unused_maps() {
    const std::vector<Agent>& agents = population.agents;
    for (std::size_t kind = 1; kind < maps.size(); ++kind) {
        if (!maps[kind] || std::ranges::find(agents, kind, &Agent::kind) != agents.end()) continue;
        navigator.remove_kind(maps[kind]->handle);
        maps[kind] = nullptr;
    }
}

void Simulation::State::reprice(Rect area) {
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        if (maps[kind]) price_tiles(maps[kind]->grid, world, kinds[kind], area, &traffic);
    }
}

Agent& Simulation::State::add_agent(KindId kind, Point tile, Roaming roam,
                                    std::optional<double> speed) {
    Agent& agent = population.add(
        navigator.add({tile, speed.value_or(kinds[kind].speed), map_for(kind).handle}));
    agent.kind = kind;
    agent.roam = roam;
    agent.own_speed = speed;
    return agent;
}

/// `goal` is for an agent that neither follows nor patrols, and `stop` for one that patrols.
void Simulation::State::give_order(Agent& agent, Point goal, SharedOrder order, std::size_t stop) {
    agent.order = std::move(order);
    agent.ordered_at = ticks;
    if (agent.order->leave) bound_to_leave_.insert(agent.id);
    if (agent.order->target) {
        navigator.follow(agent.handle, population.find(*agent.order->target)->handle,
                         agent.order->within);
    } else if (!agent.order->stops.empty()) {
        navigator.patrol(agent.handle, agent.order->stops, stop);
    } else {
        navigator.send(agent.handle, goal, {.nearest = agent.order->nearest});
    }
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
        if (!navigator.contains(agent->handle)) continue;
        paid_by_removed += navigator.status(agent->handle).cost_paid;
        navigator.remove(agent->handle);
    }
    population.remove(agents);
    for (Agent& agent : population.agents) {
        const bool lost_target =
            agent.order->target && population.find(*agent.order->target) == nullptr;
        if (lost_target) agent.order = {};
    }
}

}  // namespace wayfare
