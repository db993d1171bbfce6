#pragma once

#include <map>

#include "pathing/navigate/move/tile/driven_bodies.hpp"

namespace wayfare::pathing::detail {

/// The crowds that stand round shared goals. Each is as round as the walls allow: an agent joins
/// only within its reach, which takes in the tiles nearest the goal while few of them are free.
/// A goal of many tiles is filled before anybody stands outside it.
class Gatherings {
public:
    Gatherings(TileCrowd& crowd, const DrivenBodies& driven) : crowd_(crowd), driven_(driven) {}

    /// Forgets those that nobody has come to for a while.
    void next_frame();

    /// Whether `other` rests at the goal that an agent is bound for.
    bool rests_at_goal_of(AgentIndex index, AgentIndex other) const;
    /// The tile that an agent would gather round.
    Point centre_for(AgentIndex index) const;
    /// Whether a tile is within the reach of the gathering at an agent's target.
    bool takes_in(AgentIndex index, Point tile);
    /// The free tile nearest that target.
    Point gap_for(AgentIndex index);

    void clear() { all_.clear(); }

private:
    struct Gathering {
        Surroundings round;
        std::int64_t frame = -1;
        std::size_t reach = 0;
        Point gap{};
    };

    const Gathering& at_target_of(AgentIndex index);

    TileCrowd& crowd_;
    const DrivenBodies& driven_;
    std::map<std::pair<std::uint32_t, Point>, Gathering> all_;
    std::int64_t frame_ = 0;
};

}  // namespace wayfare::pathing::detail
