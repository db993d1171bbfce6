#pragma once

#include "pathing/navigate/reports.hpp"
#include "pathing/search/archiving.hpp"

namespace wayfare::pathing::detail {

inline void archive(Archive& io, AgentHandle& agent) {
    io(agent.index, agent.generation);
}
inline void archive(Archive& io, Holdup& holdup) {
    io(holdup.agent, holdup.place, holdup.lasted, holdup.lost);
}
inline void archive(Archive& io, KindHandle& kind) {
    io(kind.index, kind.generation);
}

}  // namespace wayfare::pathing::detail
