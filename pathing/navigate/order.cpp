#include "pathing/navigate/order.hpp"

#include <tuple>
#include <utility>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing {

Order Order::go(const Goal& goal, bool nearest) {
    return {.type = OrderType::go, .goal = goal, .nearest = nearest};
}

Order Order::go_together(const Goal& goal, const Formation& formation, bool nearest) {
    return {.type = OrderType::go, .goal = goal, .nearest = nearest, .group = formation};
}

Order Order::follow(AgentHandle leader, double within, bool sight) {
    return {.type = OrderType::follow, .agents = {leader}, .distance = within, .sight = sight};
}

Order Order::patrol(std::vector<Point> stops, std::size_t first_stop) {
    return {.type = OrderType::patrol, .places = std::move(stops), .next_stop = first_stop};
}

Order Order::hold() {
    return {.type = OrderType::hold};
}

Order Order::flee(std::vector<AgentHandle> agents, double distance, std::vector<Point> places) {
    return {.type = OrderType::flee,
            .agents = std::move(agents),
            .places = std::move(places),
            .distance = distance};
}

Order Order::wander(const Goal& home) {
    return {.type = OrderType::wander, .goal = home};
}

std::partial_ordering operator<=>(const Order& a, const Order& b) {
    const auto figures = [](const Order& order) {
        const Formation group = order.group.value_or(Formation{});
        return std::tuple(order.type, order.nearest, order.next_stop, order.distance, order.sight,
                          order.group.has_value(), group.shape, group.facing, group.abreast,
                          group.offset);
    };
    if (const auto order = figures(a) <=> figures(b); std::is_neq(order)) return order;
    return std::tie(a.goal, a.agents, a.places) <=> std::tie(b.goal, b.agents, b.places);
}

std::optional<std::string> refusal(const Order& order, Extent map) {
    if (auto reason = refusal(order.goal, map)) return reason;
    for (const Point place : order.places) {
        if (auto reason = refusal(place, map)) return reason;
    }
    if (!(order.distance >= 0)) return "a distance to follow at or flee to must be 0 or more";
    if (order.type == OrderType::follow && order.agents.size() != 1)
        return "a follower needs one leader";
    if (order.type == OrderType::follow && order.sight && order.distance > Goal::longest_sight)
        return "a leader can be seen from at most 100 tiles away";
    if (order.type == OrderType::patrol && order.next_stop >= order.places.size())
        return "the patrol has no such stop";
    if (order.type >= OrderType::flee && order.distance > Order::longest_flight)
        return "an agent can flee to at most 200 tiles";
    if (!order.group) return std::nullopt;

    const Rect in_reach = Rect{0, 0, 1, 1}.grown(Grid::max_side);
    if (order.type != OrderType::go) return "only an order to go can be for a group";
    if (order.group->abreast < 0) return "a row cannot have a negative number of agents";
    if (order.group->facing == Point{}) return "a group's facing cannot be 0,0";
    if (!in_reach.contains(order.group->facing.value_or(Point{})) ||
        !in_reach.contains(order.group->offset.value_or(Point{})))
        return "a group's facing and offsets must be from -8192 to 8192";
    return std::nullopt;
}

}  // namespace wayfare::pathing
