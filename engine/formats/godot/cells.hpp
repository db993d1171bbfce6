#pragma once

#include <compare>
#include <vector>

#include "engine/formats/godot/text_file.hpp"
#include "engine/world/geometry.hpp"

namespace wayfare::godot {

/// How a layer names a tile of its tile set.
struct TileId {
    int source = 0;
    int atlas_x = 0;
    int atlas_y = 0;
    int alternative = 0;  ///< With the cell's own flips in its high bits.

    friend auto operator<=>(const TileId&, const TileId&) = default;
};

struct StoredCell {
    Point at;  ///< In Godot's coordinates.
    TileId tile;
};

/// The cells in a TileMapLayer's `tile_map_data`, or in the `tile_data` of a TileMap's layer.
/// Throws FileError.
std::vector<StoredCell> cells_in(Value data);

}  // namespace wayfare::godot
