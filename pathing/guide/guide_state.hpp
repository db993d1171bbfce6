#pragma once

#include <memory>

#include "pathing/guide/guides.hpp"
#include "pathing/guide/landmarks.hpp"
#include "pathing/guide/portal_graph.hpp"
#include "pathing/guide/tile_graph.hpp"

namespace wayfare::pathing::detail {

using TileLandmarks = Landmarks<TileGraph>;
using PortalLandmarks = Landmarks<PortalGraph>;

/// What Guides keep, in the order that they work on it. Each is null until it is required.
struct GuideState {
    bool needs_sectors = false;
    bool needs_landmarks = false;
    Version made_at = 0;
    std::uint64_t drops = 0;  ///< How often any guide has been freed.
    std::unique_ptr<Sectors> sectors;
    std::unique_ptr<PortalLandmarks> portal_landmarks;  ///< Comes with the sectors.
    std::unique_ptr<TileLandmarks> landmarks;
};

/// Whether a search could use sectors now. `guides` may be null.
inline bool sectors_usable(const Guides* guides) {
    return guides != nullptr && !guides->grid().reset_since(guides->state().made_at) &&
           guides->state().sectors && guides->state().sectors->built();
}

/// Whether a search could use any landmark now. `guides` may be null.
inline bool landmarks_usable(const Guides* guides) {
    return guides != nullptr && !guides->grid().reset_since(guides->state().made_at) &&
           guides->state().landmarks && guides->state().landmarks->usable() != 0;
}

}  // namespace wayfare::pathing::detail
