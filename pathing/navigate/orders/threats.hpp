#pragma once

#include <algorithm>
#include <vector>

#include "pathing/navigate/agents/agents.hpp"
#include "pathing/navigate/order.hpp"

namespace wayfare::pathing::detail {

/// Where an agent that flees is too near what it flees from, at one moment.
struct Threats {
    struct Circle {
        Point centre;
        double radius = 0;  ///< Less than the order's distance round the far end of a link.

        bool contains(Point tile, double margin = 0) const {
            return level_of(tile) == level_of(centre) &&
                   static_cast<double>(squared_distance(tile, centre)) <
                       (radius + margin) * (radius + margin);
        }
    };

    Threats(const Agents& agents, const Grid& grid, const Order& order);

    bool is_safe(Point tile) const {
        return std::ranges::none_of(circles, [&](const Circle& one) { return one.contains(tile); });
    }

    double distance;
    std::vector<Circle> circles;
    double top_speed = 0;  ///< Of those that move. It is infinite for one that a game drives.
};

}  // namespace wayfare::pathing::detail
