#include "app/editor/fresh_scenes.hpp"

#include <algorithm>

#include "app/platform/platform.hpp"
#include "engine/formats/levels/off_floor.hpp"
#include "engine/world/footing.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"
#include "engine/world/region_walk.hpp"

namespace wayfare {
namespace {

/// The most open tiles within `area` that join side to side, and are not `left_out`.
std::vector<Point> largest_region(const World& world, Rect area, const Shape& left_out) {
    RegionWalk walk(area);
    std::vector<Point> largest;
    std::vector<Point> region;
    const auto is_open = [&](Point tile) { return is_ground(world, tile); };
    for (const Rect block : left_out)
        for_each_tile(block, [&](Point seed) { walk.spread(seed, is_open, [](Point) {}); });
    for_each_tile(area, [&](Point seed) {
        walk.spread(seed, is_open, [&](Point tile) { region.push_back(tile); });
        if (region.size() > largest.size()) largest.swap(region);
        region.clear();
    });
    return largest;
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

void place_markers(Scene& scene, const GameLevel* level) {
    Annotations& placed = scene.annotations;
    if (placed.start || placed.goal) return;
    const TileMap& map = scene.world.map;
    const Point middle{map.width() / 2, map.height() / 2};
    // On a large map, a trip right across it would tint everything.
    const int reach = std::min(map.width() * 3 / 8, 90);
    const Point half_trip{reach, -std::min(reach, map.height()) / 3};
    // Both go in one region, since a game's level has many pockets that no route reaches.
    const std::vector<Point> region = largest_region(
        scene.world, intersection(Rect{middle.x, middle.y, 1, 1}.grown(160), map.bounds()),
        level != nullptr ? tiles_off_floor(*level, scene.world) : Shape{});
    if (region.empty()) return;
    const auto nearest = [&](Point wanted) {
        return std::ranges::min(region, {}, [&](Point tile) {
            const Point off = tile - wanted;
            return off.x * off.x + off.y * off.y;
        });
    };
    placed.start = nearest(middle - half_trip);
    placed.goal = nearest(middle + half_trip);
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
        "Drag a wall across a busy road, and watch the agents find another way. ";
    scene.annotations.hint +=
        platform::page() != nullptr ? "Scroll or pinch to zoom." : "Scroll to zoom.";
    return scene;
}

}  // namespace wayfare
