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
namespace {

Distance pace_of(const Agent& agent, const Kind& kind) {
    const double speed = agent.journal->own_speed.value_or(kind.speed);
    // Rounded up, so that a trip of a whole number of ticks takes no tick more.
    return static_cast<Distance>(std::ceil(speed * pathing::distance_per_cost / ticks_per_second));
}

}  // namespace

Simulation::State::State(Scene scene, int thread_count)
    : world(std::move(scene.world)),
      world_log(world.map.bounds()),
      settings(scene.settings),
      kinds(std::move(scene.kinds)),
      traffic(world.map.bounds()),
      habitats(kinds.size()),
      threads_(thread_count),
      workers_(thread_count) {
    traffic.set_congestion(settings.congestion);
    habitat_for(0);
    population.agents.reserve(scene.agents.size());
    for (const SavedAgent& saved : scene.agents) {
        const pathing::Grid& grid = habitat_for(saved.kind).grid;
        Agent& agent = add_agent(saved.kind, standing_place(grid, to_position(saved.at)),
                                 saved.goal, saved.roam, saved.speed);
        agent.paid = std::llround(saved.cost_paid * pathing::distance_per_cost);
        agent.journal->random = Random(scramble(agent.id));
    }
    set_off(0);
}

void Simulation::State::carry_out(const command::Paint& paint) {
    for (const Rect area : paint_tiles(world, paint)) {
        world_log.record({.area = area});
        lay_footings(area);
    }
}

void Simulation::State::carry_out(const command::SetTerrain& set) {
    world_log.record({.area = world.map.bounds()});
    if (set_terrain(world, kinds, set)) lay_footings(world.map.bounds());
}

void Simulation::State::carry_out(const command::RemoveTerrain& remove) {
    world_log.record({.area = world.map.bounds()});
    remove_terrain(world, kinds, remove);
    lay_footings(world.map.bounds());
}

void Simulation::State::carry_out(const command::SetKind& set) {
    const std::size_t kind = place_of(kinds, set.name);
    const Kind before = kind < kinds.size() ? kinds[kind] : Kind{};
    put_named(kinds, set.name, set.kind);
    habitats.resize(kinds.size());
    if (!habitats[kind]) return;
    if (before.costs != set.kind.costs || before.width != set.kind.width ||
        before.only_listed != set.kind.only_listed) {
        price_tiles(habitats[kind]->grid, world, set.kind, world.map.bounds(), &traffic);
    }
    for (Agent& agent : population.agents) {
        if (agent.kind == kind) agent.pace = pace_of(agent, set.kind);
    }
}

void Simulation::State::carry_out(const command::RemoveKind& remove) {
    const auto kind = static_cast<KindId>(place_of(kinds, remove.name));
    std::vector<Agent*> of_kind = listed(std::nullopt);
    std::erase_if(of_kind, [&](const Agent* agent) { return agent->kind != kind; });
    remove_agents(of_kind);
    kinds.erase(kinds.begin() + kind);
    habitats.erase(habitats.begin() + kind);
    for (Agent& agent : population.agents) {
        if (agent.kind > kind) --agent.kind;
    }
}

void Simulation::State::carry_out(const command::Spawn& spawn) {
    if (spawn.count == 0) return;
    const auto kind = static_cast<KindId>(spawn.kind ? place_of(kinds, *spawn.kind) : 0);
    const bool unused = !habitats[kind];
    const pathing::Grid& grid = habitat_for(kind).grid;
    if (grid.cheapest().is_wall()) {
        if (unused) habitats[kind].reset();
        throw Refused(
            fmt::format("no tile is open to a {}: paint some that it can enter", kinds[kind].name));
    }
    command::Spawn from_open = spawn;
    if (spawn.at) from_open.at = nearest_open(grid, *spawn.at);

    const std::size_t first = population.agents.size();
    Random seeds(scramble(spawn.seed) ^ population.spawned());
    for (int i = 0; i < spawn.count; ++i) {
        Random random(seeds.next());
        const Point start = choose_start(grid, world.towns, from_open, random);
        const Point goal =
            spawn.to ? *spawn.to : choose_goal(grid, world.towns, start, spawn.roam, random);
        add_agent(kind, {start}, goal, spawn.roam, spawn.speed).journal->random = random;
    }
    set_off(first);
}

