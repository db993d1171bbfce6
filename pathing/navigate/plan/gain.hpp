#pragma once

#include <span>

#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

/// Whether `changes` could give an agent a way that is cheaper than its route by more than its
/// tolerance. A better way must pass the tiles that changed, so it costs at least the distance
/// there and on to a goal, at the cheapest cost on the map or the rate of its fastest link. Changes
/// that only made tiles dearer count if `dearer_too`.
bool could_gain(const Grid& grid, const Agents& agents, AgentIndex index,
                std::span<const Change> changes, bool dearer_too);

}  // namespace wayfare::pathing::detail
