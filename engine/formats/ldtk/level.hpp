#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/formats/levels/game_level.hpp"
#include "engine/formats/levels/node.hpp"
#include "engine/formats/levels/sheets.hpp"

namespace wayfare::ldtk {

/// One value of an IntGrid layer.
struct Value {
    std::string name;  ///< Its number, if it was given no name.
    Colour colour;
    bool named = false;
    std::string group{};  ///< The name of the group that it is in, if any.
};

struct IntGrid {
    std::string name;
    int cell_size = 1;  ///< In pixels, like the offset.
    Point offset;
    Point size;
    std::map<int, Value> values;  ///< Those that it uses.
    std::vector<int> cells;       ///< 0 where it is empty.

    /// The value at a pixel of the level.
    int at(Location pixel) const;
};

/// A level, and the project that defines its layers and tilesets.
struct Level {
    Node project;
    Node level;

    /// From the bottom up. LDtk lists them from the top.
    std::vector<Node> layers() const;
    /// The entry of one of the project's lists, such as "tilesets", that has this `uid`.
    Node definition(const char* list, Node uid) const;
    IntGrid int_grid(Node layer) const;
};

/// The size of a layer's cells, in pixels.
int cell_size_of(Node layer);
Point offset_of(Node layer);
/// What an entity covers, in its layer's pixels.
Box box_of_entity(Node entity);

/// Reads a level, and fills in the rest of `level`. Throws FileError.
OpenedScene scene_from(const Level& source, const OpenOptions& options, NamedFiles& files,
                       const std::shared_ptr<GameLevel>& level);

/// Fills in the art, the looks and the objects of a level whose tiles are `tile_size` pixels wide.
void add_art(const Level& source, int tile_size, Sheets& sheets, GameLevel& level);

}  // namespace wayfare::ldtk
