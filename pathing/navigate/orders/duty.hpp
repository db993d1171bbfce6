#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "pathing/navigate/order.hpp"
#include "pathing/navigate/orders/near_flood.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// The orders of an agent that has more than its Trip says: a queue, or an order that takes many
/// trips.
struct Duty {
    std::vector<Order> orders;  ///< The present one first.
    /// Whether it had finished its order in the saved game, and so tells of no arrival yet.
    bool is_quiet = false;
    std::uint32_t group = 0;   ///< The number of its Group, if it is on its way in one.
    Time ready_since = never;  ///< When it began to wait for the rest of its next group.
    Time rests_until = never;  ///< For a wanderer that pauses.
    std::uint32_t strolls = 0;
    std::uint64_t threats_seen = 0;  ///< A digest of where they were when it last fled.

    const Order& order() const { return orders.front(); }
};

/// What all the parts of an OrderBook share.
struct Orders {
    Agents& agents;
    const Kinds& kinds;
    Planner& planner;
    std::map<AgentIndex, Duty> duties{};
    NearFlood flood{};
    Work spent = 0;  ///< In this frame.

    Duty* duty_of(AgentIndex index) {
        const auto found = duties.find(index);
        return found != duties.end() ? &found->second : nullptr;
    }
    /// Whether it has come to the end of its trip, and that trip is its whole order.
    bool has_arrived(AgentIndex index) const {
        return agents[index].state == State::arrived && !agents[index].trip.goes_on;
    }

    /// Has the planner take an agent on a trip.
    void send(AgentIndex index, Trip trip) { planner.send(index, std::move(trip)); }
    /// Has it finish its step, and wait for more.
    void have_wait(AgentIndex index) {
        send(index, {.type = Trip::Type::go,
                     .nearest = true,
                     .goal = agents.walker(index).tile(),
                     .goes_on = true});
    }
    /// Takes it on a trip by a path that is known, whose end is the trip's goal.
    void lead(AgentIndex index, Trip trip, std::span<const Point> path) {
        trip.type = Trip::Type::go;
        trip.nearest = true;
        trip.goal = path.back();
        if (path.size() == 1) return send(index, std::move(trip));
        agents.give_trip(index, std::move(trip), agents[index].travelling());
        planner.lead(index, path);
    }
};

}  // namespace wayfare::pathing::detail
