#include "engine/gfx/terrain/terrain_layer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "engine/gfx/frame_clock.hpp"
#include "engine/gfx/terrain/buildings.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

constexpr double textured_zoom = 5;
/// A stretched picture is redrawn in so many parts.
constexpr int bands = 12;

/// Along one axis: the pixels of an old picture that a run of a new one's pixels show.
struct Sources {
    int first = 0;  ///< Where the run starts.
    std::vector<int> pixels;
};

Sources sources_along(int length, int origin, int old_origin, double scale) {
    Sources sources;
    for (int pixel = 0; pixel < length; ++pixel) {
        const double old = old_origin + (pixel + 0.5 - origin) * scale;
        if (old < 0) sources.first = pixel + 1;
        if (old >= 0 && old < length) sources.pixels.push_back(static_cast<int>(old));
    }
    return sources;
}

/// The two tiles, along one axis, that a pixel is the mean of. With one, thin roads would break up.
struct Samples {
    int first;
    int second;

    friend bool operator==(Samples, Samples) = default;
};

Samples samples_at(int pixel, double zoom, int tiles) {
    const auto tile_at = [&](double share) {
        return std::clamp(static_cast<int>((pixel + share) / zoom), 0, tiles - 1);
    };
    return {tile_at(0.25), tile_at(0.75)};
}

/// A tile's colour with a little grain, so that wide fields do not look flat.
Rgb grained_colour(const World& world, Point tile) {
    const Tile value = world.map.at(tile);
    if (value.has_own_cost()) return tile_colour(world, tile);
    const Terrain& terrain = world.palette[value.terrain];
    const std::uint32_t grain = terrain.pattern == Pattern::trees   ? 31
                                : terrain.pattern == Pattern::plain ? 0
                                                                    : 7;
    std::uint32_t noise = (tile.x * 0x9e3779b1U) ^ (tile.y * 0x85ebca6bU);
    noise = (noise ^ noise >> 15) * 0x2c1b3c6dU;
    return darker(to_rgb(terrain.colour), noise >> 24 & grain);
}

}  // namespace

void TerrainLayer::show(const LevelLook& look) {
    if (std::exchange(look_, look) != look) camera_.zoom = 0;
}

void TerrainLayer::invalidate(Rect tiles) {
    // Beyond a few, one larger block is less work than many that overlap.
    constexpr std::size_t most_stale = 16;
    tiles = on_level(tiles, 0);
    if (stale_.size() == most_stale) {
        for (const Rect other : stale_) tiles = enclosing(tiles, other);
        stale_.clear();
    }
    stale_.push_back(tiles);
}

void TerrainLayer::draw(Canvas& canvas, const Camera& camera, const World& world, double most_ms) {
    const FrameClock clock;
    const Camera before = camera_;
    camera_ = camera;
    camera_.viewport = {0, 0, camera.viewport.width, camera.viewport.height};
    if (camera_.viewport != before.viewport) {
        picture_ = spare_ = Canvas(camera_.viewport.width, camera_.viewport.height);
    }
    // Dragging a terrain's colour would otherwise leave art for every shade on the way.
    if (camera_.zoom != before.zoom || std::ranges::count(stale_, world.map.bounds()) > 0) {
        ground_ = {};
        growth_ = {};
    }
    const auto [nearer, farther] = std::minmax(camera_.zoom, before.zoom, std::greater());
    if (camera_.viewport != before.viewport || nearer > 2 * farther ||
        camera_.level != before.level) {
        redraw(picture_.bounds(), world);
        rough_bands_ = 0;
    } else {
        follow_camera(before, world);
        // A tile's look depends on its neighbours, and a pixel may hold several tiles.
        const int reach = (camera_.zoom >= textured_zoom ? Scenery::reach : 0) +
                          (camera_.level + 1 < world.map.levels() ? widest_bridge : 0);
        for (const Rect tiles : stale_)
            redraw(camera_.pixels_of(tiles.grown(reach)).grown(1), world);
    }
    stale_.clear();
    for (bool has_time = true; rough_bands_ > 0 && has_time; --rough_bands_) {
        const int height = picture_.height() / bands + 1;
        next_band_ = (next_band_ + 1) % bands;
        redraw({0, next_band_ * height, picture_.width(), height}, world);
        has_time = clock.busy_ms() < most_ms;
    }
    canvas.copy(picture_, picture_.bounds(), {camera.viewport.x, camera.viewport.y});
}

/// Shifts and stretches the picture to fit the camera, and draws what that uncovers.
void TerrainLayer::follow_camera(const Camera& before, const World& world) {
    if (camera_.origin() == before.origin() && camera_.zoom == before.zoom) return;
    const Rect all = picture_.bounds();
    const double scale = before.zoom / camera_.zoom;
    const Sources columns = sources_along(all.width, camera_.origin().x, before.origin().x, scale);
    const Sources rows = sources_along(all.height, camera_.origin().y, before.origin().y, scale);
    const Rect kept{columns.first, rows.first, static_cast<int>(columns.pixels.size()),
                    static_cast<int>(rows.pixels.size())};
    for (int y = 0; y < kept.height; ++y) {
        const Rgb* const source = picture_.row(rows.pixels[y]);
        Rgb* out = spare_.row(kept.y + y) + kept.x;
        for (const int x : columns.pixels) *out++ = source[x];
    }
    std::swap(picture_, spare_);
    if (scale != 1 || rough_bands_ > 0) rough_bands_ = bands;
    redraw({0, 0, all.width, kept.y}, world);
    redraw({0, kept.bottom(), all.width, all.height - kept.bottom()}, world);
    redraw({0, kept.y, kept.x, kept.height}, world);
    redraw({kept.right(), kept.y, all.width - kept.right(), kept.height}, world);
}

