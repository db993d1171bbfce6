#pragma once

#include "engine/world/world.hpp"

namespace wayfare {

/// Where tile 0,0 of `after` lay in `before`, for a level that was resized. A level's file does not
/// say at which sides rows and columns came or went, so the two are slid over each other until
/// their terrains fit best. Without a clear fit it is 0,0.
Point corner_after_resizing(const World& before, const World& after);

}  // namespace wayfare
