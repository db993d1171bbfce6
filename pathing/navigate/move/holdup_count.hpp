#pragma once

#include <optional>

#include "pathing/navigate/agents/walkers.hpp"

namespace wayfare::pathing::detail {

/// The holdup that a solid agent is in. It is put down to the narrowest of the tiles where it ends,
/// which is what the queue was for.
struct HoldupCount {
    /// So many steps with no hindrance end one.
    static constexpr int clear_run = 4;

    Time since = never;  ///< `never` while it is in none.
    Time lost = 0;
    Point narrowest;

    bool is_open() const { return since != never; }
    /// Puts it down to a tile, and begins one if there is none.
    void blame(Point tile, Time now);
    /// Takes in where the agent is. Returns the holdup that has ended, if it has passed one gap and
    /// is now held up by something else.
    std::optional<Holdup> pass(AgentHandle agent, const Grid& grid, Point tile, bool is_hindered,
                               Time now);
    std::optional<Holdup> end(AgentHandle agent, Time now);

    void archive(Archive& io, Extent map, Time now);
};

}  // namespace wayfare::pathing::detail
