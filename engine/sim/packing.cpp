#include "engine/sim/packing.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "engine/sim/editing.hpp"

namespace wayfare {

pathing::Pack pack_of(const Scene& scene) {
    std::vector<KindId> all(scene.kinds.size());
    std::iota(all.begin(), all.end(), 0);
    return pack_of(scene, all);
}

pathing::Pack pack_of(const Scene& scene, const std::vector<KindId>& kinds) {
    const Settings& settings = scene.settings;
    pathing::Pack pack{.settings = navigator_settings(settings),
                       .budget = settings.budget,
                       .crowds = settings.crowds,
                       .congestion = settings.congestion,
                       .towns = scene.world.towns};
    std::array<int, max_kinds> index_of{};
    for (const KindId id : kinds) {
        const Kind& kind = scene.kinds[id];
        index_of[id] = static_cast<int>(pack.kinds.size());
        pack.kinds.push_back(
            {kind.name, kind.speed,
             std::make_shared<pathing::Grid>(make_grid(scene.world, settings.movement, kind)),
             kind.body});
    }
    pack.agents.reserve(scene.agents.size());
    for (const SavedAgent& agent : scene.agents) {
        pack.agents.push_back(
            {index_of[agent.kind], agent.at, agent.speed.value_or(scene.kinds[agent.kind].speed),
             agent.all_orders(), afterwards_of(agent.roam, agent.orders->leave), agent.walled_in});
    }
    for (const Spawner& spawner : scene.world.spawners)
        pack.spawners.push_back(packed(spawner, index_of[kind_of(spawner, scene.kinds)]));
    return pack;
}

std::vector<KindId> kinds_in_use(const Scene& scene) {
    std::array<bool, max_kinds> is_used{true};
    for (const SavedAgent& agent : scene.agents) is_used[agent.kind] = true;
    for (const Spawner& spawner : scene.world.spawners)
        is_used[kind_of(spawner, scene.kinds)] = true;
    std::vector<KindId> used;
    for (std::size_t kind = 0; kind < max_kinds; ++kind) {
        if (is_used[kind]) used.push_back(static_cast<KindId>(kind));
    }
    return used;
}

KindId kind_of(const Spawner& spawner, const std::vector<Kind>& kinds) {
    return static_cast<KindId>(spawner.kind ? place_of(kinds, *spawner.kind) : 0);
}

pathing::Spawner packed(const Spawner& spawner, int kind_index) {
    return {.at = spawner.at,
            .to = pathing::Goal::any_of(spawner.exits()),
            .every = spawner.every,
            .count = spawner.count,
            .kind = kind_index,
            .leave = spawner.leave,
            .offset = spawner.phase_at(0),
            .then = spawner.then,
            .size = spawner.size,
            .total = spawner.total,
            .sent = spawner.sent,
            .speed_spread = spawner.speed_spread,
            .seed = spawner.seed};
}

pathing::Afterwards afterwards_of(Roaming roam, bool leave) {
    using pathing::Afterwards;
    if (roam == Roaming::no) return leave ? Afterwards::leaves : Afterwards::stays;
    return roam == Roaming::towns ? Afterwards::roams_towns : Afterwards::roams;
}

}  // namespace wayfare
