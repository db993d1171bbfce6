#include "engine/sim/traffic.hpp"

namespace wayfare {
namespace {

constexpr int sweep_ticks = 240;
constexpr int block_side = 16;
constexpr int top_level = 8;
// Cooling by an eighth a sweep, heat settles near 500 for each agent a second: the top level is
// two agents a second.
constexpr int heat_per_level = 128;
constexpr int heat_margin = 48;

}  // namespace

Traffic::Traffic(Rect bounds) : bounds_(bounds), heat_(bounds.area()) {}

float Traffic::busyness(Point tile) const {
    constexpr float half_busy = 256;
    if (!bounds_.contains(tile)) return 0;
    const float heat = heat_[index_of(tile)];
    return heat / (heat + half_busy);
}

void Traffic::set_congestion(double share) {
    congestion_ = share;
    levels_.resize(share > 0 ? heat_.size() : 0);
}

Cost Traffic::raised(Cost cost, int level) const {
    if (cost.is_wall()) return cost;
    return Cost{std::min(Cost::highest, cost.value() * (1 + congestion_ * level / top_level))};
}

std::vector<Rect> Traffic::cool(std::int64_t tick) {
    const std::int64_t columns = (bounds_.width + block_side - 1) / block_side;
    const std::int64_t blocks = columns * ((bounds_.height + block_side - 1) / block_side);
    const std::int64_t phase = tick % sweep_ticks;
    std::vector<Rect> changed;
    for (auto number = blocks * phase / sweep_ticks; number < blocks * (phase + 1) / sweep_ticks;
         ++number) {
        const Rect block =
            intersection({static_cast<int>(number % columns * block_side),
                          static_cast<int>(number / columns * block_side), block_side, block_side},
                         bounds_);
        if (!levels_.empty()) {
            if (const Rect area = follow_heat(block); !area.empty()) changed.push_back(area);
        }
        for_each_tile(block, [&](Point tile) {
            std::uint16_t& heat = heat_[index_of(tile)];
            heat = static_cast<std::uint16_t>(heat * 7 / 8);
        });
    }
    return changed;
}

Rect Traffic::follow_heat(Rect block) {
    Rect changed;
    for_each_tile(block, [&](Point tile) {
        const int heat = heat_[index_of(tile)];
        std::uint8_t& level = levels_[index_of(tile)];
        if (level < top_level && heat >= (level + 1) * heat_per_level + heat_margin) {
            ++level;
        } else if (level > 0 && heat < level * heat_per_level - heat_margin) {
            --level;
        } else {
            return;
        }
        changed = enclosing(changed, {tile.x, tile.y, 1, 1});
    });
    return changed;
}

}  // namespace wayfare
