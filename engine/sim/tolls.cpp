#include "engine/sim/tolls.hpp"

#include <algorithm>
#include <cmath>
#include "engine/sim/tolls.hpp"

namespace wayfare {
namespace {

/// Less is an ordinary meeting, and not worth a review of routes.
constexpr double least_loss = 6;

}  // namespace

void Tolls::add(Point tile, double loss) {
    if (loss < least_loss && !tolls_.contains(tile)) return;
    Toll& toll = tolls_[tile];
    toll.losses += loss;
    ++toll.agents;
}

std::vector<Point> Tolls::update() {
    std::vector<Point> changed;
    for (auto& [tile, toll] : tolls_) {
        const double cost =
            toll.agents > 0 ? (toll.cost + toll.losses / toll.agents) / 2 : toll.cost * 7 / 8;
        toll = {std::floor(std::min(cost, Cost::highest / 2))};
        changed.push_back(tile);
    }
    std::erase_if(tolls_, [](const auto& entry) { return entry.second.cost == 0; });
    return changed;
}

std::vector<Point> Tolls::clear() {
    for (auto& entry : tolls_) entry.second = {};
    return update();
}

double Tolls::at(Point tile) const {
    const auto toll = tolls_.find(tile);
    return toll != tolls_.end() ? toll->second.cost : 0;
}

void Tolls::lay_on(pathing::Grid& grid) const {
    for (const auto& [tile, toll] : tolls_) grid.set_toll(tile, toll.cost);
}

}  // namespace wayfare
