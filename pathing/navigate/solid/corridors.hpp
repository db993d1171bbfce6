#pragma once

#include "pathing/navigate/solid/bearings.hpp"

namespace wayfare::pathing::detail {

/// Tells where two agents cannot pass, so that one must back out and draw the other after it: the
/// swap rule of Okumura's LaCAM.
class Corridors {
public:
    Corridors(Movers& movers, Bearings& bearings) : movers_(movers), bearings_(bearings) {}

    /// Whether a tile has no more ways out than a corridor's.
    bool is_narrow(AgentIndex index, Point tile) const;

    /// The agent that one should back away from and draw on, in place of stepping to `ahead`; or
    /// nobody.
    AgentIndex partner_for(AgentIndex index, Point ahead);

private:
    /// A step, along a corridor.
    struct Course {
        Point behind;
        Point ahead;
    };
    enum class Beyond { dead_end, corridor, fork };

    Beyond advance(AgentIndex index, Course& course) const;
    bool must_pass(AgentIndex pusher, AgentIndex pushed, Course course);
    bool leads_to_fork(AgentIndex index, Course course) const;

    Movers& movers_;
    Bearings& bearings_;
};

}  // namespace wayfare::pathing::detail
