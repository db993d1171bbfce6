#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/bottlenecks.hpp"
#include "pathing/navigate/move/solid_mover.hpp"

namespace wayfare::pathing::detail {

/// A solid agent that is losing time.
struct Waiter {
    AgentIndex index = 0;
    Point tile;
    Time lost = 0;                       ///< In its present holdup.
    bool is_stuck = false;               ///< If not, it has got going, and holds up nobody.
    std::optional<Bottleneck> blamed{};  ///< What it was waiting for, unless it has left that.
};

/// Finds what each of them is waiting for, in their order. That is nothing for those who only brush
/// past others.
///
/// An agent waits for the one that is stuck on the next tiles of its way, and that one for another.
/// The chain ends at the head of the queue, beyond which the crowd flows freely. The whole chain
/// waits for the bottleneck that its head is at. So a queue that backs up through a gate is not
/// blamed on that gate. Of thousands of waiters, only some are traced at each call.
std::vector<std::optional<Bottleneck>> trace_waits(std::span<const Waiter> waiters,
                                                   const Agents& agents, const SolidMover& mover);

}  // namespace wayfare::pathing::detail
