#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/vec.hpp"

namespace wayfare::pathing::detail {

/// The relative velocities `v` with `dot(normal, v) >= least`.
struct HalfPlane {
    Vec normal;
    double least = 0;
};

/// The velocities that keep a disc `room` from a point that lies at `offset` for `horizon` seconds,
/// as the half-plane that is kindest to `wanted`. This is ORCA's (van den Berg and others).
HalfPlane avoiding(Vec offset, double room, Vec wanted, double horizon, double time_to_part);

/// Moves velocities from what is wished, until pairs of them lie in their half-planes. It makes a
/// fixed number of sweeps of projected Gauss-Seidel, so in a crush it only comes near.
class HalfPlaneSolver {
public:
    /// Starts afresh, with so many velocities of zero.
    void reset(std::size_t count);
    void set_wish(std::uint32_t slot, Vec wish, double top_speed);

    /// `one` makes `share` of any change that the pair needs, and `other` the rest. With `softness`
    /// above 0, the pair is left that much outside for each unit of change.
    void add(std::uint32_t one, std::uint32_t other, HalfPlane plane, double share,
             double softness);
    /// The same against something that stands still.
    void add(std::uint32_t one, HalfPlane plane, double softness = 0) {
        add(one, static_cast<std::uint32_t>(choices_.size() - 1), plane, 1, softness);
    }

    /// It keeps those that are `moving` under their top speeds.
    void solve(std::span<const std::uint32_t> moving);
    Vec velocity(std::uint32_t slot) const { return {choices_[slot].x, choices_[slot].y}; }

private:
    struct Choice {
        float x;
        float y;
        float top_speed;
    };
    struct Rule {
        std::uint32_t one;
        std::uint32_t other;
        float x;
        float y;
        float least;
        float share;
        float softness;
        float firmness;  // 1 / (1 + softness)
        float push = 0;  // All the change so far.
    };

    std::vector<Choice> choices_;  // The last is the ground's.
    std::vector<Rule> rules_;
};

}  // namespace wayfare::pathing::detail
