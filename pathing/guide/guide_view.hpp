#pragma once

/// @file
/// What a debugging overlay can draw of the guides. Each answer is empty while that guide is not
/// kept.

#include <vector>

#include "pathing/guide/guides.hpp"

namespace wayfare::pathing {

/// One landmark of the blocks.
struct LandmarkView {
    Point tile;           ///< Where it stands.
    bool usable = false;  ///< Whether searches can use it now, or it has yet to be redone.
};

/// One sector.
struct SectorView {
    Rect area;                   ///< Its outermost tiles are shared with its neighbours.
    bool awaits_repair = false;  ///< Whether it is behind the grid.
    std::vector<Point> portals;  ///< Where routes may enter and leave it.
};

/// One block.
struct BlockView {
    Rect area;  ///< Its outermost tiles are shared with its neighbours.
    /// Whether searches must sweep its tiles, because it awaits its turn or memory is short.
    bool swept = false;
};

/// The landmarks.
std::vector<LandmarkView> view_landmarks(const Guides& guides);

/// The sectors that hold any tile of `visible`, row by row.
std::vector<SectorView> view_sectors(const Guides& guides, Rect visible);

/// The blocks that hold any tile of `visible`, row by row.
std::vector<BlockView> view_blocks(const Guides& guides, Rect visible);

}  // namespace wayfare::pathing
