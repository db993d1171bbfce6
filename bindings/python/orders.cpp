#include "bindings/python/crowd.hpp"

namespace wayfare::python {
namespace {

/// An order is never for all agents unless they are listed.
std::vector<AgentHandle> those_ordered(const Crowd& crowd, py::handle agents) {
    if (agents.is_none()) throw py::type_error("None is not an agent");
    return crowd.own_all(agents);
}

void give(Crowd& crowd, py::handle agents, const Order& order) {
    detail::give_all(crowd.stage, those_ordered(crowd, agents), order);
}

}  // namespace

void bind_orders(py::class_<Crowd>& type) {
    type.def(
            "give",
            [](Crowd& crowd, py::handle agents, py::handle order) {
                give(crowd, agents, crowd.order_of(order));
            },
            "agent"_a, "order"_a, "Gives one agent or several an order, in place of all they had.")
        .def(
            "queue",
            [](Crowd& crowd, py::handle agents, py::handle given) {
                const Order order = crowd.order_of(given);
                detail::queue_all(crowd.stage, those_ordered(crowd, agents), order);
            },
            "agent"_a, "order"_a,
            "Gives an order to begin when they have finished those they have.")
        .def(
            "orders",
            [](const Crowd& crowd, Agent agent) {
                return list_of(crowd.stage.orders(crowd.own(agent)),
                               [&](const Order& order) { return crowd.python_order(order); });
            },
            "agent"_a, "The present order, and then the queue.")
        .def(
            "send",
            [](Crowd& crowd, py::handle agents, py::handle goal, bool nearest) {
                give(crowd, agents, Order::go(goal_on(crowd.map(), goal), nearest));
            },
            "agent"_a, "goal"_a, py::kw_only(), "nearest"_a = false,
            "With `nearest`, they go as near as they can to a goal that is cut off.")
        .def(
            "send_each",
            [](Crowd& crowd, py::handle agents, py::handle given, bool nearest) {
                const std::vector<Point> goals = tiles_on(crowd.map(), given);
                detail::send_all(crowd.stage, crowd.own_each(agents, goals.size()), goals, nearest);
            },
            "agents"_a, "goals"_a, py::kw_only(), "nearest"_a = false,
            "Sends each agent to a tile of its own.")
        .def(
            "follow",
            [](Crowd& crowd, py::handle agents, Agent leader, double within) {
                give(crowd, agents, Order::follow(crowd.own(leader), within));
            },
            "agent"_a, "leader"_a, "within"_a = 1.0)
        .def(
            "patrol",
            [](Crowd& crowd, py::handle agents, py::handle stops) {
                give(crowd, agents, Order::patrol(tiles_on(crowd.map(), stops)));
            },
            "agent"_a, "stops"_a)
        .def(
            "stop", [](Crowd& crowd, py::handle agents) { give(crowd, agents, {}); }, "agent"_a)
        .def(
            "hold", [](Crowd& crowd, py::handle agents) { give(crowd, agents, Order::hold()); },
            "agent"_a, "Like stop(), but they are never pushed until their next order.")
        .def(
            "replan",
            [](Crowd& crowd, Agent agent) { crowd.stage.navigator().replan(crowd.own(agent)); },
            "agent"_a, "Has an agent plan its route again, ahead of other agents.");
}

}  // namespace wayfare::python
