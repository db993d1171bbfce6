#include "app/editor/fresh_scenes.hpp"

#include <algorithm>

#include "engine/world/generate.hpp"

namespace wayfare {
namespace {

std::optional<Point> open_tile_near(const World& world, Point wanted) {
    constexpr int furthest = 64;
    for (int reach = 0; reach <= furthest; ++reach) {
        const Rect around = intersection(Rect{wanted.x, wanted.y, 1, 1}.grown(reach), world.map.bounds());
        for (int y = around.y; y < around.bottom(); ++y) {
            for (int x = around.x; x < around.right(); ++x) {
                if (!cost_of(world.map.at({x, y}), world.palette).is_wall()) return Point{x, y};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

void place_markers(Scene& scene) {
    Annotations& placed = scene.annotations;
    if (placed.start || placed.goal) return;
    const TileMap& map = scene.world.map;
    const Point middle{map.width() / 2, map.height() / 2};
    // On a large map, a trip right across it would tint everything.
    const int reach = std::min(map.width() * 3 / 8, 90);
    placed.start = open_tile_near(scene.world, middle + Point{-reach, reach * map.height() / map.width() / 3});
    placed.goal = open_tile_near(scene.world, middle - Point{-reach, reach * map.height() / map.width() / 3});
}

Scene welcome_scene() {
    Scene scene{generate(Landscape::countryside, 1024, 1024, 1)};
    place_markers(scene);
    scene.annotations.hint =
        "Drag a wall across a busy road, and watch the agents find another way. Scroll to zoom.";
    return scene;
}

command::Spawn welcome_agents() {
    return {.count = 2000, .roam = Roaming::towns, .seed = 1};
}

}  // namespace wayfare
