#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// Where agents have lately walked, and the congestion cost that follows from it.
///
/// A tile's heat rises with each agent and cools in a sweep down the map. Its cost follows the
/// heat by only one small step a sweep, and only past a margin. So the costs of two roads drift
/// together until traffic splits between them, and never swing far enough to turn agents round.
class Traffic {
public:
    explicit Traffic(Rect bounds);

    void enter(Point tile) {
        std::uint16_t& heat = heat_[index_of(tile)];
        heat = static_cast<std::uint16_t>(std::min(heat + heat_per_agent, 0xffff));
    }

    /// From 0 to 1.
    float busyness(Point tile) const;

    /// Sets the share that the busiest tiles cost more. Every cost may have changed afterwards.
    void set_congestion(double share);

    /// `cost` with the tile's congestion.
    Cost congested(Point tile, Cost cost) const {
        if (levels_.empty() || levels_[index_of(tile)] == 0) return cost;
        return raised(cost, levels_[index_of(tile)]);
    }

    /// Does this tick's part of the sweep, and returns the areas whose congestion changed.
    std::vector<Rect> cool(std::int64_t tick);

private:
    static constexpr int heat_per_agent = 16;

    std::size_t index_of(Point tile) const {
        return static_cast<std::size_t>(tile.y) * bounds_.width + tile.x;
    }
    Cost raised(Cost cost, int level) const;
    Rect follow_heat(Rect block);

    Rect bounds_;
    double congestion_ = 0;
    std::vector<std::uint16_t> heat_;
    std::vector<std::uint8_t> levels_;  // Empty while congestion costs nothing.
};

}  // namespace wayfare
