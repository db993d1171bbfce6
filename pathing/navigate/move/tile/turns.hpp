#pragma once

#include <vector>

#include "pathing/navigate/move/passages.hpp"
#include "pathing/navigate/move/tile/bearings.hpp"

namespace wayfare::pathing::detail {

/// Tells which solid agents should stand for now: for their turn at one of the Passages, or for a
/// timed door.
class Turns {
public:
    Turns(TileCrowd& crowd, const Bearings& bearings) : crowd_(crowd), bearings_(bearings) {}

    /// Sets the TileAgent::place_in_line of one that is about to choose its step to 1, if it must
    /// wait.
    void update(AgentIndex index);
    /// For one that is no longer on its way.
    void withdraw(AgentIndex index);

    void archive(Archive& io, Time now) { passages_.archive(io, crowd_.agents.slots(), now); }

private:
    bool must_wait(AgentIndex index);

    TileCrowd& crowd_;
    const Bearings& bearings_;
    Passages passages_;
    std::vector<Point> way_;
};

}  // namespace wayfare::pathing::detail
