#include "engine/gfx/terrain_layer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfare {
namespace {

constexpr double textured_zoom = 9;
constexpr std::size_t most_art = 4096;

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

Rgb mean(Rgb a, Rgb b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f);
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

void TerrainLayer::invalidate(Rect tiles) {
    // Beyond a few, one larger block is less work than many that overlap.
    constexpr std::size_t most_stale = 16;
    if (stale_.size() == most_stale) {
        for (const Rect other : stale_) tiles = enclosing(tiles, other);
        stale_.clear();
    }
    stale_.push_back(tiles);
}

void TerrainLayer::draw(Canvas& canvas, const Camera& camera, const World& world) {
    const Camera before = camera_;
    camera_ = camera;
    camera_.viewport = {0, 0, camera.viewport.width, camera.viewport.height};
    if (camera_.viewport != before.viewport) {
        picture_ = spare_ = Canvas(camera_.viewport.width, camera_.viewport.height);
    }
    if (camera_.zoom != before.zoom || art_.size() > most_art) art_.clear();
    if (camera_.viewport != before.viewport || camera_.zoom != before.zoom) {
        redraw(picture_.bounds(), world);
    } else {
        scroll(camera_.origin() - before.origin(), world);
        // A tile's look depends on its neighbours, and a pixel may hold several tiles.
        for (const Rect tiles : stale_) redraw(camera_.pixels_of(tiles.grown(1)).grown(1), world);
    }
    stale_.clear();
    canvas.copy(picture_, picture_.bounds(), {camera.viewport.x, camera.viewport.y});
}

void TerrainLayer::scroll(Point by, const World& world) {
    if (by == Point{}) return;
    const Rect all = picture_.bounds();
    spare_.set_clip(all);
    spare_.copy(picture_, all, by);
    std::swap(picture_, spare_);
    const Rect kept = intersection(all, {by.x, by.y, all.width, all.height});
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
    if (camera_.zoom >= textured_zoom) {
        draw_close(pixels, world);
    } else {
        draw_far(pixels, world);
    }
}

void TerrainLayer::draw_close(Rect pixels, const World& world) {
    const int size = static_cast<int>(std::ceil(camera_.zoom));
    const Rect tiles = intersection(camera_.tiles_in(pixels), world.map.bounds());
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right(); ++x) {
            const auto [art, is_new] = art_.try_emplace(look_of(world, {x, y}));
            if (is_new) art->second = draw_tile(art->first, size);
            const Rect place = camera_.pixels_of({x, y, 1, 1});
            picture_.copy(art->second, {0, 0, place.width, place.height}, {place.x, place.y});
        }
    }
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
