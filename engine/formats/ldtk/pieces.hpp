#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/levels/marks.hpp"

namespace wayfare::ldtk {

/// What an entity, or all the tiles of one number on a layer, are marked with, and where they lie.
struct Piece {
    std::string label;                   ///< For a note.
    std::optional<std::int64_t> tile{};  ///< Its number in its tileset; none for an entity.
    /// A tile's enum tags, or an entity's name and tags.
    std::vector<std::string> names{};
    /// From a tile's custom data, or an entity's fields.
    Properties properties{};
    std::vector<Rect> places{};  ///< In the level's pixels.
};

/// The tiles and the entities of one layer.
struct PieceLayer {
    std::string name;
    std::string type;   ///< "Tiles", "AutoLayer", "IntGrid" or "Entities".
    int cell_size = 1;  ///< In pixels.
    bool hidden = false;
    std::vector<Piece> pieces{};
};

/// From the bottom up, without the layers that have none. Throws FileError.
std::vector<PieceLayer> piece_layers_of(const Level& source);

}  // namespace wayfare::ldtk
