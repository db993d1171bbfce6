#include <fmt/core.h>

#include "engine/formats/disk.hpp"
#include "engine/formats/tiled.hpp"
#include "engine/formats/tiled_palette.hpp"

namespace wayfare {
namespace {

/// The map's tiles in Tiled's coordinates. An infinite map reaches as far as its chunks do.
Rect bounds_of(const Source& source, const TiledMap& tiled) {
    constexpr std::int64_t most_layers = 16;
    constexpr int farthest = 1 << 29;
    Rect painted;
    std::int64_t cells = 0;
    for (const TiledChunk& chunk : tiled.chunks) {
        source.check_map_size(chunk.area.width, chunk.area.height);
        if (!Rect{}.grown(farthest).contains({chunk.area.x, chunk.area.y})) {
            source.fail("a chunk lies past the limit of 8192 x 8192 tiles");
        }
        painted = enclosing(painted, chunk.area);
        cells += chunk.area.area();
    }
    if (cells > most_layers * pathing::Grid::max_side * pathing::Grid::max_side) {
        source.fail("the layers are past the limit of 16 of the largest map's. Merge some");
    }
    if (!tiled.infinite) {
        const Rect bounds{0, 0, tiled.width, tiled.height};
        if (enclosing(bounds, painted) != bounds) source.fail("a layer is larger than the map");
        return bounds;
    }
    source.check_map_size(painted.width, painted.height);
    return painted;
}

/// The tile that decides each cell: the topmost that has a price, or else the topmost that shows.
/// So a bridge opens a river, a flower does not open a wall, and a hidden layer of walls counts.
std::vector<std::uint32_t> deciding_tiles(const Source& source, const TiledMap& tiled, Rect bounds,
                                          const TiledPalette& palette, const OpenOptions& options) {
    std::vector<std::uint32_t> cells;
    for (double done = 0; const TiledChunk& chunk : tiled.chunks) {
        if (options.progress) options.progress(done++ / std::ssize(tiled.chunks));
        const std::vector<std::uint32_t> ids = tile_ids_of(source, chunk);
        cells.resize(bounds.area());  // Not before the first layer has proved the map's size.
        auto id = ids.begin();
        for (int y = chunk.area.y; y < chunk.area.bottom(); ++y) {
            auto cell = cells.begin() + (y - bounds.y) * bounds.width + (chunk.area.x - bounds.x);
            for (int x = 0; x < chunk.area.width; ++x, ++id, ++cell) {
                if (*id == 0) continue;
                if (palette.is_priced(*id) || (chunk.visible && !palette.is_priced(*cell))) {
                    *cell = *id;
                }
            }
        }
    }
    return cells;
}

}  // namespace

TiledTileset open_tileset(const Source& map, const std::string& name) {
    const auto file = map.file.parent_path() / name;
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) {
        map.fail(fmt::format(
            "its tileset {} is missing. Copy it there, or embed it in the map with Tiled",
            in_quotes(name)));
    }
    const std::string bytes = read_file(file);
    const bool is_json = extension_of(file) == ".json" || extension_of(file) == ".tsj";
    return is_json ? parse_tsj({file, bytes}) : parse_tsx({file, bytes});
}

OpenedScene scene_from_tiled(const Source& source, const TiledMap& tiled,
                             const OpenOptions& options) {
    if (tiled.orientation != "orthogonal") {
        source.fail(fmt::format("the map's orientation is {}. Only orthogonal maps can be read",
                                in_quotes(tiled.orientation)));
    }
    if (!tiled.infinite) source.check_map_size(tiled.width, tiled.height);
    if (tiled.chunks.empty()) source.fail("the map has no layer with tiles");
    const Rect bounds = bounds_of(source, tiled);
    TiledPalette palette(source, tiled.tilesets);
    const auto cells = deciding_tiles(source, tiled, bounds, palette, options);

    OpenedScene opened;
    TileMap& map = opened.scene.world.map = TileMap(bounds.width, bounds.height);
    auto cell = cells.begin();
    for (int y = 0; y < bounds.height; ++y) {
        for (int x = 0; x < bounds.width; ++x) map.set({x, y}, palette.tile_for(*cell++));
    }
    opened.scene.world.palette = palette.finish(opened.notes);
    if (bounds.x != 0 || bounds.y != 0) {
        opened.notes.push_back(
            fmt::format("The infinite map's tile {},{} is now 0,0.", bounds.x, bounds.y));
    }
    return opened;
}

}  // namespace wayfare
