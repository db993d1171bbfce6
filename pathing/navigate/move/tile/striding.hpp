#pragma once

#include <optional>
#include <vector>

#include "pathing/navigate/move/tile/bearings.hpp"

namespace wayfare::pathing::detail {

/// Calls `visit` with each tile that a step or a link leads to.
void for_each_way_on(const Tiles& tiles, Point here, auto visit) {
    for_each_direction(tiles.moves[tiles.index_of(here)], [&](int d) { visit(here + steps[d]); });
    if (!tiles.is_port(tiles.index_of(here))) return;
    for (const Hop& hop : tiles.hops.at(here)) {
        if (!tiles.step_between(here, hop.to)) visit(hop.to);
    }
}

/// Sets solid agents off on strides, and keeps account of what they pay, gain and lose.
class Striding {
public:
    Striding(TileCrowd& crowd, Bearings& bearings) : crowd_(crowd), bearings_(bearings) {}

    /// A way from an agent's tile to the next, at its own pace from now.
    struct Step {
        Leg leg;
        Stride stride;
        Distance price;  ///< What a route counts for it, but for its turn.
    };

    /// Nothing if the map does not allow it now.
    std::optional<Step> step_to(AgentIndex index, Point tile) const;
    /// Begins a step with nobody in its way. `gain` is how much less is then left to go.
    void begin(AgentIndex index, const Step& step, Distance gain, bool hindered);
    /// Has a stride that is only just begun end later.
    void slow_down(AgentIndex index, Time end);
    /// Times the rest of an agent's stride by its present pace, and so those of all who follow it.
    void retime(AgentIndex index);
    /// Has an agent that stands decide again at `time`.
    void wake_at(AgentIndex index, Time time);
    /// Notes that an agent stands, though it would go to `wanted`.
    void note_waiting(AgentIndex index, Point wanted);
    /// Notes that an agent is losing time, if it has decided and has not set off.
    void note_standing(AgentIndex index);
    /// Notes that an agent is no longer waiting to go on.
    void leave_queue(AgentIndex index);

    std::vector<std::pair<Time, AgentIndex>> wakings;  ///< Since this was last cleared.

private:
    Time duration_of(AgentIndex index, const Step& step) const;
    Time time_stood(AgentIndex index) const;
    void set_times(AgentIndex index, Time start, Time end);
    bool brushes_past(AgentIndex index, const Stride& stride) const;
    Time count_loss(AgentIndex index, const Step& step, const Stride& stride, Distance gain,
                    bool hindered);
    Delay* delay_of(AgentIndex index) const;

    TileCrowd& crowd_;
    Bearings& bearings_;
};

}  // namespace wayfare::pathing::detail
