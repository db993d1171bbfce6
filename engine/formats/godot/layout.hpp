#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "engine/formats/godot/level.hpp"
#include "engine/formats/source.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare::godot {

/// Where a level lies on Wayfare's grid, whose first tile is from 0,0 to 1,1.
///
/// Each layer may have its own cell size and its own place. One of them gives the grid, and the
/// others are laid on that. Its functions throw FileError past the limit on work.
class Layout {
public:
    /// Both must outlive it. Throws FileError.
    Layout(const Source& source, const Level& level);

    const Level& level() const { return level_; }
    /// In the cells of the layer that gives the grid.
    Rect bounds() const { return bounds_; }
    /// Whether those cells are counted otherwise than in Godot.
    bool renumbers_cells() const { return renumbers_cells_; }
    /// The bounds, from 0,0.
    Rect grid() const { return {0, 0, bounds_.width, bounds_.height}; }
    std::size_t index_of(Point tile) const { return std::int64_t{tile.y} * bounds_.width + tile.x; }
    /// From the scene's pixels.
    const Affine& to_grid() const { return to_grid_; }
    Point tile_at(Location pixel) const;

    /// Calls `visit(tile, used)` for each tile of the grid that one of a layer's cells lies on.
    void for_each_cell(const Layer& layer,
                       const std::function<void(Point, std::uint32_t)>& visit) const;
    /// Calls `visit` for the tiles of a shape that are on the grid, once it is moved `by`.
    void for_each_tile_of(const Shape& shape, Point by,
                          const std::function<void(Point)>& visit) const;
    /// The tiles within `clip` that an outline takes, once `place` has put it on the grid.
    Shape tiles_of(const Outline& outline, const Affine& place, Rect clip) const;

    /// A few bytes can describe a shape as large as the map, so the work is limited as sizes are.
    void spend(std::int64_t work) const;

private:
    const Source& source_;
    const Level& level_;
    Rect bounds_;
    Affine to_grid_;
    bool renumbers_cells_ = false;
    mutable std::int64_t work_ = 0;
};

/// Whether a layer's cells are the grid's tiles, only moved. `place` takes them to the grid.
bool is_only_moved(const Affine& place);

}  // namespace wayfare::godot
