#pragma once

#include <cstdint>
#include <vector>

#include "engine/formats/godot/layout.hpp"
#include "engine/formats/godot/rules.hpp"
#include "engine/formats/levels/cost_reader.hpp"
#include "engine/formats/levels/sheets.hpp"
#include "engine/world/world.hpp"

namespace wayfare::godot {

/// A level before its wall rules: the terrain and the cost of each tile.
struct Ground {
    World world;
    /// These have an entry for each tile, row by row.
    std::vector<bool> painted;
    std::vector<std::uint32_t> looks;
    bool has_walls = false;  ///< Whether any cost makes a wall.
};

/// In each cell, the topmost tile with a cost decides, or else the topmost that shows. While there
/// is room, each such tile gets a terrain, so that a script can price it by name. Throws FileError.
Ground lay_ground(const Layout& layout, const Rules& rules, const Sheets& sheets,
                  CostReader& costs);

}  // namespace wayfare::godot
