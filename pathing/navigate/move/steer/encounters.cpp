// What Avoidance makes of two bodies that are near each other.

#include "pathing/navigate/move/steer/avoidance.hpp"

namespace wayfare::pathing::detail {
namespace {

// How far ahead a pair looks, in reactions.
constexpr double lent_horizon = 0.4;
constexpr double following_horizon = 2.2;
constexpr double pushing_horizon = 2;
constexpr double rounding_horizon = 3;
constexpr double meeting_horizon = 5.6;

constexpr double spare_room = 0.03;
constexpr double room_in_a_queue = 0.2;
constexpr double queueing_gap = 0.8;

}  // namespace

/// Where there is room, an agent goes round one that rests.
bool Avoidance::spares(const Disc& one, const Disc& other) const {
    return other.rests && !one.pushes && !one.is_idle && !other.is_by_wall &&
           Point(crowd_.walkers[one.index].target) != crowd_.bodies[other.index].tile;
}

void Avoidance::note_neighbour(Disc& one, const Disc& other, Vec towards, double gap) {
    constexpr double passing_gap = 0.6;
    const bool stirs = !one.is_idle || one.velocity != Vec{} || (gap < 0 && one.lightness > 0);
    const bool is_spared = spares(one, other);
    if (stirs && !is_spared && other.is_idle) crowd_.stir(other.index);
    if (other.waits && !one.waits && gap < queueing_gap)
        crowd_.courses[one.index].queue_met = crowd_.courses[other.index].queue;
    if (one.is_idle || one.lightness == 0 || dot(one.direction, towards) <= 0) return;

    one.is_held_back = true;
    if (!is_spared && gap < passing_gap && crowd_.is_under_way(one.index))
        crowd_.courses[other.index].passed_at = crowd_.now;
    const double closing = std::max(dot(one.velocity, towards), 0.0) / one.pace;
    if (other.is_idle && gap < 0.25 + 0.8 * closing * closing)
        meetings_.emplace_back(one.index, other.index);
    if (crowd_.modes[other.index] == Mode::crosses) crowd_.courses[one.index].queue_at = crowd_.now;
    if (gap < queueing_gap && !one.is_lent && !other.is_lent &&
        dot(one.direction, other.direction) > 0.5)
        note_leader(one, other, towards, gap);
}

void Avoidance::note_leader(const Disc& one, const Disc& other, Vec towards, double gap) {
    constexpr double kept_gap = 0.35;
    Course& behind = crowd_.courses[one.index];
    const Course& ahead = crowd_.courses[other.index];
    // A queue that moves at its head, or waits for its turn, has not stalled.
    behind.queue_at =
        other.waits ? crowd_.now : std::max({behind.queue_at, ahead.queue_at, ahead.progress_at});
    if (other.lightness == 0 || dot(one.direction, towards) <= 0.5) return;
    // Pressure from behind would wedge those at a passage, so the slow pace of its line spreads
    // back.
    const double lead = wishes_.speed_limit_of(other.index);
    if (other.creeps)
        behind.creep =
            std::min(behind.creep, lead / one.pace + 0.01 + 0.8 * std::max(gap - kept_gap, 0.0));
}

void Avoidance::add_pair(std::uint32_t one, std::uint32_t other, double distance) {
    Disc& a = discs_[one];
    Disc& b = discs_[other];
    const double a_lightness = spares(b, a) ? 0 : a.lightness;
    const double b_lightness = spares(a, b) ? 0 : b.lightness;
    if (a_lightness + b_lightness == 0) return;
    const Vec offset = spots_[other].middle - spots_[one].middle;
    const double rims = spots_[one].radius + spots_[other].radius;
    const double gap = (distance - rims) / std::min(a.size, b.size);
    const bool is_lent = a.is_lent || b.is_lent;
    const bool is_one_fixed = a_lightness * b_lightness == 0;
    // From -1 to 1: whether they go the same way, and whether `one` is behind.
    const double alike = a.is_idle || b.is_idle ? 0 : dot(a.wish, b.wish) / (a.pace * b.pace);
    const double trails =
        alike > 0.3 ? dot(offset, a.wish + b.wish) / (distance * (a.pace + b.pace) + 1e-9) : 0;
    const bool overtakes =
        alike > 0.5 && (trails > 0 ? a.pace > 1.15 * b.pace : b.pace > 1.15 * a.pace);
    if (alike < 0 && gap < 0.5) a.is_opposed = b.is_opposed = true;

    const double reaction = std::min(a.reaction, b.reaction);
    double horizon = reaction * (is_lent                     ? lent_horizon
                                 : alike > 0.5 && !overtakes ? following_horizon
                                 : !a.is_idle && !b.is_idle  ? meeting_horizon
                                 : is_one_fixed              ? rounding_horizon
                                                             : pushing_horizon);
    double room = rims + (a.is_lent && b.is_lent ? skin : spare_room);
    // A tight queue could not part for the one whose turn it is.
    if (a.creeps && b.creeps && !is_lent) room += room_in_a_queue;
    const Vec velocity = a.velocity - b.velocity;
    const Vec wish = a.wish - b.wish;
    Vec wanted = velocity * 0.55 + wish * 0.45;
    if (!is_lent && (overtakes || is_one_fixed)) {
        // To slow down is no way past one that is slower, or will not move. So the passer looks far
        // enough to choose a side, unless it stops sooner, and turns aside even when they touch.
        const Disc& passer = b_lightness == 0 || (a_lightness > 0 && a.pace > b.pace) ? a : b;
        const double closing = std::max(length(wish), 1e-9);
        horizon = std::min(std::max(horizon, 3 * rims / closing),
                           std::max(passer.stops_in / closing, lent_horizon * reaction));
        wanted = wish;
        if (distance > rims - skin) room = std::min(room, 0.97 * distance);
    }
    const HalfPlane plane = avoiding(offset, room, wanted, horizon, reaction);
    const double ample = plane.least + std::max(a.pace, b.pace) / 4;
    if (gap > 0.6 && dot(plane.normal, velocity) > ample && dot(plane.normal, wish) > ample) return;

    // The one behind gives way more, and the farther apart they are, the less either need yet.
    const double light = a_lightness * (is_lent ? 1 : 1 + std::max(trails, 0.0));
    const double other_light = b_lightness * (is_lent ? 1 : 1 - std::min(trails, 0.0));
    solver_.add(one, other, plane, light / (light + other_light), 0.4 * std::max(0.0, gap - 0.1));
}

}  // namespace wayfare::pathing::detail
