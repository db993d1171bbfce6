#pragma once

#include <functional>
#include <vector>

#include "engine/formats/godot/layout.hpp"
#include "engine/formats/godot/rules.hpp"
#include "engine/formats/levels/wall_rules.hpp"

namespace wayfare::godot {

/// The tiles that wall rules block, wholly or in one direction.
class Walls {
public:
    /// Both must outlive it.
    Walls(const Layout& layout, const Rules& rules);

    /// Throws FileError.
    void add(const WallRule& rule);

    bool at(Point tile) const { return walls_[layout_.index_of(tile)]; }
    /// The way in which one-way collision lets a body through a tile.
    OneWay arrow_at(Point tile) const {
        return arrows_.empty() ? OneWay::none : arrows_[layout_.index_of(tile)];
    }

private:
    void add_marked_cells(const WallRule& rule);
    void add_empty_cells(const WallRule& rule);
    void add_shapes(const WallRule& rule, const Layer& layer);
    void block(const Shape& shape, Point by, Effect effect, const Affine& place);

    const Layout& layout_;
    const Rules& rules_;
    std::vector<bool> walls_;
    std::vector<OneWay> arrows_;
};

/// Calls `visit` for each tile that a navigation region covers. Throws FileError.
void for_each_tile_in(const Region& region, const Layout& layout,
                      const std::function<void(Point)>& visit);

}  // namespace wayfare::godot
