#include "pathing/navigate/plan/gain.hpp"

#include <algorithm>

#include "pathing/search/heuristic.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

/// As seen from above.
Point nearest_in(Rect area, Point tile) {
    tile = on_level(tile, level_of(area));
    return {std::clamp(tile.x, area.x, area.right() - 1),
            std::clamp(tile.y, area.y, area.bottom() - 1)};
}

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

bool could_gain(const Grid& grid, const Agents& agents, AgentIndex index,
                std::span<const Change> changes, bool dearer_too) {
    if (changes.empty()) return false;
    const Agent& agent = agents[index];
    const Walker& walker = agents.walker(index);
    const RouteEstimate& estimate = agent.estimate;
    const Distance to_go =
        estimate.paid_on_arrival + estimate.rise - walker.paid - walker.leg.left();
    const Point from = walker.leg.to.tile();
    const DistanceMeasure measure(grid, Heuristic::octile);
    const double links_share = std::min(1.0, static_cast<double>(grid.tiles().hops.least_rate()) /
                                                 static_cast<double>(cheapest_step(grid)));

    return std::ranges::any_of(changes, [&](const Change& change) {
        if (!change.cheaper && !dearer_too) return false;
        // A gap also lets diagonals pass beside it.
        const Rect area = change.area.grown(1);
        const auto gains_for = [&](Point goal) {
            const Distance by_way_of = measure.between(from, nearest_in(area, from)) +
                                       measure.between(goal, nearest_in(area, goal));
            const auto least =
                static_cast<double>(std::max(by_way_of, measure.between(from, goal)));
            return least * links_share < static_cast<double>(to_go - estimate.tolerance);
        };
        const bool gains =
            gains_for(walker.target) ||
            (agent.order.has_other_goals() &&
             (gains_for(agent.order.goal) || std::ranges::any_of(agent.order.places, gains_for)));
        return gains && may_reach(grid, from, area);
    });
}

}  // namespace wayfare::pathing::detail
