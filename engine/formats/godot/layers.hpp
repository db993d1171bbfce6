#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/godot/scene_tree.hpp"
#include "engine/formats/godot/tile_set.hpp"

namespace wayfare::godot {

/// The properties of one layer. A TileMapLayer has them itself, and a TileMap has a set of them
/// for each of its layers.
struct LayerNode {
    const SceneNode& node;
    std::string prefix{};  ///< In a TileMap, such as "layer_0/".

    Value operator[](const char* key) const { return node[prefix + key]; }
    /// Empty for a TileMapLayer, which goes by its node's name.
    std::string name() const;
};

/// The layers that a node has: none, unless it is a TileMapLayer or a TileMap. Throws FileError.
std::vector<LayerNode> layers_of(const SceneNode& node);

/// Reads layers' cells, and adds the tiles that they use to a level.
class CellReader {
public:
    CellReader(Project& project, Textures& textures, Level& level)
        : project_(project), textures_(textures), level_(level) {}

    /// Fills in a layer's cells and counts. Returns its tile set, or null if it has no cells.
    /// Throws FileError.
    const TileSet* read(const LayerNode& from, Layer& layer);

    /// The scene that a tile stands for, if any.
    Value scene_of(std::uint32_t tile) const { return scenes_[tile]; }

    void report(std::vector<std::string>& notes) const;

private:
    const TileSet& tile_set(Value reference);
    std::uint32_t index_of(const TileSet& set, TileId id);

    Project& project_;
    Textures& textures_;
    Level& level_;
    std::map<const Section*, TileSet> sets_;
    std::map<std::pair<const TileSet*, TileId>, std::uint32_t> indexes_;
    std::map<std::tuple<const TileSet*, int, std::string>, std::uint32_t> looks_;
    std::vector<Value> scenes_{Value{}};
    std::int64_t cells_ = 0;
    std::int64_t stale_cells_ = 0;
    std::string first_stale_layer_;
};

}  // namespace wayfare::godot
