#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/segment.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// Checks and prices lines over a grid, and counts the work that takes.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid) {}

    /// As segment_cost().
    std::optional<Distance> price(Point from, Point to);

    /// As price_polyline(), for one or more places on the map.
    std::optional<double> price(std::span<const Location> points);

    Work work() const { return 1 + effort_ / effort_per_work; }

private:
    // Effort is counted in tiles crossed by a segment between centres.
    static constexpr int effort_per_work = 10;
    static constexpr int effort_per_segment = 4;
    static constexpr int effort_per_crossing = 3;

    const Grid& grid_;
    std::vector<Crossing> crossings_;
    std::int64_t effort_ = 0;
};

}  // namespace wayfare::pathing::detail
