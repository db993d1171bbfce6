#include "pathing/stage/queue_tolls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void QueueTolls::enter(Point tile) {
    if (const auto toll = tolls_.find(tile); toll != tolls_.end()) toll->second.entries += 1;
}

std::vector<Point> QueueTolls::update() {
    constexpr double kept = 0.75;
    std::vector<Point> changed;
    for (auto& [tile, toll] : tolls_) {
        // Whole numbers keep an ordinary meeting from being an edit of the map.
        const double cost =
            std::floor(std::min(toll.losses / (toll.entries + 1), Cost::highest / 2));
        if (std::exchange(toll.cost, cost) != cost) changed.push_back(tile);
        toll.losses *= kept;
        toll.entries *= kept;
    }
    std::erase_if(tolls_, [](const auto& entry) {
        return entry.second.cost == 0 && entry.second.losses < 0.5;
    });
    return changed;
}

std::vector<Point> QueueTolls::clear() {
    for (auto& entry : tolls_) entry.second.losses = 0;
    return update();
}

double QueueTolls::at(Point tile) const {
    const auto toll = tolls_.find(tile);
    return toll != tolls_.end() ? toll->second.cost : 0;
}

void QueueTolls::lay_on(Grid& grid) const {
    for (const auto& [tile, toll] : tolls_)
        if (grid.extent().contains(tile))
            grid.set_congestion({tile.x, tile.y, 1, 1}, {&toll.cost, 1});
}

bool QueueTolls::archive(Archive& io) {
    if (io.copied(tolls_)) return true;
    io(tolls_);
    return std::ranges::all_of(tolls_, [](const auto& entry) {
        const auto [cost, losses, entries] = entry.second;
        return cost >= 0 && cost <= Cost::highest && losses >= 0 && entries >= 0 &&
               std::isfinite(losses + entries);
    });
}

}  // namespace wayfare::pathing::detail
