#pragma once

#include <optional>
#include <span>

#include "pathing/navigate/agents/obstacles.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare::pathing::detail {

/// A place that agents may wait for.
struct Bottleneck {
    Point place;
    QueueCause cause = QueueCause::crowd;
    int abreast = 1;  ///< How many bodies it takes side by side.
};

/// Finds bottlenecks in the shape of one kind's map, where Obstacles count as walls. Each is named
/// by its middle, so all who come to a gate or a bridge name the same tile, from either side.
class Bottlenecks {
public:
    static constexpr int widest_gap = 8;  ///< In tiles.
    /// A longer gap is named where it is met, and not by its middle.
    static constexpr int longest_gap = 16;

    Bottlenecks(const Grid& grid, const Obstacles& obstacles)
        : grid_(grid), obstacles_(obstacles) {}

    /// The first link, timed door or narrowing along a way.
    std::optional<Bottleneck> first_on(std::span<const Point> way) const;
    /// The gap that the first tile of a way lies in.
    std::optional<Bottleneck> round_start_of(std::span<const Point> way) const;

private:
    /// A line of open tiles from wall to wall.
    struct CrossSection {
        Point first;
        Point across;
        int tiles = 0;

        int width() const { return across.x != 0 && across.y != 0 ? tiles * 3 / 2 : tiles; }
    };

    bool is_open(Point tile) const;
    CrossSection section_along(Point tile, Point across, int most) const;
    CrossSection section_at(Point tile, Point step) const;
    Bottleneck gap_at(const CrossSection& section) const;

    const Grid& grid_;
    const Obstacles& obstacles_;
};

}  // namespace wayfare::pathing::detail
