#pragma once

#include <cstdint>

#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

/// What a Mover tells the planner of one agent.
struct MoveReport {
    enum class Type : std::uint8_t {
        milestone,     ///< Its leg has ended where Walker::is_at_milestone(). It may have arrived.
        blocked,       ///< Its corridor has ended, or a wall has closed the next step.
        shut_out,      ///< The timed door ahead is never open for long enough to cross.
        off_corridor,  ///< It was at rest, and will not return to the tile that it was moved from.
        gathered,      ///< It has come to the crowd that stands round `tile`, at its goal.
        hindered,      ///< Its `hindrance` has changed.
    };

    AgentIndex agent;
    Type type;
    Point tile{};
    Hindrance hindrance{};
};

}  // namespace wayfare::pathing::detail
