#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "engine/sim/simulation.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::support {

/// A scene whose tiles have the costs of `grid`, on grass and wall.
inline Scene scene_of(const pathing::Grid& grid, const Settings& settings = {}) {
    Scene scene{.world = {.map = TileMap(grid.width(), grid.height())}, .settings = settings};
    const TerrainId wall = *find_terrain(scene.world.palette, "wall");
    for_each_tile(grid.bounds(), [&](Point tile) {
        scene.world.map.set(tile, grid.is_open(tile) ? Tile{0, grid.cost(tile)} : Tile{wall});
    });
    return scene;
}

inline Scene text_scene(std::string_view rows, const Settings& settings = {}) {
    return scene_of(text_grid(rows), settings);
}

inline command::Paint paint_of(Rect area, Cost cost) {
    if (cost.is_wall()) return {.rects = {area}, .terrain = "wall"};
    return {.rects = {area}, .cost = cost};
}

inline void run_ticks(Simulation& simulation, int ticks) {
    for (int i = 0; i < ticks; ++i) simulation.tick();
}

/// Runs until no agent moves or waits.
inline void run_to_rest(Simulation& simulation, int most_ticks = 20'000) {
    for (int i = 0; i < most_ticks; ++i) {
        simulation.tick();
        const AgentCounts& agents = simulation.statistics().last_tick.agents;
        if (agents.moving + agents.waiting == 0) return;
    }
    ADD_FAILURE() << "agents were still under way after " << most_ticks << " ticks";
}

}  // namespace wayfare::support