void TerrainLayer::redraw(Rect pixels, const World& world) {
    picture_.set_clip(pixels);
    picture_.fill(pixels, colours::backdrop);
    pixels = intersection(picture_.clip(), camera_.pixels_of(world.map.bounds()));
    if (pixels.empty()) return;
    picture_.set_clip(pixels);
    if (look_.art != nullptr) {
        look_.art->paint(picture_, camera_);
        draw_over_art(pixels, world);
    } else if (camera_.zoom >= textured_zoom) {
        draw_close(pixels, world, 0);
    } else {
        draw_far(pixels, world);
    }

    for (int level = 1; level <= camera_.level; ++level) {
        if (level == camera_.level) picture_.fill(pixels, {colours::backdrop, 0.55});
        draw_upper_level(pixels, world, level);
    }
    const int above = camera_.level + 1;
    if (above == world.map.levels() || world.map.blank(above)) return;
    if (camera_.zoom >= textured_zoom) return draw_close(pixels, world, above);
    tint(pixels, world.map, above, [&](Point tile) {
        return shows_from(world, tile, camera_.level)
                   ? Ink(darker(tile_colour(world, tile), 40), 0.88)
                   : Ink{};
    });
}

void TerrainLayer::draw_upper_level(Rect pixels, const World& world, int level) {
    if (const auto blank = world.map.blank(level);
        blank && world.palette[*blank].pattern == Pattern::air)
        return;
    if (camera_.zoom >= textured_zoom) return draw_close(pixels, world, level);
    tint(pixels, world.map, level, [&](Point tile) {
        return world.palette[world.map.at(tile).terrain].pattern == Pattern::air
                   ? Ink{}
                   : Ink(grained_colour(world, tile));
    });
}

void TerrainLayer::draw_over_art(Rect pixels, const World& world) {
    const ArtEdits edits(look_, world, camera_);
    edits.lay_floors(picture_);
    tint(pixels, world.map, 0, [&](Point place) { return edits.ink_at(place); });
    edits.mark_edges(picture_);
}

template <typename InkAt>
void TerrainLayer::tint(Rect pixels, const TileMap& map, int level, InkAt ink_at) {
    const Point origin = camera_.origin();
    const auto tile_at = [&](int pixel, int tiles) {
        return std::clamp(static_cast<int>((pixel + 0.5) / camera_.zoom), 0, tiles - 1);
    };
    std::vector<int> columns;
    for (int x = pixels.x; x < pixels.right(); ++x) {
        columns.push_back(tile_at(x - origin.x, map.width()));
    }
    std::vector<Ink> inks(columns.size());
    bool inked = false;
    for (int y = pixels.y, known_row = -1; y < pixels.bottom(); ++y) {
        if (const int row = tile_at(y - origin.y, map.height());
            std::exchange(known_row, row) != row) {
            inked = false;
            for (std::size_t i = 0; i < columns.size(); ++i) {
                inks[i] = i > 0 && columns[i] == columns[i - 1]
                              ? inks[i - 1]
                              : ink_at(Place{columns[i], row, level});
                inked |= inks[i].opacity > 0;
            }
        }
        Rgb* const out = picture_.row(y) + pixels.x;
        for (std::size_t i = 0; inked && i < inks.size(); ++i) {
            out[i] = mix(out[i], inks[i].rgb, inks[i].opacity);
        }
    }
}

void TerrainLayer::draw_close(Rect pixels, const World& world, int level) {
    const Scenery scenery(world, camera_, pixels, level, level > camera_.level);
    if (level > 0) paint_shadow_below(picture_, scenery);
    ground_.paint(picture_, scenery);
    paint_wall_shadows(picture_, scenery);
    growth_.paint(picture_, scenery);
    paint_buildings(picture_, scenery);
}

void TerrainLayer::draw_far(Rect pixels, const World& world) {
    const Point origin = camera_.origin();
    std::vector<Samples> columns;
    for (int x = pixels.x; x < pixels.right(); ++x) {
        columns.push_back(samples_at(x - origin.x, camera_.zoom, world.map.width()));
    }
    Samples rows_above{-1, -1};
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        const Samples rows = samples_at(y - origin.y, camera_.zoom, world.map.height());
        Rgb* const out = picture_.row(y) + pixels.x;
        if (std::exchange(rows_above, rows) == rows) {
            std::copy_n(picture_.row(y - 1) + pixels.x, pixels.width, out);
            continue;
        }
        int known_column = -1;
        Rgb known = 0;
        const auto colour_in = [&](int column) {
            if (std::exchange(known_column, column) == column) return known;
            known = grained_colour(world, {column, rows.first});
            if (rows.second == rows.first) return known;
            return known = mean(known, grained_colour(world, {column, rows.second}));
        };
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const Rgb left = colour_in(columns[i].first);
            out[i] = mean(left, colour_in(columns[i].second));
        }
    }
}

}  // namespace wayfare
