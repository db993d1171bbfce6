#include <fmt/core.h>

#include "engine/formats/images/image_map.hpp"
#include "engine/formats/pattern_names.hpp"
#include "engine/formats/tiled.hpp"

namespace wayfare {
namespace {

std::vector<TiledExport::Property> properties_of(Tile tile, const Palette& palette) {
    const Terrain& terrain = palette[tile.terrain];
    const Cost cost = tile.has_own_cost() ? tile.own_cost : terrain.cost;
    return {{"colour", "string", colour_text(terrain.colour)},
            {"cost", "float", fmt::format("{}", cost.value())},
            {"pattern", "string", std::string(pathing::name_of(terrain.pattern))},
            {"terrain", "string", terrain.name},
            {"wall", "bool", terrain.wall ? "true" : "false"}};
}

Image tileset_image(const std::vector<Tile>& tiles, const Palette& palette) {
    constexpr int side = TiledExport::tile_side;
    constexpr int columns = TiledExport::columns;
    Image image{columns * side, (static_cast<int>(tiles.size()) + columns - 1) / columns * side};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::size_t id = y / side * columns + x / side;
            const bool used = id < tiles.size();
            const Colour colour = used ? colour_of(tiles[id], palette) : Colour{};
            image.rgba.insert(image.rgba.end(), {colour.red, colour.green, colour.blue,
                                                 static_cast<std::uint8_t>(used ? 255 : 0)});
        }
    }
    return image;
}

}  // namespace

TiledExport export_to_tiled(const World& world, std::string image_name) {
    TiledExport tiled{world.map.width(), world.map.height()};
    std::vector<Tile> tiles;
    std::map<std::pair<TerrainId, int>, std::string> ids;
    const auto id_of = [&](Tile tile) -> const std::string& {
        std::string& id = ids[{tile.terrain, tile.own_cost.hundredths()}];
        if (id.empty()) {
            tiles.push_back(tile);
            id = std::to_string(tiles.size());
        }
        return id;
    };
    // The palette comes first and whole, so that reading the file gives it back in order.
    for (std::size_t id = 0; id < world.palette.size(); ++id) id_of({static_cast<TerrainId>(id)});
    for (int y = 0; y < tiled.height; ++y) {
        tiled.ids += '\n';
        for (int x = 0; x < tiled.width; ++x) (tiled.ids += id_of(world.map.at({x, y}))) += ',';
    }
    tiled.ids.back() = '\n';

    for (const Tile tile : tiles) tiled.tiles.push_back(properties_of(tile, world.palette));
    tiled.image_name = std::move(image_name);
    tiled.image = tileset_image(tiles, world.palette);
    return tiled;
}

}  // namespace wayfare
