#include "bindings/c/held_stage.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

wayfare_status give_one(wayfare_navigator navigator, wayfare_agent agent,
                        const wayfare_order& order) {
    return wayfare_navigator_give(navigator, &agent, 1, &order);
}

}  // namespace

wayfare_status wayfare_navigator_give(wayfare_navigator navigator, const wayfare_agent* agents,
                                      size_t count, const wayfare_order* order) {
    return changing(navigator, [&](Stage& stage) {
        detail::give_all(stage, agents_in(stage, agents, count), order_of(stage, needed(order)));
    });
}

wayfare_status wayfare_navigator_queue(wayfare_navigator navigator, const wayfare_agent* agents,
                                       size_t count, const wayfare_order* order) {
    return changing(navigator, [&](Stage& stage) {
        detail::queue_all(stage, agents_in(stage, agents, count), order_of(stage, needed(order)));
    });
}

wayfare_status wayfare_navigator_send(wayfare_navigator navigator, const wayfare_agent* agents,
                                      size_t count, const wayfare_place* goals, int32_t nearest) {
    return changing(navigator, [&](Stage& stage) {
        detail::send_all(stage, agents_in(stage, agents, count), points_of(goals, count),
                         nearest != 0);
    });
}

wayfare_status wayfare_agent_orders(wayfare_navigator navigator, wayfare_agent agent,
                                    wayfare_order* orders, size_t capacity, size_t* count) {
    return lending(navigator, [&](const Stage& stage, Loans& loans) {
        give_list(
            stage.orders(agent_in(stage, agent)),
            [&](const Order& order) { return c_order(order, loans); }, orders, capacity, count);
    });
}

wayfare_status wayfare_agent_replan(wayfare_navigator navigator, wayfare_agent agent) {
    return changing(navigator,
                    [&](Stage& stage) { stage.navigator().replan(agent_in(stage, agent)); });
}

wayfare_status wayfare_agent_send(wayfare_navigator navigator, wayfare_agent agent,
                                  const wayfare_place* goal, int32_t nearest) {
    return wayfare_navigator_send(navigator, &agent, 1, goal, nearest);
}

wayfare_status wayfare_agent_follow(wayfare_navigator navigator, wayfare_agent agent,
                                    wayfare_agent leader, double within) {
    return give_one(
        navigator, agent,
        {.type = WAYFARE_ORDER_FOLLOW, .agents = &leader, .agent_count = 1, .distance = within});
}

wayfare_status wayfare_agent_patrol(wayfare_navigator navigator, wayfare_agent agent,
                                    const wayfare_place* stops, size_t count) {
    return give_one(navigator, agent,
                    {.type = WAYFARE_ORDER_PATROL, .places = stops, .place_count = count});
}

wayfare_status wayfare_agent_stop(wayfare_navigator navigator, wayfare_agent agent) {
    return give_one(navigator, agent, {.type = WAYFARE_ORDER_STOP});
}

wayfare_status wayfare_agent_hold(wayfare_navigator navigator, wayfare_agent agent) {
    return give_one(navigator, agent, {.type = WAYFARE_ORDER_HOLD});
}
