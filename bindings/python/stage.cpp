// Spawning, roaming, leaving, traffic and queues.

#include "bindings/python/crowd.hpp"

namespace wayfare::python {
namespace {

py::list spawn(Crowd& crowd, int count, int kind, py::handle at, int scatter, py::handle to,
               bool nearest, const std::string& afterwards, std::optional<double> speed,
               std::uint64_t seed) {
    Spawn wanted{
        kind,  count, {}, scatter, {}, nearest, named<Afterwards>(afterwards, "afterwards"),
        speed, seed};
    if (!at.is_none()) wanted.at = tile_on(*crowd.grid(kind), at);
    if (!to.is_none()) wanted.to = goal_on(*crowd.grid(kind), to);
    const auto add_them = [&] {
        const auto locks = crowd.lock_live_grids();
        return crowd.stage.spawn(wanted);
    };
    return crowd.python_agents(add_them());
}

Spawner spawner_of(const Crowd& crowd, py::handle given) {
    const Rect area = rect_of(given.attr("area"));
    const py::object total = given.attr("total");
    return {.at = {area.x, area.y},
            .to = goal_on(crowd.map(), given.attr("to")),
            .every = whole_of(given.attr("every")),
            .count = whole_of(given.attr("count")),
            .kind = whole_of(given.attr("kind")),
            .leave = py::bool_(given.attr("leave")),
            .offset = whole_of(given.attr("offset")),
            .then = converted(given.attr("then"),
                              [&](py::handle order) { return crowd.order_of(order); }),
            .size = {area.width, area.height},
            .total = total.is_none() ? std::nullopt : std::optional(whole_of(total)),
            .sent = whole_of(given.attr("sent")),
            .speed_spread = py::float_(given.attr("speed_spread")),
            .seed = given.attr("seed").cast<std::uint64_t>()};
}

py::object python_spawner(const Crowd& crowd, const Spawner& one) {
    return python_class("Spawner")(
        python_rect({one.at.x, one.at.y, one.size.x, one.size.y}), python_goal(one.to),
        "every"_a = one.every, "count"_a = one.count, "kind"_a = one.kind, "leave"_a = one.leave,
        "offset"_a = one.offset,
        "then"_a = py::tuple(
            list_of(one.then, [&](const Order& order) { return crowd.python_order(order); })),
        "total"_a = one.total, "sent"_a = one.sent, "speed_spread"_a = one.speed_spread,
        "seed"_a = one.seed);
}

}  // namespace

void bind_stage(py::class_<Crowd>& type) {
    using Self = const Crowd&;
    type.def("spawn", &spawn, "count"_a, py::kw_only(), "kind"_a = 0, "at"_a = py::none(),
             "scatter"_a = 0, "to"_a = py::none(), "nearest"_a = false, "afterwards"_a = "stays",
             "speed"_a = py::none(), "seed"_a = 0,
             "Adds agents with goals. By default both ends are random. Solid agents that find no "
             "room are left out.")
        .def(
            "set_afterwards",
            [](Crowd& crowd, Agent agent, const std::string& afterwards) {
                crowd.stage.set_afterwards(crowd.own(agent),
                                           named<Afterwards>(afterwards, "afterwards"));
            },
            "agent"_a, "afterwards"_a,
            "Says what an agent does when it arrives. For it to leave, give its order after this.")
        .def(
            "set_towns",
            [](Crowd& crowd, py::handle towns) {
                crowd.stage.set_towns(tiles_on(crowd.map(), towns));
            },
            "towns"_a)
        .def("spawners",
             [](Self crowd) {
                 return list_of(crowd.stage.spawners(),
                                [&](const Spawner& one) { return python_spawner(crowd, one); });
             })
        .def(
            "set_spawners",
            [](Crowd& crowd, py::handle spawners) {
                crowd.stage.set_spawners(
                    converted(spawners, [&](py::handle one) { return spawner_of(crowd, one); }));
            },
            "spawners"_a)
        .def(
            "newcomers",
            [](Self crowd) {
                return list_of(crowd.stage.newcomers(), [&](Newcomer one) {
                    return py::make_tuple(crowd.python_agent(one.agent), one.spawner);
                });
            },
            "The agents that spawners added in the last advance(), each with its spawner's index.")
        .def(
            "leavers",
            [](Self crowd) {
                return list_of(crowd.stage.leavers(), [&](Leaver one) {
                    return py::make_tuple(crowd.python_agent(one.agent), one.cost_paid);
                });
            },
            "The agents that left in the last advance(), each with the cost that it paid.")
        .def(
            "queues",
            [](Self crowd) {
                return list_of(crowd.stage.navigator().queues().queues, [&](const Queue& one) {
                    return python_class("Queue")(
                        tuple_of(crowd.map(), one.place), name_of(one.cause),
                        crowd.python_agents(one.waiting), one.passed, one.lost);
                });
            },
            "What solid agents are waiting for. It is counted four times a second.")
        .def(
            "holdups",
            [](Self crowd) {
                return list_of(crowd.stage.navigator().holdups(), [&](const Holdup& one) {
                    return python_class("Holdup")(crowd.python_agent(one.agent),
                                                  tuple_of(crowd.map(), one.place), one.lasted,
                                                  one.lost);
                });
            },
            "The waits that the last advance() found to have ended.")
        .def(
            "record_traffic", [](Crowd& crowd) { crowd.stage.record_traffic(); },
            "From now on, records where agents walk even while congestion is off.")
        .def(
            "traffic",
            [](Self crowd, py::handle tile) {
                return crowd.stage.traffic(tile_on(crowd.map(), tile));
            },
            "tile"_a, "How busy a tile has been recently, from 0 to 1.");
}

}  // namespace wayfare::python
