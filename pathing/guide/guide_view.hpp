#pragma once

#include <vector>

#include "pathing/guide/guides.hpp"

/// What overlays draw of the guides. Each answer is empty while that guide is not kept.
namespace wayfare::pathing::detail {

struct LandmarkView {
    Point tile;
    bool usable = false;  ///< Whether searches can use it now, or it awaits building or repair.
};

struct SectorView {
    /// Its outermost tiles are shared with its neighbours, and the portals stand on them.
    Rect area;
    bool awaits_repair = false;
    std::vector<Point> portals;
};

std::vector<LandmarkView> view_landmarks(const Guides& guides);

/// The sectors that hold any tile of `visible`, row by row.
std::vector<SectorView> view_sectors(const Guides& guides, Rect visible);

}  // namespace wayfare::pathing::detail
