#pragma once

#include <cstdint>

#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

/// Counts how long a steering agent has tried in vain to get nearer its goal than it has ever been.
///
/// Nothing else sets the count back: no detour, new route, link or loan. A trip has only so many
/// such gains, so whatever keeps an agent going round in circles, the count comes to rise without
/// end. The agent then goes tile by tile until it gets on. If that fails too, it stands in a jam,
/// and tries again now and then.
class Headway {
public:
    /// Counts so many more beats. Returns whether it is time to call note().
    bool count(double beats) {
        const auto before = static_cast<std::int64_t>(in_vain_ / beats_between_looks);
        in_vain_ += beats;
        return static_cast<std::int64_t>(in_vain_ / beats_between_looks) != before;
    }
    /// Whether it was last told of the agent's present trip.
    bool is_of(const Agent& agent) const {
        return ordered_at_ == agent.ordered_at && goal_ == agent.trip.goal.anchor();
    }
    /// Takes in how many tiles the agent has to go.
    void note(const Agent& agent, double to_go);
    /// One that is held up by others is patient for as long as they get on. Two that are nearly
    /// level must not keep setting each other back.
    void share(const Headway& neighbour) {
        if (neighbour.in_vain_ < in_vain_ - beats_between_looks) in_vain_ = neighbour.in_vain_;
    }
    /// After an edit, its way may be longer for good reason.
    void notice_edit() { setback_ = least_setback; }

    double beats_in_vain() const { return in_vain_; }
    bool is_slow() const { return in_vain_ > patience / 4; }
    bool needs_tile_steps() const { return in_vain_ > patience; }
    bool is_jammed() const { return in_vain_ > 4 * patience; }
    /// Whether it is jammed, and is not making another try.
    bool has_given_up() const;

    void archive(Archive& io, Time now);

private:
    static constexpr double beats_between_looks = 8;
    static constexpr double patience = 100;  // In beats.
    static constexpr double least_setback = 8;

    // The trip.
    Time ordered_at_ = 0;
    Point goal_{-1, -1};

    double least_to_go_ = 0;
    /// One that has lost this many tiles measures from there. It doubles each time.
    double setback_ = least_setback;
    double in_vain_ = 0;  // In beats.
};

}  // namespace wayfare::pathing::detail
