#include "engine/gfx/terrain/buildings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "engine/world/random.hpp"

namespace wayfare {
namespace {

constexpr Ink building_shade{0x0a1420, 0.3};
constexpr Point north{0, -1};
constexpr Point east{1, 0};
constexpr Point south{0, 1};
constexpr Point west{-1, 0};
constexpr std::array compass{north, east, south, west};

bool is_raised(Surface surface) {
    return surface.wall && surface.rank == 0 && surface.pattern != Pattern::air;
}

void paint_bricks(Canvas& canvas, const Scenery& scenery, Point tile) {
    if (scenery.tile_size() < 10) return;
    const Rect pixels = scenery.pixels_of(tile);
    const int joint = scenery.pixels_in(0.04F);
    const auto stone = [&](Point number, int left, int right) {
        const int top = pixels.height * (number.y & 1) / 2;
        const int bottom = pixels.height * ((number.y & 1) + 1) / 2;
        const auto shade =
            static_cast<std::uint32_t>(scramble(std::int64_t{number.y} * 8192 + number.x) % 16);
        canvas.fill({pixels.x + left, pixels.y + top, right - left, bottom - top - joint},
                    lighter(scenery.at(tile).colour, 14 + shade));
    };
    stone({tile.x, 2 * tile.y}, 0, pixels.width - joint);
    stone({tile.x, 2 * tile.y + 1}, 0, pixels.width / 2 - joint);
    stone({tile.x + 1, 2 * tile.y + 1}, pixels.width / 2, pixels.width);
}

/// One hipped roof over all the like tiles that touch. Its height at any place is the distance to
/// the nearest tile outside, by rows or columns, and it slopes towards that tile.
class Roof {
public:
    Roof(const Scenery& scenery, Point tile)
        : scenery_(scenery), tile_(tile), surface_(scenery.at(tile)) {
        // Only the nearest ring of tiles with any outside can be nearest to a place in this one.
        for (int ring = 1; ring <= highest && count_ == 0; ++ring) {
            for_each_tile(Rect{0, 0, 1, 1}.grown(ring), [&](Point step) {
                if (!covers(step)) outside_[count_++] = step;
            });
        }
    }

    void paint(Canvas& canvas) const {
        const Rect pixels = scenery_.pixels_of(tile_);
        const Rect seen = intersection(pixels, canvas.clip());
        if (seen.empty()) return;
        const std::optional<Rect> house = small_house();
        const std::uint64_t lot =
            house ? scramble(std::int64_t{tile_.y + house->y} * 8192 + tile_.x + house->x) : 0;
        constexpr std::array<Ink, 4> tints{
            {{}, {0xd9a05a, 0.35}, {0x5a3038, 0.3}, {0x6f7482, 0.45}}};
        const Rgb colour = mix(surface_.colour, tints[lot % 4].rgb, tints[lot % 4].opacity);

        // Ridges run only along a tile's middles and diagonals, so each eighth has one slope.
        std::array<Point, 8> slopes;
        std::array<Rgb, 8> colours{};
        for (int eighth = 0; eighth < 8; ++eighth) {
            Spot sample = (eighth & 4) != 0 ? Spot{0.35F, 0.15F} : Spot{0.15F, 0.35F};
            sample = {(eighth & 1) != 0 ? sample.x : -sample.x,
                      (eighth & 2) != 0 ? sample.y : -sample.y};
            const Point slope = slopes[eighth] = slope_at(sample);
            colours[eighth] = slope == north  ? lighter(colour, 40)
                              : slope == west ? lighter(colour, 16)
                                              : darker(colour, slope == south  ? 34
                                                               : slope == east ? 62
                                                                               : 0);
        }
        const bool has_courses = scenery_.tile_size() >= 16;
        const int line = scenery_.pixels_in(0.03F);
        for (int y = seen.y - pixels.y; y < seen.bottom() - pixels.y; ++y) {
            Rgb* const row = canvas.row(pixels.y + y) + pixels.x;
            const int down = 2 * y + 1 - pixels.height;
            for (int x = seen.x - pixels.x; x < seen.right() - pixels.x; ++x) {
                const int across = 2 * x + 1 - pixels.width;
                const bool sideways =
                    std::abs(across) * pixels.height > std::abs(down) * pixels.width;
                const int eighth = (across > 0 ? 1 : 0) + (down > 0 ? 2 : 0) + (sideways ? 4 : 0);
                const bool on_course =
                    has_courses && (slopes[eighth].x != 0 ? 4 * x % pixels.width
                                                          : 4 * y % pixels.height) < 4 * line;
                row[x] = on_course ? darker(colours[eighth], 26) : colours[eighth];
            }
        }
        if (house && house->area() > 1 && has_courses &&
            Point{-house->x, -house->y} == Point{house->width / 2, (house->height - 1) / 2})
            paint_chimney(canvas, pixels);
    }

private:
    static constexpr int highest = 4;  // In tiles. A wider building is flat in the middle.

