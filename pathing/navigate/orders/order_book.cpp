#include "pathing/navigate/orders/order_book.hpp"

#include <algorithm>
#include <utility>

#include "pathing/navigate/archiving.hpp"
#include "pathing/navigate/orders/wandering.hpp"

namespace wayfare::pathing::detail {
namespace {

bool is_one_trip(const Order& order) {
    return order.type < OrderType::flee && !order.group;
}

/// An order without what the navigator fills in as it goes.
Order as_given(Order order) {
    order.next_stop = 0;
    if (order.group) order.group->offset.reset();
    return order;
}

bool repeats(const Order& order, const Order& present) {
    return order.group && order.group->offset ? order == present
                                              : as_given(order) == as_given(present);
}

Order order_of(const Trip& trip) {
    switch (trip.type) {
        case Trip::Type::go:
            return Order::go(trip.goal, trip.nearest);
        case Trip::Type::follow:
            return Order::follow(trip.leader, trip.goal.range(), trip.goal.needs_sight());
        case Trip::Type::patrol:
            return Order::patrol(trip.stops, trip.stop);
        case Trip::Type::none:
            break;
    }
    return trip.holds ? Order::hold() : Order{};
}

}  // namespace

Trip trip_for(const Order& order, Point leader) {
    // Followers that keep closer than this only crowd round their leader.
    constexpr double least_range_to_spread = 2;
    switch (order.type) {
        case OrderType::go:
            return {.type = Trip::Type::go,
                    .nearest = order.nearest,
                    .goal = order.goal,
                    .spreads = order.goal.range() > 0 && order.goal.line() != Goal::Line::walk};
        case OrderType::follow:
            return {.type = Trip::Type::follow,
                    .nearest = true,
                    .goal = Goal(leader).with(order.distance,
                                              order.sight ? Goal::Line::sight : Goal::Line::walk),
                    .leader = order.agents.front(),
                    .spreads = order.sight || order.distance >= least_range_to_spread};
        case OrderType::patrol:
            return {.type = Trip::Type::patrol,
                    .stop = static_cast<std::uint32_t>(order.next_stop),
                    .goal = order.places[order.next_stop],
                    .stops = order.places};
        case OrderType::flee:
        case OrderType::wander:
            return {.type = Trip::Type::go, .goal = order.goal};
        case OrderType::stop:
        case OrderType::hold:
            break;
    }
    return {.holds = order.type == OrderType::hold};
}

void OrderBook::give(AgentIndex index, Order order) {
    Duty* const duty = all_.duty_of(index);
    if (duty != nullptr && !is_one_trip(order) && repeats(order, duty->order()))
        return duty->orders.resize(1);
    std::vector<Order> orders;
    orders.push_back(std::move(order));
    begin(index, std::move(orders));
}

void OrderBook::queue(AgentIndex index, Order order) {
    if (Duty* const duty = all_.duty_of(index)) return duty->orders.push_back(std::move(order));
    Order present = order_of(all_.agents[index].trip);
    if (has_finished(index, present) && !order.group) return give(index, std::move(order));
    all_.duties[index].orders = {std::move(present), std::move(order)};
}

void OrderBook::forget_goal(AgentIndex index) {
    const Trip& trip = all_.agents[index].trip;
    if (trip.type != Trip::Type::go || trip.goes_on) return;
    all_.agents.give_trip(index, {}, false);
    Duty* const duty = all_.duty_of(index);
    if (duty == nullptr || duty->order().type != OrderType::go) return;
    duty->orders.front() = {};
    duty->group = 0;
    if (duty->orders.size() == 1) forget(index);
}

void OrderBook::begin(AgentIndex index, std::vector<Order> orders) {
    Agents& agents = all_.agents;
    const auto before = all_.duties.extract(index);
    Order& order = orders.front();
    agents.set_throttle(index, 1);
    if (order.type == OrderType::follow && !agents.contains(order.agents.front())) {
        agents.tell(index, AgentEvent::Type::lost_leader);
        order = {};
    }

    if (is_one_trip(order)) {
        const bool follows = order.type == OrderType::follow;
        all_.send(index,
                  trip_for(order, follows ? agents.place(order.agents[0].index).tile() : Point{}));
        places_.enrol(index);
        if (orders.size() == 1) return;
    } else {
        // A game may move a group's goal, or change whom to flee, in every frame.
        const Order* const last = before ? &before.mapped().order() : nullptr;
        const Point here = agents.walker(index).tile();
        const bool walks_on = last != nullptr && last->type == order.type && !is_one_trip(*last) &&
                              agents[index].state == State::moving &&
                              4 * squared_tiles_apart(last->goal.anchor(), order.goal.anchor()) <=
                                  squared_tiles_apart(here, order.goal.anchor());
        if (!walks_on) all_.have_wait(index);
        if (last != nullptr && last->group && order.group && !order.group->offset &&
            order.group->shape == Formation::Shape::keep && before.mapped().group != 0)
            order.group->offset = last->group->offset;
        order.group ? groups_.enrol(index) : fleeing_.look_soon();
    }
    all_.duties[index].orders = std::move(orders);
}

bool OrderBook::has_finished(AgentIndex index, const Order& order) const {
    switch (order.type) {
        case OrderType::go:
            return all_.has_arrived(index);
        case OrderType::flee:
            return all_.has_arrived(index) &&
                   all_.agents.arrival(index).outcome == Outcome::reached;
        case OrderType::wander:
            return false;
        default:
            return all_.agents[index].trip.type == Trip::Type::none;
    }
}

/// Agents that are to go on as a group wait for one another, but not for ever.
void OrderBook::take_next_orders() {
    constexpr Time patience = 10 * time_per_second;
    struct Muster {
        std::vector<AgentIndex> ready{};
        Time since = never;
        bool is_complete = true;
    };
    const Time now = all_.agents.now();
    std::vector<AgentIndex> going_on;
    std::map<Order, Muster> musters;
    for (auto& [index, duty] : all_.duties) {
        if (duty.orders.size() == 1 || !has_finished(index, duty.order())) continue;
        if (!duty.orders[1].group) {
            going_on.push_back(index);
            continue;
        }
        duty.ready_since = std::min(duty.ready_since, now);
        Muster& muster = musters[as_given(duty.orders[1])];
        muster.ready.push_back(index);
        muster.since = std::min(muster.since, duty.ready_since);
    }
    for (const auto& [index, duty] : all_.duties) {
        if (musters.empty()) break;
        const Agent& agent = all_.agents[index];
        if (duty.orders.size() == 1 || !duty.orders[1].group || duty.ready_since != never ||
            duty.order().type != OrderType::go || agent.paused() || agent.hindrance.jammed ||
            agent.shown_state() == AgentState::stranded)
            continue;
        if (const auto muster = musters.find(as_given(duty.orders[1])); muster != musters.end())
            muster->second.is_complete = false;
    }
    for (const auto& [order, muster] : musters) {
        if (muster.is_complete || now - muster.since >= patience)
            going_on.insert(going_on.end(), muster.ready.begin(), muster.ready.end());
    }
    for (const AgentIndex index : going_on) {
        const std::vector<Order>& orders = all_.duties[index].orders;
        begin(index, {orders.begin() + 1, orders.end()});
    }
}

Work OrderBook::end_frame(Time duration, Work allowance, const Breaking::IsAtDoor& is_at_door) {
    breaking_.carry_on(duration, is_at_door);
    places_.carry_on();
    fleeing_.carry_on(allowance);
    for (auto& [index, duty] : all_.duties) {
        if (duty.order().type == OrderType::wander) wander(all_, index, duty);
    }
    hush();
    take_next_orders();
    return std::exchange(all_.spent, 0);
}

void OrderBook::hush() {
    if (all_.duties.empty()) return;
    std::erase_if(all_.agents.events, [&](const AgentEvent& event) {
        const bool is_arrival =
            event.type == AgentEvent::Type::arrived && all_.agents.contains(event.agent);
        Duty* const duty = is_arrival ? all_.duty_of(event.agent.index) : nullptr;
        return duty != nullptr && std::exchange(duty->is_quiet, false);
    });
}

std::size_t OrderBook::count_of(AgentIndex index) const {
    const auto duty = all_.duties.find(index);
    return duty != all_.duties.end() ? duty->second.orders.size() : 1;
}

std::vector<Order> OrderBook::orders_of(AgentIndex index) const {
    const auto duty = all_.duties.find(index);
    std::vector<Order> orders(1);
    if (duty != all_.duties.end()) orders = duty->second.orders;
    if (is_one_trip(orders.front())) orders.front() = order_of(all_.agents[index].trip);
    return orders;
}

void OrderBook::describe(AgentIndex index, AgentStatus& status) const {
    const Trip& trip = all_.agents[index].trip;
    status.order = trip.holds ? OrderType::hold : static_cast<OrderType>(trip.type);
    status.breaks = breaking_.tile_of(index);
    const auto duty = all_.duties.find(index);
    if (duty == all_.duties.end()) return;
    const Order& order = duty->second.order();
    status.order = order.type;
    status.orders_queued = static_cast<int>(duty->second.orders.size()) - 1;
    if (!order.group) return;
    if (trip.goes_on) status.goal = order.goal.anchor();
    if (status.arrival && order.group->facing) status.heading = centre_of(*order.group->facing);
}

void OrderBook::resume(AgentIndex index, std::vector<Order> orders, bool has_arrived) {
    const bool is_quiet = has_arrived && !is_one_trip(orders.front());
    begin(index, std::move(orders));
    if (is_quiet) all_.duties[index].is_quiet = true;
}

Trip OrderBook::put_back(AgentIndex index, std::vector<Order> orders) {
    Trip trip = trip_for(orders.front(), {});
    if (orders.size() > 1 || !is_one_trip(orders.front()))
        all_.duties[index].orders = std::move(orders);
    return trip;
}

void OrderBook::archive(Archive& io) {
    const Time now = all_.agents.now();
    // A snapshot has the orders in its lasting part.
    io.copied(all_.duties);
    for (auto& [index, duty] : all_.duties) {
        io(duty.is_quiet, duty.group, duty.strolls, duty.threats_seen, duty.rests_until);
        archive_time_or_never(io, duty.ready_since, now);
        io.require(duty.group == 0 || duty.order().group);
    }
    io(groups_, places_, fleeing_, breaking_);
}

}  // namespace wayfare::pathing::detail
