// Whether edits could have opened a better way for an agent.

#include <algorithm>

#include "pathing/navigate/plan/planner.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

/// False only if no tile of `area` can be reached from `from`.
bool may_reach(const Grid& grid, Point from, Rect area) {
    constexpr int most_looked_at = 1024;
    if (area.area() > most_looked_at) return true;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            if (grid.connected(from, {x, y})) return true;
        }
    }
    return false;
}

}  // namespace

/// A better way must pass the tiles that changed, so it costs at least the distance there and on to
/// a goal, at the cheapest cost on the map or the rate of its fastest link.
void Planner::seek_gain(AgentIndex index, std::span<const Change> changes, bool dearer_too) {
    if (changes.empty()) return;
    const Grid& grid = agents_.grid_of(index);
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const RouteEstimate& estimate = agent.estimate;
    const Distance to_go = estimate.to_go(walker) - walker.leg.left();
    const Point from = walker.tile();
    const DistanceMeasure measure(grid, Heuristic::octile);
    const double links_share = share_left_by_links(grid);

    // The least that lies between two blocks, as seen from above.
    const auto gap = [&](Rect one, Rect other) {
        other = on_level(other, level_of(one));
        const Point start = nearest_in(one, {other.x, other.y});
        return measure.between(start, nearest_in(other, start));
    };
    const Rect here{from.x, from.y, 1, 1};
    const Point target = walker.target;
    const Goal& goal = agent.trip.goal;

    const auto could_gain = [&](const Change& change) {
        // A gap also lets diagonals pass beside it.
        const Rect area = change.area.grown(1);
        const auto gains_for = [&](Rect end) {
            if (end.empty()) return false;
            const Distance least = std::max(gap(here, area) + gap(area, end), gap(here, end));
            return static_cast<double>(least) * links_share <
                   static_cast<double>(to_go - estimate.tolerance);
        };
        bool gains = (change.cheaper || dearer_too) && gains_for({target.x, target.y, 1, 1});
        for (std::size_t part = 0; agent.trip.has_wide_aim() && part < goal.parts().size();
             ++part) {
            const Rect bounds = goal.bounds_of(grid, part);
            // Any edit there may have added tiles to the goal, wherever the edit itself lies.
            if (goal.depends_on(grid) && !intersection(area, bounds).empty()) return true;
            gains = gains || ((change.cheaper || dearer_too) && gains_for(bounds));
        }
        return gains && may_reach(grid, from, area);
    };
    if (std::ranges::any_of(changes, could_gain)) reconsider(index, PlanReason::shortcut);
}

}  // namespace wayfare::pathing::detail
