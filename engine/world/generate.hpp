#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/world/world.hpp"
#include "pathing/schedule/names.hpp"

namespace wayfare {

enum class Landscape { countryside, city, maze, rooms, open };

/// A world in the standard palette. The same arguments give the same world on every machine.
World generate(Landscape landscape, int width, int height, std::uint64_t seed);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::Landscape> {
    static constexpr auto all =
        std::to_array<std::string_view>({"countryside", "city", "maze", "rooms", "open"});
};
