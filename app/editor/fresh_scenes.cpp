#include "app/editor/fresh_scenes.hpp"

#include <algorithm>

#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

std::optional<Point> open_tile_near(const World& world, Point wanted) {
    constexpr int furthest = 64;
    for (int reach = 0; reach <= furthest; ++reach) {
        const Rect around =
            intersection(Rect{wanted.x, wanted.y, 1, 1}.grown(reach), world.map.bounds());
        for (int y = around.y; y < around.bottom(); ++y) {
            for (int x = around.x; x < around.right(); ++x) {
                if (!cost_of(world.map.at({x, y}), world.palette).is_wall()) return Point{x, y};
            }
        }
    }
    return std::nullopt;
}

/// The road tiles outside the towns.
std::vector<Point> highways_of(const World& world) {
    constexpr int town_reach = 30;
    std::vector<Point> highways;
    for (int y = 0; y < world.map.height(); ++y) {
        for (int x = 0; x < world.map.width(); ++x) {
            if (world.palette[world.map.at({x, y}).terrain].pattern != Pattern::road) continue;
            const Rect around = Rect{x, y, 1, 1}.grown(town_reach);
            if (std::ranges::none_of(world.towns,
                                     [&](Point town) { return around.contains(town); })) {
                highways.push_back({x, y});
            }
        }
    }
    return highways;
}

}  // namespace

void place_markers(Scene& scene) {
    Annotations& placed = scene.annotations;
    if (placed.start || placed.goal) return;
    const TileMap& map = scene.world.map;
    const Point middle{map.width() / 2, map.height() / 2};
    // On a large map, a trip right across it would tint everything.
    const int reach = std::min(map.width() * 3 / 8, 90);
    const Point half_trip{reach, -std::min(reach, map.height()) / 3};
    placed.start = open_tile_near(scene.world, middle - half_trip);
    placed.goal = open_tile_near(scene.world, middle + half_trip);
}

Scene welcome_scene() {
    Scene scene{generate(Landscape::countryside, 1024, 1024, 1)};
    const std::vector<Point> highways = highways_of(scene.world);
    Random random(1);
    const auto any_of = [&](const std::vector<Point>& places) {
        return places[random.next() % places.size()];
    };
    for (int i = 0; i < 2000; ++i) {
        scene.agents.push_back({.at = centre_of(any_of(highways)),
                                .goal = any_of(scene.world.towns),
                                .roam = Roaming::towns});
    }
    place_markers(scene);
    scene.annotations.hint =
        "Drag a wall across a busy road, and watch the agents find another way. Scroll to zoom.";
    return scene;
}

}  // namespace wayfare
