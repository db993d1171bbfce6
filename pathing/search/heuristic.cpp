#include "pathing/search/heuristic.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

#include "pathing/grid/tiles.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

bool admissible(Heuristic heuristic, Movement movement) {
    if (movement.diagonal_rule() == Diagonals::never) return true;
    if (heuristic == Heuristic::euclidean) return movement.diagonal_length == DiagonalLength::sqrt2;
    return heuristic != Heuristic::manhattan;
}

double share_left_by_links(const Grid& grid) {
    return std::min(1.0, static_cast<double>(grid.tiles().hops.least_rate()) /
                             static_cast<double>(cheapest_step(grid)));
}

DistanceMeasure::DistanceMeasure(const Grid& grid, Heuristic heuristic) {
    const StepPrices prices = grid.tiles().prices();
    const int cheapest = grid.cheapest().hundredths();
    const Distance straight = prices.over_even_ground(0, cheapest);
    const Distance diagonal = prices.over_even_ground(4, cheapest);
    const Distance knight = prices.over_even_ground(8, cheapest);
    switch (heuristic) {
        case Heuristic::octile:
        case Heuristic::landmarks:
            per_longer_ = straight;
            per_shorter_ = diagonal - straight;
            if (grid.movement().neighbours == Neighbours::sixteen) {
                plain_ = false;
                per_shorter_ = knight - 2 * straight;
                steep_per_longer_ = knight - diagonal;
                steep_per_shorter_ = 2 * diagonal - knight;
            }
            break;
        case Heuristic::manhattan:
            per_longer_ = per_shorter_ = straight;
            break;
        case Heuristic::chebyshev:
            per_longer_ = straight;
            break;
        case Heuristic::euclidean:
            // The units of steps are rounded down by less than this, so it never overestimates.
            plain_ = false;
            per_straight_line_ = static_cast<double>(straight) * (1 - 3e-7);
            break;
        case Heuristic::zero:
            break;
    }
}

void DistanceEstimate::aim(const Grid& grid, Point /*from*/, std::span<const Point> goals) {
    // With more goals than this, measuring to each takes longer than the tiles that it saves.
    constexpr std::size_t most_measured = 64;
    measure_ = DistanceMeasure(grid, heuristic_);
    overestimates_ = !admissible(heuristic_, grid.movement());
    goal_ = far_corner_ = flattened(goals.front());
    beacons_.clear();
    cap_ = std::numeric_limits<Distance>::max();
    is_plain_ = true;
    if (heuristic_ == Heuristic::zero) return;
    is_plain_ = goals.size() == 1;
    for (const Point goal : goals.subspan(1)) {
        if (goals.size() <= most_measured) {
            beacons_.push_back({goal, 0});
            continue;
        }
        const auto [x, y] = flattened(goal);
        goal_ = {std::min(goal_.x, x), std::min(goal_.y, y)};
        far_corner_ = {std::max(far_corner_.x, x), std::max(far_corner_.y, y)};
    }
    allow_for_shortcuts(grid.tiles().hops);
}

// The first few rounds of Dijkstra's search, backwards from the goals over the shortcuts.
void DistanceEstimate::allow_for_shortcuts(const Hops& hops) {
    constexpr int most_beacons = 8;
    struct Shortcut {
        const Hop* hop;
        Distance rest;
    };
    std::vector<Shortcut> shortcuts;
    for (const Hop& hop : hops.all()) {
        if (hop.cost < measure_.between(hop.from, hop.to))
            shortcuts.push_back({&hop, hop.cost + (*this)(hop.to, 0)});
    }
    for (int taken = 0; !shortcuts.empty(); ++taken) {
        is_plain_ = false;
        const auto best = std::ranges::min_element(shortcuts, {}, &Shortcut::rest);
        const Beacon beacon{best->hop->from, best->rest};
        if (taken == most_beacons) {
            cap_ = beacon.rest;
            return;
        }
        beacons_.push_back(beacon);
        shortcuts.erase(best);
        for (auto& [hop, rest] : shortcuts)
            rest = std::min(rest, hop->cost + measure_.between(hop->to, beacon.tile) + beacon.rest);
    }
}

}  // namespace wayfare::pathing::detail
