#include "engine/sim/packing.hpp"

#include <algorithm>

namespace wayfare {

pathing::Pack pack_of(const Scene& scene) {
    pathing::Pack pack{navigator_settings(scene.settings), scene.settings.budget};
    for (const Kind& kind : scene.kinds)
        pack.kinds.push_back({kind.name, kind.speed,
                              std::make_shared<pathing::Grid>(
                                  make_grid(scene.world, scene.settings.movement, kind))});
    for (const SavedAgent& agent : scene.agents) {
        const Order& order = *agent.order;
        pack.agents.push_back({agent.kind, agent.at,
                               agent.speed.value_or(scene.kinds[agent.kind].speed), agent.goal,
                               order.nearest, order.target, order.within, order.stops, agent.stop});
    }
    return pack;
}

std::vector<std::string> left_out_of_pack(const Scene& scene) {
    std::vector<std::string> notes;
    const auto any_agent = [&](auto holds) { return std::ranges::any_of(scene.agents, holds); };
    if (any_agent([](const SavedAgent& agent) {
            return agent.roam != Roaming::no || agent.order->leave;
        }))
        notes.emplace_back(
            "Agents that roam or leave will stay at their present goals, until the game gives them "
            "others or removes them.");
    if (!scene.world.spawners.empty())
        notes.emplace_back("Spawners are left out: the game adds its own agents.");
    if (scene.settings.congestion > 0)
        notes.emplace_back(
            "Congestion is left out: a game can price its own queues with Grid::set_toll().");
    return notes;
}

}  // namespace wayfare
