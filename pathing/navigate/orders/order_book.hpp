#pragma once

#include <vector>

#include "pathing/navigate/orders/breaking.hpp"
#include "pathing/navigate/orders/fleeing.hpp"
#include "pathing/navigate/orders/groups.hpp"
#include "pathing/navigate/orders/working_places.hpp"

namespace wayfare::pathing::detail {

/// The trip that carries out an order by itself. For any other order, it is where to begin.
Trip trip_for(const Order& order, Point leader);

/// Turns the game's orders into trips for the planner. Most orders are one trip, and then cost
/// nothing here. An agent has a Duty only while it has a queue, goes in a group, flees or wanders.
class OrderBook {
public:
    OrderBook(Agents& agents, const Kinds& kinds, Planner& planner)
        : all_{agents, kinds, planner} {}

    /// Replaces an agent's orders.
    void give(AgentIndex index, Order order);
    void queue(AgentIndex index, Order order);
    /// Lets an agent that has arrived be moved away: it keeps only an order that goes on.
    void forget_goal(AgentIndex index);
    /// Before an agent is removed.
    void forget(AgentIndex index) { all_.duties.erase(index); }

    /// The present one first. They may name agents that have been removed.
    std::vector<Order> orders_of(AgentIndex index) const;
    const std::map<AgentIndex, Duty>& duties() const { return all_.duties; }
    std::size_t count_of(AgentIndex index) const;
    void describe(AgentIndex index, AgentStatus& status) const;

    /// Before the planning of a frame.
    void begin_frame() { groups_.form(); }
    /// Between the planning and the moving, so that a group sets off as one.
    void lead_groups(Time duration) { groups_.carry_on(duration); }
    /// After the moving. Returns the work spent, which only fleeing keeps within `allowance`.
    Work end_frame(Time duration, Work allowance, const Breaking::IsAtDoor& is_at_door);

    /// Gives a loaded agent its orders, of which it may have finished the first.
    void resume(AgentIndex index, std::vector<Order> orders, bool has_arrived);
    /// The same before archive(), which has the rest. Returns what its Trip begins as.
    Trip put_back(AgentIndex index, std::vector<Order> orders);
    /// After the agents.
    void archive(Archive& io);

private:
    void begin(AgentIndex index, std::vector<Order> orders);
    bool has_finished(AgentIndex index, const Order& order) const;
    void take_next_orders();
    void hush();

    Orders all_;
    WorkingPlaces places_{all_};
    Groups groups_{all_, places_};
    Fleeing fleeing_{all_};
    Breaking breaking_{all_.agents};
};

}  // namespace wayfare::pathing::detail
