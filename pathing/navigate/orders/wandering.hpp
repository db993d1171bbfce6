#pragma once

#include "pathing/navigate/orders/duty.hpp"

namespace wayfare::pathing::detail {

/// Sends a wanderer on its next stroll, once it has had its pause.
void wander(Orders& all, AgentIndex index, Duty& duty);

}  // namespace wayfare::pathing::detail
