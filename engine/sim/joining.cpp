#include "engine/sim/joining.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace wayfare {

int waypoint_after(const pathing::Grid& grid, const Agent& agent, Distance lead) {
    const Route& route = *agent.route;
    Leg leg = agent.leg;
    int index = agent.cursor;
    while (true) {
        const Distance spent = std::min(lead, leg.left());
        leg.spent += spent;
        lead -= spent;
        if (!leg.finished()) {
            // A step that is barely begun is cheap to take back.
            const bool stays = leg.before_edge() && leg.spent < leg.cost / 8 && index > 0 &&
                               route[index - 1].tile() == leg.tile();
            return stays ? index - 1 : index;
        }
        if (index + 1 == route.size()) return index;
        const std::optional<Leg> next = Leg::between(grid, route[index], route[index + 1]);
        if (!next) return index;
        leg = *next;
        ++index;
    }
}

std::optional<Joined> join(const Agent& agent, int origin, const Route& fresh) {
    // The two routes often share tiles near the origin. Changing over at the first of them that
    // the agent meets saves it from walking there and back.
    const int apart = agent.route ? std::abs(origin - agent.cursor) : 0;
    std::map<Point, int> centres;
    for (int i = 0; i < std::min(fresh.size(), 2 * apart + 4); ++i) {
        if (fresh[i].centred()) centres[fresh[i].tile()] = i;
    }

    Joined joined{agent.leg, {}};
    const auto changes_over_at = [&](const Waypoint& waypoint) {
        joined.route.push_back(waypoint);
        const auto met = centres.find(waypoint.tile());
        if (met == centres.end()) return false;
        if (!waypoint.centred()) joined.route.push_back(waypoint.to_centre());
        joined.route.append(fresh, met->second + 1, fresh.size());
        return true;
    };
    const Leg& leg = agent.leg;
    const bool can_turn =
        !leg.to.within && leg.from.tile() != leg.to.tile() && centres.contains(leg.from.tile());
    const bool leads_back = can_turn && centres.contains(leg.to.tile()) &&
                            centres[leg.from.tile()] > centres[leg.to.tile()];
    if (!leads_back) {
        if (changes_over_at(leg.to)) return joined;
        for (int i = agent.cursor + 1; agent.route && i <= origin; ++i) {
            if (changes_over_at((*agent.route)[i])) return joined;
        }
    }
    if (!can_turn) return std::nullopt;
    joined = {leg.reversed(), {}};
    changes_over_at(joined.leg.to);
    return joined;
}

Route trace_field(const Agent& agent, int most) {
    Route route;
    route.push_back(agent.leg.from);
    route.push_back(agent.leg.to);
    if (!agent.leg.to.centred()) route.push_back(agent.leg.to.to_centre());
    for (auto next = agent.field->next(agent.leg.to.tile()); next && most > 0; --most) {
        route.push_back({*next});
        next = agent.field->next(*next);
    }
    return route;
}

}  // namespace wayfare
