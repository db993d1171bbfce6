#pragma once

#include "engine/world/palette.hpp"
#include "pathing/schedule/names.hpp"

template <>
struct wayfare::pathing::Names<wayfare::Pattern> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"plain", "grass", "road", "trees", "reeds", "rocks", "waves", "bricks", "roofs", "air"});
};
