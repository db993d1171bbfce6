#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/tiled/text_patch.hpp"

// Writes the ids of a layer's tiles in the encoding that the layer has. layer_data.hpp reads them.
namespace wayfare::tiled {

/// `compression` is Tiled's name for it, or empty for none.
std::string ids_as_base64(const std::vector<std::uint32_t>& ids, std::string_view compression);

/// Changes those of the numbers in `listed`, which has commas between them, that differ from `ids`.
void patch_listed_ids(TextPatch& patch, std::string_view listed,
                      const std::vector<std::uint32_t>& ids);

}  // namespace wayfare::tiled
