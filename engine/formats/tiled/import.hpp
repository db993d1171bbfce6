#pragma once

#include "engine/formats/tiled/map.hpp"

namespace wayfare::tiled {

/// Throws FileError.
OpenedScene scene_from(const Source& source, Map map, const OpenOptions& options);

}  // namespace wayfare::tiled
