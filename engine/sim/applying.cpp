// How a simulation is set up, and what the commands that change its world do to it.

#include <algorithm>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/packing.hpp"
#include "engine/sim/pricing.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {

Simulation::State::State(Scene scene, int thread_count)
    : staged(kinds_in_use(scene)),
      stage(pack_of(scene, staged), thread_count),
      world(std::move(scene.world)),
      world_log(world.map.bounds()),
      settings(scene.settings),
      kinds(std::move(scene.kinds)),
      threads(thread_count) {
    stage.record_traffic();
    population.agents().reserve(scene.agents.size());
    for (const pathing::AgentHandle handle : stage.agents()) {
        Agent& agent = population.add(handle);
        const SavedAgent& saved = scene.agents[agent.id];
        agent.kind = saved.kind;
        agent.roam = saved.roam;
        agent.own_speed = saved.speed;
        agent.paid_before = saved.cost_paid;
        agent.leaves = saved.orders->leave;
        agent.from_spawner = saved.from_spawner;
    }
}

void Simulation::State::apply(const command::Paint& paint) {
    const bool was_blank = world.map.blank(paint.level).has_value();
    for (const Rect area : paint_tiles(world, paint)) {
        world_log.record({.area = area});
        if (paint.terrain || paint.cost) reprice(area);
        if (paint.one_way)
            for_each_grid([&](pathing::Grid& grid, const Kind&) { lay_arrows(grid, world, area); });
    }
    if (const Rect tolled = paint_tolls(world, kinds, paint); !tolled.empty())
        for_each_grid([&](pathing::Grid& grid, const Kind& kind) {
            if (kind.name == tolled_kind(paint, kinds)) lay_tolls(grid, world, kind, tolled);
        });
    // The grids know nothing of what can be seen across a blank level.
    if (was_blank && !world.map.blank(paint.level)) reprice(world.map.bounds(paint.level));
}

void Simulation::State::apply(const command::AddLevel& /*add*/) {
    add_level(world);
    world_log.record({.area = world.map.bounds()});
    follow_passages();
    reprice(world.map.bounds(world.map.levels() - 1));
}

void Simulation::State::apply(const command::RemoveLevel& /*remove*/) {
    Extent lower = world.map.extent();
    --lower.levels;
    // Any but a plain order to go may be taking its agent up there on the way.
    std::vector<std::pair<Agent*, std::vector<Order>>> renewed;
    for (Agent& agent : population.agents()) {
        const std::vector<Order> orders = orders_of(agent);
        std::vector<Order> left = clipped(orders, lower);
        if (left != orders || orders.front().type > OrderType::go || orders.front().group)
            renewed.emplace_back(&agent, std::move(left));
    }
    remove_level(world);
    world_log.record({.area = world.map.bounds()});
    follow_passages();
    follow_spawners();
    stage.set_towns(world.towns);
    if (population.agents().empty()) return;

    // Any order has the navigator take its agents off the level, so that none is shown or saved
    // there.
    stage.navigator().replan(population.agents().front().handle);
    for (const auto& [agent, orders] : renewed) {
        stage.navigator().stop(agent->handle);
        give_orders(*agent, orders);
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
    for_each_grid([&](pathing::Grid& grid, const Kind& kind) { lay_passages(grid, world, kind); });
}

void Simulation::State::apply(const command::SetSpawner& set) {
    Spawner spawner = set.spawner;
    if (const std::size_t old = place_of(world.spawners, set.name);
        set.keep_sent && old < world.spawners.size())
        spawner.sent = world.spawners[old].sent;
    if (!spawner.offset) spawner.offset = (spawner.every - spawner.phase_at(ticks)) % spawner.every;
    put_named(world.spawners, set.name, spawner);
    follow_spawners();
}

void Simulation::State::apply(const command::RemoveSpawner& remove) {
    world.spawners.erase(world.spawners.begin() + place_of(world.spawners, remove.name));
    follow_spawners();
}

void Simulation::State::follow_spawners() {
    std::vector<pathing::Spawner> spawners;
    spawners.reserve(world.spawners.size());
    for (const Spawner& spawner : world.spawners)
        spawners.push_back(packed(spawner, use(kind_of(spawner, kinds))));
    stage.set_spawners(std::move(spawners));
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
        for (KindId& later : staged) later += later >= place ? 1 : 0;
        for (Agent& agent : population.agents()) {
            if (agent.kind >= place) ++agent.kind;
        }
        return;
    }
    const Kind before = std::exchange(kinds[kind], set.kind);

    rename_kind(world, set.name, set.kind.name);

    const std::optional<int> index = index_of(static_cast<KindId>(kind));
    if (!index) return;
    pathing::Grid& grid = *stage.kind(*index).grid;
    grid.set_movement(set.kind.movement(settings.movement));
    if (before.costs != set.kind.costs || before.width != set.kind.width ||
        before.only_listed != set.kind.only_listed || before.breaks != set.kind.breaks) {
        price_tiles(grid, world, set.kind, world.map.extent().all());
    }
    if (before.opens_doors != set.kind.opens_doors) lay_passages(grid, world, set.kind);
    stage.set_kind_speed(*index, set.kind.speed);
    stage.set_kind_body(*index, set.kind.body);
    for (const Agent& agent : population.agents()) {
        if (agent.kind == kind && !agent.own_speed)
            stage.navigator().set_speed(agent.handle, set.kind.speed);
    }
}

void Simulation::State::apply(const command::RemoveKind& remove) {
    const auto kind = static_cast<KindId>(place_of(kinds, remove.name));
    std::vector<Agent*> of_kind = listed(std::nullopt);
    std::erase_if(of_kind, [&](const Agent* agent) { return agent->kind != kind; });
    remove_agents(of_kind);
    rename_kind(world, remove.name, std::nullopt);
    follow_spawners();
    drop_unused_kinds();
    kinds.erase(kinds.begin() + kind);
    for (KindId& later : staged) later -= later > kind ? 1 : 0;
    for (Agent& agent : population.agents()) {
        if (agent.kind > kind) --agent.kind;
    }
}

void Simulation::State::apply(const command::Set& set) {
    settings = changed(settings, set);
    // A kind may have rules of its own, so the stage is left to find them all as they are.
    for_each_grid([&](pathing::Grid& grid, const Kind& kind) {
        grid.set_movement(kind.movement(settings.movement));
    });
    Settings staged_settings = settings;
    staged_settings.movement = stage.settings().movement;
    stage.set_settings(staged_settings);
}

std::optional<int> Simulation::State::index_of(KindId kind) const {
    const auto found = std::ranges::find(staged, kind);
    return found != staged.end() ? std::optional<int>(found - staged.begin()) : std::nullopt;
}

int Simulation::State::use(KindId kind) {
    if (const std::optional<int> index = index_of(kind)) return *index;
    staged.push_back(kind);
    return stage.add_kind(
        {kinds[kind].name, kinds[kind].speed,
         std::make_shared<pathing::Grid>(make_grid(world, settings.movement, kinds[kind])),
         kinds[kind].body});
}

void Simulation::State::drop_unused_kinds() {
    for (int index = stage.kind_count() - 1; index > 0; --index) {
        if (population.has_any_of(staged[index]) ||
            std::ranges::count(stage.spawners(), index, &pathing::Spawner::kind) > 0)
            continue;
        stage.remove_kind(index);
        staged.erase(staged.begin() + index);
    }
}

void Simulation::State::reprice(Rect area) {
    for_each_grid(
        [&](pathing::Grid& grid, const Kind& kind) { price_tiles(grid, world, kind, area); });
}

}  // namespace wayfare
