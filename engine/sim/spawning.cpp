#include <fmt/format.h>
#include <stdexcept>

#include "engine/sim/editing.hpp"
#include "engine/sim/places.hpp"
#include "engine/sim/state.hpp"
#include "pathing/grid/places.hpp"

namespace wayfare {
namespace {

bool has_room_for(int count, const pathing::Grid& grid, pathing::Navigator& navigator,
                  pathing::KindHandle kind) {
    for (int level = 0; level < grid.extent().levels; ++level) {
        const Rect all = grid.extent().bounds(level);
        for (int y = all.y; y < all.bottom(); ++y) {
            for (int x = 0; x < all.width; ++x) {
                if (navigator.has_room({x, y}, kind) && --count == 0) return true;
            }
        }
    }
    return false;
}

}  // namespace

void Simulation::State::apply(const command::Spawn& spawn) {
    if (spawn.count == 0) return;
    const auto kind = static_cast<KindId>(spawn.kind ? place_of(kinds, *spawn.kind) : 0);
    const KindMap& map = map_for(kind);
    const bool is_closed = map.grid.cheapest().is_wall();
    if (is_closed ||
        (settings.solid && !has_room_for(spawn.count, map.grid, navigator, map.handle))) {
        drop_unused_maps();
        throw Refused(is_closed
                          ? fmt::format("no tile is open to a {}: paint some that it can enter",
                                        kinds[kind].name)
                          : fmt::format("the map has no room for {} more solid agents: spawn fewer",
                                        spawn.count));
    }
    add_agents(kind, spawn);
}

/// Solid agents that find all the ground round their start taken are left out.
void Simulation::State::add_agents(KindId kind, const command::Spawn& spawn) {
    const pathing::Grid& grid = maps[kind]->grid;
    command::Spawn from_open = spawn;
    if (spawn.at) from_open.at = nearest_open(grid, *spawn.at);

    const SharedOrder order({.nearest = spawn.nearest, .leave = spawn.leave});
    Random seeds(scramble(spawn.seed) ^ population.spawned());
    for (int i = 0; i < spawn.count; ++i) {
        Random random(seeds.next());
        const Point start = choose_start(grid, world.towns, from_open, random);
        const Point goal =
            spawn.to ? *spawn.to : choose_goal(grid, world.towns, start, spawn.roam, random);
        try {
            Agent& agent = add_agent(kind, start, spawn.roam, spawn.speed);
            agent.random = random;
            give_order(agent, goal, order);
        } catch (const std::invalid_argument&) {
            if (spawn.at && spawn.scatter == 0) return;
        }
    }
}

void Simulation::State::apply(const command::SetSpawner& set) {
    Spawner spawner = set.spawner;
    if (!spawner.offset) spawner.offset = (spawner.every - spawner.phase_at(ticks)) % spawner.every;
    put_named(world.spawners, set.name, spawner);
}

void Simulation::State::apply(const command::RemoveSpawner& remove) {
    world.spawners.erase(world.spawners.begin() + place_of(world.spawners, remove.name));
}

void Simulation::State::send_waves() {
    for (const Spawner& spawner : world.spawners) {
        if (spawner.phase_at(ticks) != 0 || population.agents.size() + spawner.count > max_agents)
            continue;
        const auto kind = static_cast<KindId>(spawner.kind ? place_of(kinds, *spawner.kind) : 0);
        if (map_for(kind).grid.cheapest().is_wall()) continue;
        add_agents(
            kind,
            {.count = spawner.count, .at = spawner.at, .to = spawner.to, .leave = spawner.leave});
    }
}

}  // namespace wayfare
