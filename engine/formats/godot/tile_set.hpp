#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/godot/cells.hpp"
#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/project.hpp"
#include "engine/formats/godot/textures.hpp"

namespace wayfare::godot {

/// A TileSet: the shape of its cells, and what each of its tiles is.
class TileSet {
public:
    /// `reference` is a node's `tile_set`, and `properties` what it names. Throws FileError if its
    /// cells are neither squares nor diamonds.
    TileSet(Value reference, const Section& properties, Project& project, Textures& textures);

    bool is_isometric() const { return isometric_; }
    /// Whether cell_of() changes coordinates, as it does for the stacked and the stairs layouts.
    bool renumbers_cells() const;
    /// From cells, as Level counts them, to a layer's own pixels.
    const Affine& cells_to_pixels() const { return cells_to_pixels_; }
    /// A cell as Level counts it, from Godot's coordinates for it.
    Point cell_of(Point stored) const;

    /// Nothing, if the set has no such tile. Throws FileError.
    std::optional<UsedTile> tile(TileId id) const;
    /// The scene that a tile stands for, if its source is a collection of scenes.
    Value scene_of(TileId id) const;

private:
    /// Custom data that each tile has.
    struct DataLayer {
        std::string key;  ///< In a tile's properties.
        std::string name;
        std::string usual;  ///< What a tile has where the file says nothing.
    };

    Resource source_of(TileId id) const;
    void read_picture(UsedTile& tile, const Resource& source, const std::string& prefix) const;
    void read_outlines(UsedTile& tile, const Resource& source, const std::string& prefix) const;
    void read_data(UsedTile& tile, const Resource& source, const std::string& prefix) const;

    const Section& properties_;
    Project& project_;
    Textures& textures_;
    bool isometric_;
    int layout_;
    bool offsets_columns_;
    Location size_;
    Affine cells_to_pixels_;
    Affine pixels_to_cells_;
    std::vector<DataLayer> data_layers_;
};

}  // namespace wayfare::godot
