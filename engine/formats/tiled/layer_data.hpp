#pragma once

#include <cstdint>
#include <vector>

#include "engine/formats/levels/node.hpp"

namespace wayfare::tiled {

/// The ids in the `data` of a layer or of one of its chunks, which must fill `area`.
std::vector<std::uint32_t> ids_in(Node layer, Node data, Rect area);

}  // namespace wayfare::tiled