    bool covers(Point step) const { return scenery_.at(tile_ + step) == surface_; }

    Point slope_at(Spot place) const {
        Point slope;
        float least = highest + 1;
        for (const Point step : std::span(outside_).first(count_)) {
            const Spot away = Spot(step.x, step.y) - place;
            const float distance = std::max(std::abs(away.x), std::abs(away.y));
            if (distance >= least) continue;
            least = distance;
            slope = std::abs(away.x) > std::abs(away.y) ? (away.x > 0 ? east : west)
                                                        : (away.y > 0 ? south : north);
        }
        return slope;
    }

    /// The building's tiles from this one, if it is a small block that stands alone.
    std::optional<Rect> small_house() const {
        const auto run = [&](Point way) {
            int length = 0;
            while (length < highest && covers({way.x * (length + 1), way.y * (length + 1)}))
                ++length;
            return length;
        };
        const Rect house{-run(west), -run(north), run(west) + run(east) + 1,
                         run(north) + run(south) + 1};
        bool alone = std::max(house.width, house.height) <= highest;
        for_each_tile(alone ? house.grown(1) : Rect{},
                      [&](Point step) { alone &= covers(step) == house.contains(step); });
        return alone ? std::optional(house) : std::nullopt;
    }

    void paint_chimney(Canvas& canvas, Rect pixels) const {
        const int side = scenery_.pixels_in(0.28F);
        const Rect stack{pixels.x + side, pixels.y + side, side, side};
        canvas.fill({stack.x + side / 3, stack.y + side / 3, side, side}, building_shade);
        canvas.fill(stack, mix(surface_.colour, 0xc4c4bc, 200));
        canvas.fill(stack.grown(-side / 4), darker(surface_.colour, 200));
    }

