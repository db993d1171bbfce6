#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "engine/formats/images/image.hpp"
#include "tests/engine/formats/folder.hpp"

// Small Tiled maps, with tiles of 10 x 10 pixels. A layer is drawn with a digit for each tile's id,
// '.' for none, and '/' between rows.
namespace wayfare {

inline std::string property(std::string_view name, std::string_view value) {
    return fmt::format("<properties><property name='{}' value='{}'/></properties>", name, value);
}

inline std::string properties(
    std::initializer_list<std::pair<std::string_view, std::string_view>> listed) {
    std::string text;
    for (const auto& [name, value] : listed) {
        text += fmt::format("<property name='{}' value='{}'/>", name, value);
    }
    return "<properties>" + text + "</properties>";
}

/// A tileset's entry for the tile that a layer draws as `id`.
inline std::string tile_of(int id, std::string_view inside, std::string_view class_name = "") {
    return fmt::format("<tile id='{}' type='{}'>{}</tile>", id - 1, class_name, inside);
}

inline std::string tile_layer(std::string_view name, std::string_view drawn,
                              std::string_view attributes = "", std::string_view inside = "") {
    std::string ids;
    for (const char tile : drawn) {
        if (tile != '/') ids += {tile == '.' ? '0' : tile, ','};
    }
    ids.pop_back();
    return fmt::format(
        "<layer name='{}' width='{}' height='{}' {}>{}<data encoding='csv'>{}</data></layer>", name,
        std::min(drawn.find('/'), drawn.size()), 1 + std::ranges::count(drawn, '/'), attributes,
        inside, ids);
}

inline std::string object_layer(std::string_view name, std::string_view objects) {
    return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, objects);
}

/// `tiles` go in its one tileset.
inline std::string level_of(Point size, std::string_view layers, std::string_view tiles = "",
                            std::string_view attributes = "") {
    return fmt::format(
        "<map width='{}' height='{}' tilewidth='10' tileheight='10' {}>"
        "<tileset firstgid='1' name='art' tilewidth='10' tileheight='10' tilecount='9'>{}</tileset>"
        "{}</map>",
        size.x, size.y, attributes, tiles, layers);
}

/// A world's walls, drawn with '#' and '.'.
inline std::string walls_of(const World& world) {
    std::string drawn;
    for_each_tile(world.map.bounds(), [&](Point tile) {
        if (tile.x == 0 && tile.y > 0) drawn += '/';
        drawn += cost_of(world.map.at(tile), world.palette).is_wall() ? '#' : '.';
    });
    return drawn;
}

}  // namespace wayfare
