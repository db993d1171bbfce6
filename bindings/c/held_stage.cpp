#include "bindings/c/held_stage.hpp"

namespace wayfare::pathing::detail::c {

static_assert(WAYFARE_ORDER_WANDER == number_of(OrderType::wander) &&
              WAYFARE_SHAPE_BOX == number_of(Formation::Shape::box));

Handles<HeldStage>& stages() {
    static Handles<HeldStage> all("navigator");
    return all;
}

std::shared_ptr<HeldStage> stage_to_change(wayfare_navigator navigator) {
    std::shared_ptr<HeldStage> held = stages()[navigator];
    held->spare_snapshot.reset();
    return held;
}

AgentHandle agent_in(const Stage& stage, wayfare_agent handle) {
    const auto agent = unpacked<AgentHandle>(handle);
    if (!stage.navigator().contains(agent))
        throw StaleHandle("this navigator has no such agent, or it has been removed");
    return agent;
}

std::vector<AgentHandle> agents_in(const Stage& stage, const wayfare_agent* handles,
                                   std::size_t count) {
    return take_list(handles, count, [&](wayfare_agent handle) { return agent_in(stage, handle); });
}

Order order_of(const Stage& stage, const wayfare_order& given) {
    Order order{.type = enum_of(given.type, OrderType::wander, "type of order"),
                .nearest = given.nearest != 0,
                .agents = agents_in(stage, given.agents, given.agent_count),
                .places = points_of(given.places, given.place_count),
                .next_stop = static_cast<std::size_t>(given.next_stop),
                .distance = given.distance,
                .sight = given.sight != 0};
    if (has_goal(order)) order.goal = goal_of(given.goal);
    if (given.together == 0) return order;
    const wayfare_formation& formation = given.formation;
    Formation& group = order.group.emplace();
    group.shape = enum_of<Formation::Shape>(formation.shape, "shape");
    group.abreast = formation.abreast;
    if (formation.facing_x != 0 || formation.facing_y != 0)
        group.facing = {formation.facing_x, formation.facing_y};
    if (formation.has_offset != 0) group.offset = {formation.offset_x, formation.offset_y};
    return order;
}

wayfare_order c_order(const Order& order, Loans& loans) {
    const Formation group = order.group.value_or(Formation{});
    const Point facing = group.facing.value_or(Point{});
    const Point offset = group.offset.value_or(Point{});
    return {.type = number_of(order.type),
            .nearest = number_of(order.nearest),
            .goal = has_goal(order) ? c_goal(order.goal, loans) : wayfare_goal{},
            .agents = loans.lend(order.agents, packed<AgentHandle>),
            .agent_count = order.agents.size(),
            .places = loans.lend(order.places, c_place),
            .place_count = order.places.size(),
            .distance = order.distance,
            .sight = number_of(order.sight),
            .next_stop = number_of(order.next_stop),
            .together = number_of(order.group.has_value()),
            .formation = {number_of(group.shape), facing.x, facing.y, group.abreast,
                          number_of(group.offset.has_value()), offset.x, offset.y}};
}

wayfare_goal c_goal(const Goal& goal, Loans& loans) {
    return {loans.lend(goal.parts(), c_rect), goal.parts().size(), goal.range(),
            number_of(goal.needs_sight()), 0};
}

}  // namespace wayfare::pathing::detail::c
