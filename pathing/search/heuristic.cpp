#include "pathing/search/heuristic.hpp"

#include <cstddef>

namespace wayfare::pathing::detail {

bool admissible(Heuristic heuristic, Movement movement) {
    if (movement.diagonal_rule() == Diagonals::never) return true;
    if (heuristic == Heuristic::euclidean) return movement.diagonal_length == DiagonalLength::sqrt2;
    return heuristic != Heuristic::manhattan;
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
    const Heuristic used = goals.size() > most_measured ? Heuristic::zero : heuristic_;
    measure_ = DistanceMeasure(grid, used);
    overestimates_ = !admissible(used, grid.movement());
    goal_ = goals.front();
    other_goals_.clear();
    if (used != Heuristic::zero) other_goals_.assign(goals.begin() + 1, goals.end());
}

}  // namespace wayfare::pathing::detail
