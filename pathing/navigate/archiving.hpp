#pragma once

#include <cstdint>

#include "pathing/navigate/agents/walker.hpp"
#include "pathing/navigate/reports.hpp"
#include "pathing/search/archiving.hpp"

namespace wayfare::pathing::detail {

inline void archive(Archive& io, AgentHandle& agent) {
    io(agent.index, agent.generation);
}

/// Seconds and costs that are only told to the game.
void archive_figures(Archive& io, auto&... figures) {
    (io.within(figures, -0x1p63, 0x1p63), ...);
}

/// A time that is `never`, or no later than `now`.
inline void archive_time_or_never(Archive& io, Time& time, Time now) {
    if (io.pass(time != never)) io.within(time, 0, now);
}

/// Whether a serial number, which may wrap round, is `latest` or came before it.
inline bool has_been_given(std::uint32_t serial, std::uint32_t latest) {
    return static_cast<std::int32_t>(latest - serial) >= 0;
}

}  // namespace wayfare::pathing::detail
