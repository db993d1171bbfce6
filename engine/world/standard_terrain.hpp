#pragma once

#include "engine/world/palette.hpp"

/// The places of the terrains in standard_palette().
namespace wayfare::standard {

inline constexpr TerrainId grass = 0;
inline constexpr TerrainId road = 1;
inline constexpr TerrainId forest = 2;
inline constexpr TerrainId swamp = 3;
inline constexpr TerrainId hills = 4;
inline constexpr TerrainId water = 5;
inline constexpr TerrainId wall = 6;
inline constexpr TerrainId house = 7;

}  // namespace wayfare::standard
