#pragma once

#include <optional>

#include "engine/sim/agent.hpp"

// An agent keeps walking while its next route is planned. So the search starts where it will be
// by then, and the answer is joined to where it really is.
namespace wayfare {

/// The waypoint of its route whose tile the agent will be in after spending `lead`, stopping at
/// any wall. It is the one before the cursor if the agent will barely have left that.
int waypoint_after(const pathing::Grid& grid, const Agent& agent, Distance lead);

/// A way for the agent to go on.
struct Joined {
    Leg leg;
    Route route;  ///< From the end of the leg.
};

/// Joins `fresh`, which starts in the tile of waypoint `origin` of the agent's route, or where its
/// leg ends if it has no route. Nothing if the agent has gone too far past that.
std::optional<Joined> join(const Agent& agent, int origin, const Route& fresh);

/// The way that an agent's field leads, from the start of its leg, for at most `most` steps.
/// The agent's cursor on it would be 1.
Route trace_field(const Agent& agent, int most);

}  // namespace wayfare