    const Scenery& scenery_;
    Point tile_;
    Surface surface_;
    std::array<Point, 8 * highest> outside_;
    std::size_t count_ = 0;
};

/// Marks the sides on which a wall ends. Masonry shows its face to the south.
void paint_wall_edges(Canvas& canvas, const Scenery& scenery, Point tile) {
    const Surface surface = scenery.at(tile);
    const Rect pixels = scenery.pixels_of(tile);
    for (const Point side : {north, west, east, south}) {
        const Surface beside = scenery.at(tile + side);
        if (surface.pattern == Pattern::roofs
                ? beside == surface
                : is_raised(beside) && beside.pattern != Pattern::roofs)
            continue;
        if (surface.pattern == Pattern::bricks && side == south) {
            canvas.fill(strip_along(pixels, side, scenery.pixels_in(0.3F)), {0, 0.45});
        } else if (surface.pattern == Pattern::bricks && side != east) {
            canvas.fill(strip_along(pixels, side, scenery.pixels_in(0.12F)),
                        {colours::white, 0.22});
        }
        canvas.fill(strip_along(pixels, side, scenery.pixels_in(0.04F)),
                    {0, scenery.tile_size() < 10 ? 0.25 : 0.55});
    }
}

/// Planks across a bridge, and a rail wherever it has air beside it but not at its ends.
void paint_deck(Canvas& canvas, const Scenery& scenery, Point tile) {
    const auto run = [&](Point way) {
        int length = 0;
        while (length < Scenery::reach &&
               scenery.at(tile + Point{way.x * (length + 1), way.y * (length + 1)}).pattern !=
                   Pattern::air)
            ++length;
        return length;
    };
    const int along_row = run(east) + run(west);
    const int along_column = run(north) + run(south);
    if (std::min(along_row, along_column) >= Scenery::reach) return;
    const Rect pixels = scenery.pixels_of(tile);
    const bool runs_east = along_row >= along_column;
    for (int plank = 0; plank < 3 && scenery.tile_size() >= 12; ++plank) {
        const Point off =
            runs_east ? Point{pixels.width * plank / 3, 0} : Point{0, pixels.height * plank / 3};
        canvas.fill(strip_along({pixels.x + off.x, pixels.y + off.y, pixels.width, pixels.height},
                                runs_east ? west : north, scenery.pixels_in(0.03F)),
                    {0x6b4a2f, 0.3});
    }
    for (const Point side : compass) {
        if (run(side) > 0 || runs_east != (side.x == 0)) continue;
        canvas.fill(strip_along(pixels, side, scenery.pixels_in(0.16F)), 0x6b4a2f);
        canvas.fill(strip_along(pixels, side, scenery.pixels_in(0.08F)), 0x94704c);
    }
}

}  // namespace

Rect strip_along(Rect block, Point side, int depth) {
    if (side.x != 0)
        return {side.x > 0 ? block.right() - depth : block.x, block.y, depth, block.height};
    return {block.x, side.y > 0 ? block.bottom() - depth : block.y, block.width, depth};
}

void paint_shadow_below(Canvas& canvas, const Scenery& scenery) {
    const Point off{scenery.pixels_in(0.35F), scenery.pixels_in(0.55F)};
    for_each_tile(scenery.tiles(), [&](Point tile) {
        const Rect pixels = scenery.pixels_of(tile);
        if (scenery.at(tile).pattern != Pattern::air)
            canvas.fill({pixels.x + off.x, pixels.y + off.y, pixels.width, pixels.height},
                        {building_shade.rgb, 0.38});
    });
}

void paint_wall_shadows(Canvas& canvas, const Scenery& scenery) {
    const int depth = scenery.pixels_in(0.2F);
    for_each_tile(scenery.tiles(), [&](Point tile) {
        if (is_raised(scenery.at(tile)) || scenery.at(tile).pattern == Pattern::air) return;
        const auto [x, y, width, height] = scenery.pixels_of(tile);
        if (is_raised(scenery.at(tile + north + west)))
            canvas.fill({x, y, depth, depth}, building_shade);
        if (is_raised(scenery.at(tile + north)))
            canvas.fill({x + depth, y, width - depth, depth}, building_shade);
        if (is_raised(scenery.at(tile + west)))
            canvas.fill({x, y + depth, depth, height - depth}, building_shade);
    });
}

void paint_buildings(Canvas& canvas, const Scenery& scenery) {
    for_each_tile(scenery.tiles(), [&](Point tile) {
        const Surface surface = scenery.at(tile);
        // No tree beside a wall may hang over it.
        if (is_raised(surface) &&
            (surface.pattern == Pattern::bricks || surface.pattern == Pattern::plain))
            canvas.fill(scenery.pixels_of(tile), surface.colour);
        if (surface.pattern == Pattern::bricks) paint_bricks(canvas, scenery, tile);
        if (surface.pattern == Pattern::roofs) Roof(scenery, tile).paint(canvas);
        if (surface.pattern == Pattern::road && scenery.is_upstairs())
            paint_deck(canvas, scenery, tile);
        if (surface.pattern == Pattern::plain && scenery.tile_size() >= 20) {
            for (const Point side : {north, west})
                canvas.fill(strip_along(scenery.pixels_of(tile), side, 1), {0, 0.1});
        }
        if (is_raised(surface)) paint_wall_edges(canvas, scenery, tile);
    });
}

}  // namespace wayfare
