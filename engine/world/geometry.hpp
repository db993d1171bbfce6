#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/levels.hpp"
#include "pathing/grid/passages.hpp"
#include "pathing/grid/point.hpp"

namespace wayfare {

using pathing::Cost;
using pathing::Extent;
using pathing::for_each_tile;
using pathing::level_of;
using pathing::Location;
using pathing::on_level;
using pathing::OneWay;
using pathing::Place;
using pathing::Point;
using pathing::Rect;

/// How far above and below a level a row can be and still count to it.
inline constexpr int first_row_in_reach = -pathing::level_pitch / 4;
inline constexpr int last_row_in_reach = pathing::level_pitch * 3 / 4 - 1;

/// The step that each OneWay points along.
inline constexpr std::array<Point, 5> arrow_steps{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// A tile as "3,4", or above level 0 as "3,4,1".
inline std::string spell(Place place) {
    return std::to_string(place.x) + "," + std::to_string(place.y) +
           (place.level != 0 ? "," + std::to_string(place.level) : "");
}
inline std::string spell(Point tile) {
    return spell(pathing::place_of(tile));
}

/// Where a map's tiles run, to finish a sentence.
inline std::string spell(Extent map) {
    return "from 0,0 to " + spell(Place{map.width - 1, map.height - 1}) +
           (map.levels > 1 ? ", on levels 0 to " + std::to_string(map.levels - 1) : "");
}

/// The nearest tile of `area`.
inline Point clamped(Point tile, Rect area) {
    return {std::clamp(tile.x, area.x, area.right() - 1),
            std::clamp(tile.y, area.y, area.bottom() - 1)};
}

}  // namespace wayfare
