#include "engine/world/tolls.hpp"

#include <utility>

namespace wayfare {

void Tolls::set(Point tile, std::uint16_t hundredths) {
    if (hundredths == at(tile)) return;
    Level& level = levels_[level_of(tile)];
    level.hundredths.resize(bounds_.area());
    const std::uint16_t before = std::exchange(level.hundredths[index_of(tile)], hundredths);
    level.tolled += (hundredths > 0 ? 1 : 0) - (before > 0 ? 1 : 0);
    if (level.tolled == 0) clear_level(level_of(tile));
}

}  // namespace wayfare
