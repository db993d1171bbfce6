#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/segment.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// Checks and prices lines over a grid, and counts the work that takes.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid) {}

    /// As segment_cost().
    std::optional<Distance> price(Point from, Point to);

    /// As price_polyline(), for one or more places on the map.
    std::optional<double> price(std::span<const Location> points);

    Work work() const { return meter_.spent(); }

private:
    static constexpr double work_per_segment = 0.4;
    static constexpr double work_per_tile = 0.1;  // Of a segment between centres.
    static constexpr double work_per_crossing = 0.3;

    const Grid& grid_;
    std::vector<Crossing> crossings_;
    WorkMeter meter_;
};

}  // namespace wayfare::pathing::detail
