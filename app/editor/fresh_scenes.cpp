#include "app/editor/fresh_scenes.hpp"

#include <algorithm>

#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

/// The most open tiles within `area` that join side to side.
std::vector<Point> largest_region(const World& world, Rect area) {
    std::vector<bool> seen(area.area());
    std::vector<Point> largest;
    std::vector<Point> region;
    const auto reach = [&](Point tile) {
        if (!area.contains(tile)) return;
        auto known = seen[(tile.y - area.y) * area.width + tile.x - area.x];
        if (!known && !cost_of(world.map.at(tile), world.palette).is_wall()) region.push_back(tile);
        known = true;
    };
    for_each_tile(area, [&](Point seed) {
        reach(seed);
        for (std::size_t next = 0; next < region.size();) {
            const Point tile = region[next++];
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) reach(tile + step);
        }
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

void place_markers(Scene& scene) {
    Annotations& placed = scene.annotations;
    if (placed.start || placed.goal) return;
    const TileMap& map = scene.world.map;
    const Point middle{map.width() / 2, map.height() / 2};
    // On a large map, a trip right across it would tint everything.
    const int reach = std::min(map.width() * 3 / 8, 90);
    const Point half_trip{reach, -std::min(reach, map.height()) / 3};
    // Both go in one region, since a game's level has many pockets that no route reaches.
    const std::vector<Point> region = largest_region(
        scene.world, intersection(Rect{middle.x, middle.y, 1, 1}.grown(160), map.bounds()));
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
        "Drag a wall across a busy road, and watch the agents find another way. Scroll to zoom.";
    return scene;
}

}  // namespace wayfare
