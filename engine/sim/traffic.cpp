#include "engine/sim/traffic.hpp"
#include <utility>

namespace wayfare {
namespace {

constexpr int sweep_ticks = 240;
constexpr int block_side = 16;
constexpr int top_grade = 8;
// Cooling by an eighth a sweep, heat settles near 500 for each agent a second: the top grade is
// two agents a second.
constexpr int heat_per_grade = 128;
constexpr int heat_margin = 48;

}  // namespace

Traffic::Traffic(Rect bounds) : bounds_(bounds) {
    marks_[0].resize(bounds.area());
}

float Traffic::busyness(Point tile) const {
    constexpr float half_busy = 256;
    if (!bounds_.contains(on_level(tile, 0))) return 0;
    const float heat = mark_at(tile).heat;
    return heat / (heat + half_busy);
}

void Traffic::set_congestion(double share) {
    congestion_ = share;
    if (share > 0) return;
    for (std::vector<Mark>& marks : marks_) {
        for (Mark& mark : marks) mark.grade = 0;
    }
}

Cost Traffic::raised(Cost cost, int grade) const {
    if (cost.is_wall()) return cost;
    return Cost{std::min(Cost::highest, cost.value() * (1 + congestion_ * grade / top_grade))};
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
        for (int level = 0; level < pathing::max_levels; ++level) {
            if (marks_[level].empty()) continue;
            if (const Rect area = cool_block(on_level(block, level)); !area.empty())
                changed.push_back(area);
        }
    }
    return changed;
}

/// Returns the area whose congestion changed.
Rect Traffic::cool_block(Rect block) {
    std::vector<Mark>& marks = marks_[level_of(block)];
    Rect changed;
    for_each_tile(block, [&](Point tile) {
        auto& [heat, grade] = marks[index_of(tile)];
        const int before = std::exchange(heat, static_cast<std::uint16_t>(heat * 7 / 8));
        if (congestion_ > 0 && grade < top_grade &&
            before >= (grade + 1) * heat_per_grade + heat_margin) {
            ++grade;
        } else if (grade > 0 && before < grade * heat_per_grade - heat_margin) {
            --grade;
        } else {
            return;
        }
        changed = enclosing(changed, {tile.x, tile.y, 1, 1});
    });
    return changed;
}

}  // namespace wayfare
