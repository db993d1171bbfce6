#pragma once

#include <cstdint>

#include "engine/formats/tiled/layout.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare::tiled {

/// Works out which cells a map's objects and its tiles' collision shapes cover. A few bytes can
/// describe a shape as large as the map, so the work is limited as sizes are.
class Outlines {
public:
    explicit Outlines(const Layout& layout) : layout_(layout) {}

    /// The cells under an object of `layer`. For a tile object, those under its whole picture.
    Shape cells_under(const Object& object, const Layer& layer);
    /// The same, but for a tile object with collision shapes, the cells under those.
    Shape cells_blocked_by(const Object& object, const Layer& layer);
    /// The cells of `clip` under a tile's collision shapes, given the place of its `picture`.
    Shape cells_blocked_by(const UsedTile& tile, const Affine& picture, Rect clip);

    /// Counts work, in about the time of one cell. Throws FileError past the limit.
    void spend(std::int64_t work);

    /// How many lines ran, at least in part, along the edges between cells and so covered none.
    int lines_between_cells() const { return lines_between_cells_; }

private:
    Shape cells_of(const Object& object, const Affine& place, Rect clip);

    const Layout& layout_;
    std::int64_t work_ = 0;
    int lines_between_cells_ = 0;
};

}  // namespace wayfare::tiled
