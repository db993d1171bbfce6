#include "engine/formats/levels/off_floor.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "engine/world/differences.hpp"
#include "engine/world/footing.hpp"
#include "engine/world/region_walk.hpp"

namespace wayfare {
namespace {

/// A larger level is taken to be all floor, since reading it would hold up the window.
constexpr std::int64_t most_tiles_to_survey = 2048 * 2048;

/// Open tiles that join.
struct OpenRegion {
    Point seed;
    std::int64_t tiles = 0;
    std::int64_t painted = 0;  ///< The tiles that have a picture.
    std::int64_t objects = 0;
    std::int64_t sides_at_edge = 0;
    std::int64_t sides_at_wall = 0;

    bool is_bare() const { return 2 * painted < tiles; }
    /// A corridor may run off the map too, but then it is nearly all bounded by walls.
    bool lies_round_the_walls() const { return 3 * sides_at_edge > sides_at_wall; }
};

std::size_t cell_of(const GameLevel& level, Point tile) {
    return static_cast<std::size_t>(tile.y) * level.unedited.map.width() + tile.x;
}

std::uint32_t look_of(const GameLevel& level, Point tile) {
    return level.looks.empty() ? 0 : level.looks[cell_of(level, tile)];
}

std::vector<OpenRegion> open_regions_of(const GameLevel& level) {
    const World& world = level.unedited;
    const Rect map = world.map.bounds();
    std::vector<bool> has_object(map.area());
    for (const LevelObject& object : level.objects) has_object[cell_of(level, object.tile)] = true;

    std::vector<OpenRegion> regions;
    const auto is_open = [&](Point tile) { return is_ground(world, tile); };
    RegionWalk walk(map);
    for_each_tile(map, [&](Point seed) {
        OpenRegion region{seed};
        walk.spread(seed, is_open, [&](Point tile) {
            ++region.tiles;
            region.painted += look_of(level, tile) != 0 ? 1 : 0;
            region.objects += has_object[cell_of(level, tile)] ? 1 : 0;
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
                if (!is_open(tile + step))
                    ++(map.contains(tile + step) ? region.sides_at_wall : region.sides_at_edge);
            }
        });
        if (region.tiles > 0) regions.push_back(region);
    });
    return regions;
}

/// Takes the regions of the floor out of all those of a level.
void keep_off_floor(std::vector<OpenRegion>& regions) {
    const auto most = [&](auto measure) {
        std::int64_t found = 0;
        for (const OpenRegion& region : regions) found = std::max(found, measure(region));
        return found;
    };
    const auto largest = [&](auto holds) {
        return most([&](const OpenRegion& region) { return holds(region) ? region.tiles : 0; });
    };
    // One stray object, such as a camera, does not make a floor.
    const std::int64_t most_objects = most([](const OpenRegion& region) { return region.objects; });
    const auto is_lived_in = [&](const OpenRegion& region) {
        return region.objects > 0 && 4 * region.objects >= most_objects;
    };
    const bool has_art = !std::ranges::all_of(regions, &OpenRegion::is_bare);
    const auto is_void = [&](const OpenRegion& region) { return has_art && region.is_bare(); };
    const auto looks_outside = [&](const OpenRegion& region) {
        return !is_lived_in(region) && (is_void(region) || region.lies_round_the_walls());
    };

    // A town's streets lie round walls as well, so there must be an inside of some size.
    const std::int64_t inside =
        largest([&](const OpenRegion& region) { return !looks_outside(region); });
    const std::int64_t lived_in = largest(is_lived_in);
    const auto is_outside = [&](const OpenRegion& region) {
        return looks_outside(region) &&
               region.tiles <= std::max(25 * lived_in, (is_void(region) ? 25 : 5) * inside);
    };
    const std::int64_t floor =
        largest([&](const OpenRegion& region) { return !is_outside(region); });
    std::erase_if(regions, [&](const OpenRegion& region) {
        return !is_outside(region) && (is_lived_in(region) || 10 * region.tiles >= floor);
    });
}

/// For each tile, row by row.
std::vector<bool> survey_off_floor(const GameLevel& level) {
    const Rect map = level.unedited.map.bounds();
    std::vector<bool> is_off(map.area());
    if (map.area() > most_tiles_to_survey) return is_off;
    std::vector<OpenRegion> regions = open_regions_of(level);
    keep_off_floor(regions);
    RegionWalk walk(map);
    for (const OpenRegion& region : regions) {
        walk.spread(
            region.seed, [&](Point tile) { return is_ground(level.unedited, tile); },
            [&](Point tile) { is_off[cell_of(level, tile)] = true; });
    }
    return is_off;
}

}  // namespace

Shape tiles_off_floor(const GameLevel& level, const World& world) {
    const Rect map = level.unedited.map.bounds();
    if (map != world.map.bounds() || map.area() > most_tiles_to_survey) return {};
    const std::vector<bool> is_off = survey_off_floor(level);
    const Differences edits(level.unedited, world);
    return shape_of(
        map, [&](Point tile) { return is_off[cell_of(level, tile)] && !edits.repainted(tile); });
}

std::optional<Point> typical_floor(const GameLevel& level) {
    const Rect map = level.unedited.map.bounds();
    const std::vector<bool> is_off = survey_off_floor(level);
    const auto step = static_cast<int>(map.area() / most_tiles_to_survey) + 1;
    std::map<std::uint32_t, std::int64_t> counts;
    std::optional<Point> typical;
    // A tile beside a wall may have the wall's shadow, or its top, so it counts for little.
    std::pair<bool, std::int64_t> best{false, 0};
    for_each_tile({0, 0, map.width / step, map.height / step}, [&](Point sample) {
        const Point tile{sample.x * step, sample.y * step};
        if (!is_ground(level.unedited, tile) || is_off[cell_of(level, tile)]) return;
        bool is_clear = true;
        for_each_tile(Rect{tile.x, tile.y, 1, 1}.grown(1),
                      [&](Point beside) { is_clear &= is_ground(level.unedited, beside); });
        const std::pair merit(is_clear, ++counts[look_of(level, tile)]);
        if (merit <= best) return;
        best = merit;
        typical = tile;
    });
    return typical;
}

}  // namespace wayfare
