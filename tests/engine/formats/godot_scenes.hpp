#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/engine/formats/folder.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

// Small Godot scenes, with cells of 16 x 16 pixels. A layer is drawn with a digit for each tile's
// column in the atlas, '.' for none, and '/' between rows.
namespace wayfare::tscn {

inline constexpr std::string_view whole_cell = "PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)";

/// Gives a tile a collision polygon.
inline std::string solid(int tile, std::string_view points = whole_cell, int physics_layer = 0) {
    return fmt::format("{}:0/0/physics_layer_{}/polygon_0/points = {}\n", tile, physics_layer,
                       points);
}

/// The atlas "atlas" with the tiles 0 to 4, and the tile set "set".
inline std::string tile_set(
    std::string_view of_tiles = "", std::string_view of_set = "",
    std::string_view heading = R"([sub_resource type="TileSet" id="set"])") {
    return fmt::format(R"([sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
1:0/0 = 0
2:0/0 = 0
3:0/0 = 0
4:0/0 = 0
{}
{}
sources/0 = SubResource("atlas")
{}
)",
                       of_tiles, heading, of_set);
}

inline std::string node(std::string_view name, std::string_view type, std::string_view parent = ".",
                        std::string_view properties = "") {
    return fmt::format("[node name=\"{}\" type=\"{}\" parent=\"{}\"]\n{}\n", name, type, parent,
                       properties);
}

inline std::string instance(std::string_view name, std::string_view id,
                            std::string_view properties = "") {
    return fmt::format("[node name=\"{}\" parent=\".\" instance=ExtResource(\"{}\")]\n{}\n", name,
                       id, properties);
}

inline std::string external(std::string_view id, std::string_view path,
                            std::string_view more = "") {
    return fmt::format("[ext_resource path=\"{}\" id=\"{}\" {}]\n", path, id, more);
}

/// A `tile_map_data` line. The drawing starts at the cell `corner`.
inline std::string cells(std::string_view drawn, Point corner = {}, int alternative = 0,
                         int source = 0) {
    std::string bytes = "0, 0";
    Point at = corner;
    for (const char tile : drawn) {
        if (tile != '.' && tile != '/') {
            for (const int part : {at.x, at.y, source, tile - '0', 0, alternative}) {
                bytes += fmt::format(", {}, {}", part & 255, part >> 8 & 255);
            }
        }
        at = tile == '/' ? Point{corner.x, at.y + 1} : at + Point{1, 0};
    }
    return fmt::format("tile_map_data = PackedByteArray({})\n", bytes);
}

/// A TileMapLayer. Its `properties` may replace its tile set or its cells.
inline std::string layer(std::string_view name, std::string_view drawn,
                         std::string_view properties = "", std::string_view parent = ".") {
    return node(name, "TileMapLayer", parent,
                fmt::format("tile_set = SubResource(\"set\")\n{}{}", cells(drawn), properties));
}

inline std::string scene(std::string_view resources, std::string_view nodes,
                         std::string_view root = R"(name="Level" type="Node2D")") {
    return fmt::format("[gd_scene format=4]\n\n{}\n[node {}]\n\n{}", resources, root, nodes);
}

/// A test whose folder is a Godot project.
class InProject : public InFolder {
protected:
    InProject() { write("project.godot", "config_version=5\n"); }

    OpenedScene read(const std::string& text, const OpenOptions& options = {}) const {
        return open_scene(write("level.tscn", text), options);
    }

    std::string walls(const std::string& text, std::vector<std::string> rules = {}) const {
        return walls_of(read(text, {.walls = std::move(rules)}).scene.world);
    }

    std::string refusal(const std::string& text) const { return refusal_of("level.tscn", text); }
};

}  // namespace wayfare::tscn