void Simulation::State::carry_out(const command::Send& send) {
    const std::vector<Agent*> agents = listed(send.agents);
    for (Agent* agent : agents) {
        agent->roam = Roaming::no;
        planner_of(*agent).rest(*agent);
        planner_of(*agent).set_goal(*agent, send.to);
    }
    for (Agent* agent : agents)
        planner_of(*agent).want(*agent, pathing::Priority::normal, PlanReason::new_goal);
}

void Simulation::State::carry_out(const command::Roam& roam) {
    for (Agent* agent : listed(roam.agents)) {
        agent->roam = roam.roam;
        // A stranded agent that is set free gives up its goal, and takes another in the next tick.
        if (roam.roam != Roaming::no && agent->state == AgentState::stranded) {
            planner_of(*agent).rest(*agent);
            agent->goal = agent->leg.to.place;
        }
    }
}

void Simulation::State::carry_out(const command::Remove& remove) {
    remove_agents(listed(remove.agents));
}

void Simulation::State::carry_out(const command::Set& set) {
    const Settings before = std::exchange(settings, changed(settings, set));
    if (settings.congestion != before.congestion) {
        traffic.set_congestion(settings.congestion);
        lay_footings(world.map.bounds());
    }
    if (!settings.crowds) {
        for (Agent& agent : population.agents) agent.jostle = {};
    }
    const bool new_guides = settings.guide_memory != before.guide_memory;
    if (!new_guides && settings.search == before.search && settings.movement == before.movement &&
        settings.smoothing == before.smoothing) {
        return;
    }
    for_each_habitat([&](Habitat& habitat, KindId kind) {
        habitat.grid.set_movement(settings.movement);
        if (new_guides) habitat.planner.restart_guides();
        habitat.planner.replan_all(kind);
    });
}

void Simulation::State::carry_out(const command::Replan& replan) {
    for (Agent* agent : listed(replan.agents)) {
        const PlanReason reason = agent->outdated ? PlanReason::settings : PlanReason::asked;
        planner_of(*agent).want(*agent, pathing::Priority::urgent, reason, true);
    }
}

Habitat& Simulation::State::habitat_for(KindId kind) {
    if (!habitats[kind]) {
        pathing::Grid grid = make_grid(world, settings.movement, kinds[kind]);
        if (settings.congestion > 0) price_tiles(grid, world, kinds[kind], grid.bounds(), &traffic);
        habitats[kind] = std::make_unique<Habitat>(std::move(grid), population, settings, threads_);
    }
    return *habitats[kind];
}

Agent& Simulation::State::add_agent(KindId kind, const Waypoint& place, Point goal, Roaming roam,
                                    std::optional<double> speed) {
    Agent& agent = population.add();
    agent.kind = kind;
    agent.leg = Leg::standing_at(place);
    agent.roam = roam;
    agent.journal->own_speed = speed;
    agent.pace = pace_of(agent, kinds[kind]);
    planner_of(agent).set_goal(agent, goal);
    return agent;
}

/// Has new agents plan, now that it is known how many of them share each goal.
void Simulation::State::set_off(std::size_t first_agent) {
    for (Agent& agent : std::span(population.agents).subspan(first_agent)) {
        const Waypoint place = agent.leg.to;
        if (place.tile() == agent.goal && place.centred() &&
            habitats[agent.kind]->grid.is_open(agent.goal)) {
            planner_of(agent).rest(agent);
        } else {
            planner_of(agent).want(agent, pathing::Priority::normal, PlanReason::new_goal);
        }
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

/// Also frees the habitats that this leaves empty.
void Simulation::State::remove_agents(const std::vector<Agent*>& agents) {
    for (Agent* agent : agents) planner_of(*agent).rest(*agent);
    population.remove(agents);
    for_each_habitat([&](Habitat& habitat, KindId kind) {
        habitat.review.restart();
        if (kind > 0 &&
            std::ranges::find(population.agents, kind, &Agent::kind) == population.agents.end()) {
            habitats[kind].reset();
        }
    });
}

void Simulation::State::lay_footings(Rect area) {
    for_each_habitat([&](Habitat& habitat, KindId kind) {
        price_tiles(habitat.grid, world, kinds[kind], area, &traffic);
    });
}

}  // namespace wayfare
