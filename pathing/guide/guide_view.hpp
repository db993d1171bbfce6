#pragma once

/// @file
/// Views of the guides, for a debugging overlay to draw. A function returns an empty list if its
/// guide is not in use.

#include <vector>

#include "pathing/guide/guides.hpp"

namespace wayfare::pathing {

/// One landmark of the blocks.
struct LandmarkView {
    Point tile;           ///< Where it stands.
    bool usable = false;  ///< Whether searches can use it now. If not, it is waiting to be rebuilt.
};

/// One sector.
struct SectorView {
    Rect area;                   ///< Its outermost tiles are shared with its neighbours.
    bool awaits_repair = false;  ///< Whether it is out of date after an edit.
    std::vector<Point> portals;  ///< Where routes may enter and leave it.
};

/// One block.
struct BlockView {
    Rect area;  ///< Its outermost tiles are shared with its neighbours.
    /// Whether searches must scan its tiles, because it is not built yet or memory is short.
    bool swept = false;
};

/// The landmarks.
std::vector<LandmarkView> view_landmarks(const Guides& guides);

/// The sectors that hold any tile of `visible`, row by row.
std::vector<SectorView> view_sectors(const Guides& guides, Rect visible);

/// The blocks that hold any tile of `visible`, row by row.
std::vector<BlockView> view_blocks(const Guides& guides, Rect visible);

}  // namespace wayfare::pathing
