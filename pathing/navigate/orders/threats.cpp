#include "pathing/navigate/orders/threats.hpp"

#include <cmath>
#include <limits>

namespace wayfare::pathing::detail {

Threats::Threats(const Agents& agents, const Grid& grid, const Order& order)
    : distance(order.distance) {
    const auto add = [&](Point tile) {
        if (!grid.extent().contains(tile)) return;
        const Circle own{tile, distance};
        circles.push_back(own);
        for (const Hop& hop : grid.tiles().hops.all()) {
            if (!own.contains(hop.from, -1)) continue;
            const double way = std::sqrt(static_cast<double>(squared_distance(tile, hop.from)));
            circles.push_back({hop.to, distance - way - 1});
        }
    };
    std::ranges::for_each(order.places, add);
    for (const AgentHandle handle : order.agents) {
        if (!agents.contains(handle)) continue;
        add(agents.place(handle.index).tile());
        const Agent& threat = agents[handle.index];
        if (threat.driven()) top_speed = std::numeric_limits<double>::infinity();
        if (threat.travelling()) top_speed = std::max(top_speed, threat.pace());
    }
}

}  // namespace wayfare::pathing::detail
