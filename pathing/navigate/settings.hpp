#pragma once

#include <cstddef>

#include "pathing/guide/guides.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// How a Navigator plans. The rules of movement and the width of a body belong to each grid.
struct NavigatorSettings {
    SearchOptions search{.algorithm = Algorithm::automatic};  ///< How routes are searched for.
    Smoothing smoothing = Smoothing::none;                    ///< How they are shaped.
    GuideOptions guides{};                                    ///< Limits on each kind's guides.
    /// The memory for each kind's flow fields, in bytes. One field is always allowed, and one more
    /// while a crowd switches from one field to another.
    std::size_t field_memory = std::size_t{128} << 20;

    /// Whether agents take up room, so that they queue and give way. They then walk from tile to
    /// tile, with no smoothing.
    bool solid = false;

    /// Compares every setting.
    friend bool operator==(const NavigatorSettings&, const NavigatorSettings&) = default;
};

}  // namespace wayfare::pathing
