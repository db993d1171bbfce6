#pragma once

#include <functional>
#include <vector>

#include "engine/world/tile_map.hpp"

namespace wayfare {

/// A set of tiles, as blocks that do not overlap.
using Shape = std::vector<Rect>;

enum class Nib { round, square };

/// What a brush `size` tiles wide covers on its way between two tiles. Its tiles join side to
/// side, so a wall drawn with it is closed under every diagonal rule.
Shape stroke_shape(Point from, Point to, Nib nib, int size);

/// The block with these two opposite corners.
Rect block_between(Point a, Point b);

/// The border of a block, `thickness` tiles deep.
Shape border_shape(Rect block, int thickness);

/// The tiles of `block` that are not in `hole`.
Shape shape_outside(Rect block, Rect hole);

/// The tiles of `block` for which something holds.
Shape shape_of(Rect block, const std::function<bool(Point)>& holds);

/// The tiles like the one at `seed` that join it side to side; none if it is off the map.
Shape flood_shape(const TileMap& map, Point seed);

/// Tiles that are all alike.
struct Patch {
    Tile tile;
    OneWay one_way;
    Shape shape;
};

/// What a level holds within `shape`: one patch for each different tile. Shapes are as on level 0.
std::vector<Patch> patches_in(const TileMap& map, const Shape& shape, int level = 0);

}  // namespace wayfare
