#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <array>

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
        std::vector<Mark>& marks = marks_[level_of(tile)];
        if (marks.empty()) marks.resize(bounds_.area());
        std::uint16_t& heat = marks[index_of(tile)].heat;
        heat = static_cast<std::uint16_t>(std::min(heat + heat_per_agent, 0xffff));
    }

    /// Forgets the levels above so many.
    void keep_levels(int levels) {
        std::fill(marks_.begin() + levels, marks_.end(), std::vector<Mark>{});
    }

    /// From 0 to 1.
    float busyness(Point tile) const;

    /// Sets the share that the busiest tiles cost more. Every cost may have changed afterwards.
    void set_congestion(double share);

    /// `cost` with the tile's congestion.
    Cost congested(Point tile, Cost cost) const {
        const int grade = congestion_ > 0 ? mark_at(tile).grade : 0;
        return grade == 0 ? cost : raised(cost, grade);
    }

    /// Does this tick's part of the sweep, and returns the areas whose congestion changed.
    std::vector<Rect> cool(std::int64_t tick);

private:
    static constexpr int heat_per_agent = 16;

    struct Mark {
        std::uint16_t heat = 0;
        std::uint8_t grade = 0;  // Of congestion.
    };

    std::size_t index_of(Point tile) const {
        return static_cast<std::size_t>(tile.y) % pathing::level_pitch * bounds_.width + tile.x;
    }
    Mark mark_at(Point tile) const {
        const std::vector<Mark>& marks = marks_[level_of(tile)];
        return marks.empty() ? Mark{} : marks[index_of(tile)];
    }
    Cost raised(Cost cost, int grade) const;
    Rect cool_block(Rect block);

    Rect bounds_;
    double congestion_ = 0;
    std::array<std::vector<Mark>, pathing::max_levels>
        marks_;  // Empty for a level that nobody has walked.
};

}  // namespace wayfare
