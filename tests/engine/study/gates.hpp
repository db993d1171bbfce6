#pragma once

#include "tests/engine/study/landscapes.hpp"

namespace wayfare::support {

inline constexpr Point the_gate{7, 2};

/// Twenty solid agents wait to leave through a gate of one tile.
inline Scene crowd_at_a_gate() {
    Scene scene = landscape(
        "=======#=======/"
        "=======#=======/"
        "===============/"
        "=======#=======/"
        "=======#=======",
        {.solid = true});
    OrderPool pool;
    for_each_tile(Rect{0, 0, 4, 5}, [&](Point tile) {
        SavedAgent& agent = scene.agents.emplace_back(SavedAgent{.at = pathing::centre_of(tile)});
        pool.give(agent, {Order::go(Point{14, tile.y})}, true);
    });
    return scene;
}

inline Scene with_the_wall_gone(Scene scene) {
    for (int y = 0; y < 5; ++y) scene.world.map.set({the_gate.x, y}, scene.world.map.at({0, 0}));
    return scene;
}

}  // namespace wayfare::support
