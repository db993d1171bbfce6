#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/pages.hpp"

namespace wayfare::pathing::detail {

/// Where agents have lately walked, and the tolls that follow from it. The `share` of the calls
/// here is how much more the busiest tiles cost. Any of a list of grids may be null.
///
/// A tile's heat rises with each agent and cools in a sweep down the map. Its toll follows the heat
/// by only one small grade a sweep, and only past a margin. So the costs of two roads drift
/// together until traffic splits between them, and never swing far enough to turn agents round.
class Traffic {
public:
    static constexpr int sweep_ticks = 240;

    explicit Traffic(Rect bounds) : bounds_(bounds) {}

    void enter(Point tile) {
        PagedArray<Mark>& marks = marks_[level_of(tile)];
        if (marks.empty()) marks = PagedArray<Mark>(bounds_.area());
        std::uint16_t& heat = marks.touch(index_of(tile)).heat;
        heat = static_cast<std::uint16_t>(std::min(heat + heat_per_agent, 0xffff));
    }

    /// From 0 to 1.
    float busyness(Point tile) const;

    /// Does one tick's part of the sweep.
    void cool(std::int64_t tick, double share, std::span<Grid* const> grids);
    /// Brings every toll into line with a new share.
    void set_share(double share, std::span<Grid* const> grids);
    void lay_on(Grid& grid, double share) const;

    /// Returns whether what it has loaded is sound.
    bool archive(Archive& io);

private:
    static constexpr int heat_per_agent = 16;

    struct Mark {
        std::uint16_t heat;
        std::uint16_t grade;  // Of its toll.
    };

    std::size_t index_of(Point tile) const { return number_in(bounds_, flattened(tile)); }
    Mark& touch(Point tile) { return marks_[level_of(tile)].touch(index_of(tile)); }
    const Mark& mark_at(Point tile) const { return marks_[level_of(tile)][index_of(tile)]; }
    std::int64_t block_count() const;
    template <typename Visit>
    void for_each_block(std::int64_t first, std::int64_t end, Visit visit) const;
    void cool_block(Rect block, double share, std::span<Grid* const> grids);
    void lay_block(Rect block, std::span<const Point> tiles, double share, Grid& grid) const;
    std::vector<Point> graded_in(Rect block) const;

    Rect bounds_;
    std::array<PagedArray<Mark>, max_levels> marks_;  // Empty for a level that nobody has walked.
};

}  // namespace wayfare::pathing::detail
