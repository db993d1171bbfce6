#include "engine/gfx/gait.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace wayfare {
namespace {

double within_a_round(double value) {
    return value - std::floor(value);
}

double distance_from(Location a, Location b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Location part_way(Location from, Location to, double share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

}  // namespace

void Gait::follow(const AgentView& agent, std::int64_t tick, double share, bool steers) {
    constexpr int longest_absence = 30;  // In ticks. After that it was out of view.
    constexpr double longest_step = 2;   // In tiles a tick. More is a jump along a link.
    constexpr double turn_ticks = 4;
    constexpr double turn_tiles = 0.1;
    const double facing = std::atan2(agent.heading.y, agent.heading.x) / (2 * std::numbers::pi);
    const std::int64_t passed = tick - tick_;
    const bool is_new = tick_ < 0 || passed < 0 || passed > longest_absence;
    if (is_new ||
        distance_from(latest_, agent.drawn_at) > longest_step * static_cast<double>(passed)) {
        before_ = at_ = agent.drawn_at;
        if (is_new) turn_ = facing;
        stands_ = agent.state != AgentState::moving;
    } else if (passed > 0) {
        before_ = part_way(agent.drawn_at, latest_, 1.0 / static_cast<double>(passed));
        stands_ = distance_from(before_, agent.drawn_at) < 0.004;
    }
    tick_ = tick;
    latest_ = agent.drawn_at;

    const Location last = std::exchange(at_, part_way(before_, latest_, share));
    const double tiles = distance_from(last, at_);
    const double time = static_cast<double>(tick) + share;
    const double ticks = std::max(0.0, time - std::exchange(time_, time));
    move_legs(tiles, ticks);
    // One that steers has no corners to round off, and would slide sideways if it turned late.
    const double turning = ticks / turn_ticks + (steers ? tiles / turn_tiles : 0);
    turn_ = within_a_round(turn_ + std::remainder(facing - turn_, 1.0) * (1 - std::exp(-turning)));
}

void Gait::move_legs(double tiles, double ticks) {
    constexpr double walking_stride = 1.3;  // In tiles.
    constexpr double most_a_tick = 0.125;   // Quicker legs would only flicker.
    is_still_ = false;
    if (stands_) {
        const double to_rest = std::remainder(-stride_, 0.5);
        const double step = ticks * most_a_tick / 4;
        is_still_ = std::abs(to_rest) <= step + 1e-9;
        stride_ = within_a_round(stride_ + std::clamp(to_rest, -step, step));
    } else if (ticks > 0) {
        // As a runner's does, the stride grows longer with the speed as well as quicker.
        stride_ = within_a_round(stride_ + tiles / (walking_stride + tiles / ticks / most_a_tick));
    }
}

}  // namespace wayfare
