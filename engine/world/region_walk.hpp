#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// Finds the tiles of an area that join side to side. It looks at each tile once, however many
/// seeds it spreads from.
class RegionWalk {
public:
    explicit RegionWalk(Rect area) : area_(area), seen_(area.area()) {}

    /// Calls `visit` for each new tile that `passes` and joins `seed`, the nearest first.
    template <typename Passes, typename Visit>
    void spread(Point seed, Passes passes, Visit visit) {
        std::vector<Point> front;
        const auto reach = [&](Point tile) {
            if (!area_.contains(tile)) return;
            auto seen =
                seen_[static_cast<std::size_t>(tile.y - area_.y) * area_.width + tile.x - area_.x];
            if (!seen && passes(tile)) front.push_back(tile);
            seen = true;
        };
        reach(seed);
        while (!front.empty()) {
            for (const Point tile : std::exchange(front, {})) {
                visit(tile);
                for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) reach(tile + step);
            }
        }
    }

private:
    Rect area_;
    std::vector<bool> seen_;
};

}  // namespace wayfare
