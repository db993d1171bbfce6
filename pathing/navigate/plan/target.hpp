#pragma once

#include <optional>

#include "pathing/navigate/plan/kind.hpp"

namespace wayfare::pathing::detail {

/// The tile on which an order is met.
struct Target {
    Point tile;
    bool falls_short = false;  ///< Whether that is only as near as one can get.
};

/// Where an agent at `from` should head for an order, if anywhere. It takes no search. Among
/// several tiles it is `usual` if that is one of them, and otherwise the nearest.
std::optional<Target> target_for(Kind& kind, const Order& order, Point from,
                                 std::optional<Point> usual);

/// The first stop of a patrol, from the one that it is bound for, that is worth going to.
std::optional<std::uint32_t> stop_in_reach(Kind& kind, const Order& order, Point from);

/// Whether a follower at `place` need go no nearer.
bool is_close_enough(const Order& order, const Waypoint& place);

}  // namespace wayfare::pathing::detail
