#include "engine/world/alignment.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/world/random.hpp"

namespace wayfare {
namespace {

/// Two neighbouring tiles of different terrains. Only such borders tell one place from another.
struct TerrainBorder {
    Point tile;
    Point neighbour;
    TerrainId terrain;
    TerrainId neighbours_terrain;
};

/// Up to `most` of the borders in `before`, picked evenly, with their terrains as `after` has them.
std::vector<TerrainBorder> some_borders(const World& before, const World& after, std::size_t most) {
    std::vector<std::optional<TerrainId>> namesakes;
    for (const Terrain& terrain : before.palette)
        namesakes.push_back(find_terrain(after.palette, terrain.name));
    std::vector<TerrainBorder> borders;
    std::uint64_t seen = 0;
    for_each_tile(before.map.bounds(), [&](Point tile) {
        for (const Point neighbour : {tile + Point{1, 0}, tile + Point{0, 1}}) {
            if (!before.map.bounds().contains(neighbour)) continue;
            const auto one = namesakes[before.map.at(tile).terrain];
            const auto other = namesakes[before.map.at(neighbour).terrain];
            if (!one || !other || one == other) continue;
            const TerrainBorder border{tile, neighbour, *one, *other};
            const std::uint64_t place = scramble(seen) % (seen + 1);
            if (++seen <= most) {
                borders.push_back(border);
            } else if (place < most) {
                borders[place] = border;
            }
        }
    });
    return borders;
}

}  // namespace

Point corner_after_resizing(const World& before, const World& after) {
    constexpr std::int64_t most_comparisons = 20'000'000;
    constexpr std::int64_t fewest_borders = 64;
    const Rect bounds = after.map.bounds();
    const Point lost{before.map.width() - bounds.width, before.map.height() - bounds.height};
    if (lost == Point{}) return {};
    const Rect corners = enclosing(Rect{0, 0, 1, 1}, {lost.x, lost.y, 1, 1});
    const auto borders = some_borders(
        before, after,
        std::clamp<std::int64_t>(most_comparisons / corners.area(), fewest_borders, 4000));

    // A border that is still there speaks for a corner, and one that is gone against it.
    const auto fit_of = [&](Point corner) {
        int fit = 0;
        for (const TerrainBorder& border : borders) {
            const Point tile = border.tile - corner;
            const Point neighbour = border.neighbour - corner;
            if (!bounds.contains(tile) || !bounds.contains(neighbour)) continue;
            const bool is_there = after.map.at(tile).terrain == border.terrain &&
                                  after.map.at(neighbour).terrain == border.neighbours_terrain;
            fit += is_there ? 1 : -1;
        }
        return fit;
    };
    Point best;
    int best_fit = std::max(fit_of(best), 0);
    const auto consider = [&](Point corner) {
        const int fit = fit_of(corner);
        if (fit > best_fit) best = corner;
        best_fit = std::max(best_fit, fit);
    };
    if (corners.area() * fewest_borders <= most_comparisons) {
        for_each_tile(corners, consider);
    } else {
        // Too many to try: only those that keep the old map at an edge, or in the middle.
        for_each_tile({0, 0, 3, 3}, [&](Point half) {
            consider({lost.x * half.x / 2, lost.y * half.y / 2});
        });
    }
    return best;
}

}  // namespace wayfare
