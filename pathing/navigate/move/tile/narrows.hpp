#pragma once

#include "pathing/navigate/move/tile/bearings.hpp"

namespace wayfare::pathing::detail {

/// Tells where two agents cannot pass, so that one must back out and draw the other after it: the
/// swap rule of Okumura's LaCAM.
class Narrows {
public:
    Narrows(TileCrowd& crowd, Bearings& bearings) : crowd_(crowd), bearings_(bearings) {}

    /// Whether a tile has no more ways out than a narrow passage's.
    bool is_narrow(AgentIndex index, Point tile) const;

    /// The agent that one should back away from and draw on, in place of stepping to `ahead`; or
    /// nobody.
    AgentIndex partner_for(AgentIndex index, Point ahead);

private:
    /// A step, along a narrow passage.
    struct Course {
        Point behind;
        Point ahead;
    };
    enum class Beyond { dead_end, passage, fork };

    Beyond advance(AgentIndex index, Course& course) const;
    bool must_pass(AgentIndex pusher, AgentIndex pushed, Course course);
    bool leads_to_fork(AgentIndex index, Course course) const;

    TileCrowd& crowd_;
    Bearings& bearings_;
};

}  // namespace wayfare::pathing::detail
