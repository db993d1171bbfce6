#include "engine/world/palette.hpp"

#include <algorithm>

namespace wayfare {

Palette standard_palette() {
    return {
        {"grass", {124, 168, 92}, Cost{2.5}, false, Pattern::grass},
        {"road", {226, 208, 164}, Cost{1}, false, Pattern::road},
        {"forest", {58, 114, 70}, Cost{5}, false, Pattern::trees},
        {"swamp", {92, 112, 88}, Cost{9}, false, Pattern::reeds},
        {"hills", {160, 146, 108}, Cost{7}, false, Pattern::rocks},
        {"water", {70, 126, 180}, Cost{4}, true, Pattern::waves},
        {"wall", {52, 54, 64}, Cost{1}, true, Pattern::bricks},
        {"house", {176, 92, 72}, Cost{1}, true, Pattern::roofs},
    };
}

std::optional<TerrainId> find_air(const Palette& palette) {
    for (std::size_t id = 0; id < palette.size(); ++id) {
        if (palette[id].wall && palette[id].pattern == Pattern::air)
            return static_cast<TerrainId>(id);
    }
    return std::nullopt;
}

std::optional<TerrainId> find_open_ground(const Palette& palette) {
    const auto open = std::ranges::find(palette, false, &Terrain::wall);
    return open != palette.end() ? std::optional(static_cast<TerrainId>(open - palette.begin()))
                                 : std::nullopt;
}

std::optional<TerrainId> find_terrain(const Palette& palette, std::string_view name) {
    for (std::size_t id = 0; id < palette.size(); ++id) {
        if (palette[id].name == name) return static_cast<TerrainId>(id);
    }
    return std::nullopt;
}

}  // namespace wayfare
