#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/segment.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// Whether a link leads from one tile to another, and no straight line is as cheap.
bool link_beats_segment(const Grid& grid, Point from, Point to);

/// Cuts a way, which is not empty, between each two neighbours that `is_link`.
template <typename Placed, typename IsLink>
std::vector<std::span<const Placed>> split_between(std::span<const Placed> way, IsLink is_link) {
    std::vector<std::span<const Placed>> stretches;
    std::size_t first = 0;
    for (std::size_t next = 1; next <= way.size(); ++next) {
        if (next < way.size() && !is_link(way[next - 1], way[next])) continue;
        stretches.push_back(way.subspan(first, next - first));
        first = next;
    }
    return stretches;
}

/// Checks and prices lines over a grid, and counts the work that takes.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid) {}

    /// As segment_cost().
    std::optional<Distance> price(Point from, Point to);

    /// As price_polyline(), for one or more places on one level.
    std::optional<double> price(std::span<const Location> points);

    /// Whether a line enters a door with a timetable, which its route may have gone round on
    /// purpose.
    bool meets_timed_door(std::span<const Location> points);

    Work work() const { return meter_.spent(); }

private:
    static constexpr double work_per_segment = 0.4;
    static constexpr double work_per_tile = 0.1;  // Of a segment between centres.
    static constexpr double work_per_crossing = 0.3;

    void cross(std::span<const Location> points);

    const Grid& grid_;
    std::vector<Crossing> crossings_;
    WorkMeter meter_;
};

}  // namespace wayfare::pathing::detail
