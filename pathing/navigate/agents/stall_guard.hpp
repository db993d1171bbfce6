#pragma once

#include "pathing/navigate/agents/walker.hpp"

namespace wayfare::pathing::detail {

/// Notices when an agent is being led to and fro, by a door that opens and shuts, a dragged slider
/// or anything else.
///
/// At milestones a quarter of the trip apart, the cost still to go should have fallen by half of
/// what was walked. If not, that is a setback. An agent that never arrived would have no end of
/// them, so the remedies below are sure to come into force:
///
/// - A *committed* agent keeps its route until a wall closes it, and takes no other for gain.
/// - A *wary* one, which walls have still set back, plans round every tile that closes at times.
///
/// Costs that rise, as under a layer of danger, also keep the cost to go from falling. So it is no
/// setback if the agent is much nearer than ever before, and that also frees one that is only
/// committed. It can happen only so many times.
///
/// Both remedies end once nothing has changed for a while. That while grows with the length of the
/// trouble, so no rhythm of changes can outlast it for ever.
class StallGuard {
public:
    /// Notes how far there is to go, by cost and as the square of the straight distance. Returns
    /// its progress at the next milestone.
    Distance check(Distance progress, Distance to_go, std::int64_t apart, Time now);
    /// Notes that a route was closed, after the agent had paid so much in all.
    void blocked(Distance paid, Time now);

    bool committed() const { return setbacks_ >= committed_after; }
    bool wary() const { return setbacks_ >= wary_after && blocked_at_ >= 0; }

    /// Whether it is safe to relax, nothing having changed since `last_change`.
    bool is_calm(Time last_change, Time now) const;
    /// One that is neither committed nor wary, until its next setback.
    StallGuard relaxed() const {
        StallGuard guard = *this;
        guard.setbacks_ = std::min(setbacks_, committed_after - 1);
        guard.has_got_nearer_ = guard.was_overruled_ = false;
        return guard;
    }
    /// What a request to re-plan makes of it. That relaxes it only once in each spell of trouble,
    /// since a game may ask in every frame.
    StallGuard overruled() const {
        if (was_overruled_ || !committed()) return *this;
        StallGuard guard = relaxed();
        guard.was_overruled_ = true;
        return guard;
    }

    /// No agent is calm sooner after a change.
    static constexpr Time least_patience = 2 * time_per_second;

    void archive(auto& io, Time now) {
        io.balances(progress_, to_go_, longest_, blocked_at_, nearest_);
        io.within(first_setback_, 0, now);
        io.within(last_setback_, first_setback_, now);
        io(has_got_nearer_, was_overruled_);
        io.within(setbacks_, 0, wary_after);
    }

private:
    static constexpr int committed_after = 2;
    static constexpr int wary_after = 4;

    void set_back(Time now);

    Distance progress_ = 0;
    Distance to_go_ = -1;
    Distance longest_ = 0;
    Distance blocked_at_ = -1;
    std::int64_t nearest_ = 0;
    Time first_setback_ = 0;
    Time last_setback_ = 0;
    int setbacks_ = 0;
    bool has_got_nearer_ = false;  // Since it was committed.
    bool was_overruled_ = false;
};

}  // namespace wayfare::pathing::detail
