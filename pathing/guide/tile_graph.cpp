#include "pathing/guide/tile_graph.hpp"

#include <algorithm>
#include <utility>

namespace wayfare::pathing::detail {

// The unit is the finest that can count usual ground from corner to corner, and some
// thousands of tiles in any case. Round numbers keep the
// steps between round costs exact, so that equally good routes tie and A* need follow only one.
bool TileGraph::rescale(Cost usual) {
    const Distance long_trip = std::max(3000, 3 * (grid_.width() + grid_.height()) / 4);
    const Distance needed =
        long_trip * usual.hundredths() * StepPrices::straight(1, 1) / LandmarkTable::far;
    Distance unit = 1;
    for (const Distance coarser : {50, 100, 1000, 10'000}) {
        if (unit < needed) unit = coarser;
    }
    const auto rate = [unit](Distance per_hundredth) {
        return ((per_hundredth << 32) + unit - 1) / unit;
    };
    straight_rate_ = rate(StepPrices::straight(1, 0));
    diagonal_rates_[static_cast<int>(DiagonalLength::sqrt2)] = rate(StepPrices().diagonal(1, 0));
    diagonal_rates_[static_cast<int>(DiagonalLength::textbook)] =
        rate(StepPrices(DiagonalLength::textbook).diagonal(1, 0));
    return std::exchange(unit_, unit) != unit;
}

}  // namespace wayfare::pathing::detail
