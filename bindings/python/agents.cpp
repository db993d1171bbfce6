// Adding, finding, reading and moving a navigator's agents.

#include "bindings/python/crowd.hpp"

namespace wayfare::python {
namespace {

py::object python_status(const Crowd& crowd, AgentHandle agent) {
    const AgentStatus status = crowd.stage.navigator().status(agent);
    const Grid& map = crowd.map();
    const Location facing = detail::facing_of(status);
    const py::object none = py::none();
    return python_class("Status")(
        name_of(status.state), detail::kind_index_of(crowd.stage, status.kind),
        tuple_of(map, status.tile), tuple_of(map, status.location),
        py::make_tuple(status.velocity.x, status.velocity.y), py::make_tuple(facing.x, facing.y),
        tuple_of(map, status.goal), status.speed, status.cost_paid,
        crowd.stage.navigator().tag(agent), name_of(status.order), status.orders_queued,
        status.stop, status.arrival ? py::cast(name_of(status.arrival->outcome)) : none,
        status.arrival.value_or(Arrival{}).goal_index,
        status.breaks ? tuple_of(map, *status.breaks) : none, status.paused, status.holds,
        status.driven, status.replanning, status.shares_field, status.at_door, status.walled_in,
        status.queues, status.steps_aside, status.jammed);
}

/// A row of x and y for each.
py::array_t<double> vector_rows(const std::vector<Location>& vectors) {
    py::array_t<double> array({std::ssize(vectors), py::ssize_t{2}});
    double* out = array.mutable_data();
    for (const Location vector : vectors) {
        *out++ = vector.x;
        *out++ = vector.y;
    }
    return array;
}

using Reading = Location (*)(const Stage&, AgentHandle);

std::vector<Location> read_each(const Crowd& crowd, py::handle agents, Reading read) {
    std::vector<Location> all;
    for (const AgentHandle agent : crowd.own_all(agents)) all.push_back(read(crowd.stage, agent));
    return all;
}

std::vector<Location> report_each(Crowd& crowd, py::handle agents, py::handle positions) {
    std::vector<Location> locations = locations_of(positions);
    detail::report_all(crowd.stage, crowd.own_each(agents, locations.size()), locations);
    return locations;
}

std::vector<Location> safe_velocities(const Crowd& crowd, py::handle agents,
                                      const Numbers& wanted) {
    if (wanted.size() > 0 && (wanted.ndim() == 0 || wanted.shape(wanted.ndim() - 1) != 2))
        throw py::value_error("a velocity is (x, y)");
    std::vector<Location> safe;
    const double* next = wanted.data();
    for (const AgentHandle agent : crowd.own_each(agents, wanted.size() / 2)) {
        safe.push_back(crowd.stage.navigator().safe_velocity(agent, {next[0], next[1]}));
        next += 2;
    }
    return safe;
}

py::object nearest_agent(const Crowd& crowd, py::handle place, const py::object& suits) {
    const Navigator& navigator = crowd.stage.navigator();
    if (suits.is_none()) {
        const auto nearest = navigator.nearest_agent(location_of(place));
        return nearest ? py::cast(crowd.python_agent(*nearest)) : py::none();
    }
    // Python code might change the navigator, so it never runs inside one of its calls.
    for (const AgentHandle handle : navigator.agents_near(location_of(place), no_route)) {
        py::object agent = py::cast(crowd.python_agent(handle));
        if (py::bool_(suits(agent))) return agent;
    }
    return py::none();
}

void bind_finding(py::class_<Crowd>& type) {
    using Self = const Crowd&;
    type.def("contains", &Crowd::contains, "agent"_a)
        .def(
            "has_room",
            [](Self crowd, py::handle tile, int kind) {
                return detail::has_room(crowd.stage, kind, tile_on(*crowd.grid(kind), tile));
            },
            "tile"_a, py::kw_only(), "kind"_a = 0,
            "Whether an agent could be added on exactly this tile now.")
        .def(
            "agents", [](Self crowd) { return crowd.python_agents(crowd.stage.agents()); },
            "All of them, oldest first.")
        .def(
            "agents_in",
            [](Self crowd, py::handle area) {
                return crowd.python_agents(
                    crowd.stage.navigator().agents_in(part_on(crowd.map(), area)));
            },
            "area"_a)
        .def(
            "agents_near",
            [](Self crowd, py::handle place, double distance) {
                return crowd.python_agents(
                    crowd.stage.navigator().agents_near(location_of(place), distance));
            },
            "place"_a, "distance"_a, "Those within a straight distance, nearest first.")
        .def("nearest_agent", &nearest_agent, "place"_a, "suits"_a = py::none(),
             "The nearest on the same level, of those for which suits(agent) is true.");
}

void bind_reading(py::class_<Crowd>& type) {
    using Self = const Crowd&;
    const py::arg_v all = "agents"_a = py::none();
    type.def(
            "positions",
            [](Self crowd, py::handle agents) {
                return rows_of(crowd.map(),
                               read_each(crowd, agents, [](const Stage& stage, AgentHandle agent) {
                                   return stage.location(agent);
                               }));
            },
            all, "Where to draw them, with a row for each. By default it reads all of agents().")
        .def(
            "velocities",
            [](Self crowd, py::handle agents) {
                return vector_rows(
                    read_each(crowd, agents, [](const Stage& stage, AgentHandle agent) {
                        return stage.navigator().status(agent).velocity;
                    }));
            },
            all, "A row for each, in tiles a second.")
        .def(
            "facings",
            [](Self crowd, py::handle agents) {
                return vector_rows(
                    read_each(crowd, agents, [](const Stage& stage, AgentHandle agent) {
                        return detail::facing_of(stage.navigator().status(agent));
                    }));
            },
            all, "A row for each: of length 1, or zeros if it faces no way yet.")
        .def(
            "next_waypoints",
            [](Self crowd, py::handle agents) {
                return rows_of(crowd.map(), read_each(crowd, agents, detail::waypoint_or_location));
            },
            all, "A row for each: where to steer it, or where it is if it has no route.")
        .def(
            "states",
            [](Self crowd, py::handle agents) {
                return list_of(crowd.own_all(agents), [&](AgentHandle agent) {
                    return name_of(crowd.stage.navigator().status(agent).state);
                });
            },
            all)
        .def(
            "statuses",
            [](Self crowd, py::handle agents) {
                return list_of(crowd.own_all(agents),
                               [&](AgentHandle agent) { return python_status(crowd, agent); });
            },
            all)
        .def(
            "status",
            [](Self crowd, Agent agent) { return python_status(crowd, crowd.own(agent)); },
            "agent"_a, "Everything about an agent except its route.")
        .def(
            "state",
            [](Self crowd, Agent agent) {
                return name_of(crowd.stage.navigator().status(crowd.own(agent)).state);
            },
            "agent"_a)
        .def(
            "cost_paid",
            [](Self crowd, Agent agent) {
                return crowd.stage.navigator().status(crowd.own(agent)).cost_paid;
            },
            "agent"_a)
        .def(
            "route",
            [](Self crowd, Agent agent) {
                const AgentRoute route = crowd.stage.navigator().route(crowd.own(agent));
                return python_class("AgentRoute")(rows_of(crowd.map(), route.points),
                                                  rows_of(crowd.map(), route.tiles), route.cost);
            },
            "agent"_a);
}

void bind_driving(py::class_<Crowd>& type) {
    type.def(
            "set_speed",
            [](Crowd& crowd, Agent agent, double speed) {
                crowd.stage.navigator().set_speed(crowd.own(agent), speed);
            },
            "agent"_a, "speed"_a)
        .def(
            "set_speeds",
            [](Crowd& crowd, py::handle agents, const Numbers& speeds) {
                const std::span all(speeds.data(), speeds.size());
                detail::set_all_speeds(crowd.stage, crowd.own_each(agents, all.size()), all);
            },
            "agents"_a, "speeds"_a)
        .def(
            "set_paused",
            [](Crowd& crowd, Agent agent, bool paused) {
                crowd.stage.navigator().set_paused(crowd.own(agent), paused);
            },
            "agent"_a, "paused"_a, "A paused agent keeps its room, its order and its progress.")
        .def(
            "set_driven",
            [](Crowd& crowd, Agent agent, bool driven) {
                crowd.stage.navigator().set_driven(crowd.own(agent), driven);
            },
            "agent"_a, "driven"_a, "You move a driven agent, with report().")
        .def(
            "report",
            [](Crowd& crowd, Agent agent, py::handle at) {
                return tuple_of(crowd.map(),
                                report_each(crowd, py::cast(agent), py::make_tuple(at))[0]);
            },
            "agent"_a, "at"_a, "Moves an agent, and returns where it has landed.")
        .def(
            "report_each",
            [](Crowd& crowd, py::handle agents, py::handle positions) {
                return rows_of(crowd.map(), report_each(crowd, agents, positions));
            },
            "agents"_a, "positions"_a)
        .def(
            "next_waypoint",
            [](const Crowd& crowd, Agent agent) -> py::object {
                const auto next = crowd.stage.navigator().next_waypoint(crowd.own(agent));
                return next ? tuple_of(crowd.map(), *next) : py::object(py::none());
            },
            "agent"_a, "Where to steer an agent, or None if it has no route.")
        .def(
            "safe_velocity",
            [](const Crowd& crowd, Agent agent, const Numbers& wanted) {
                const Location safe = safe_velocities(crowd, py::cast(agent), wanted)[0];
                return py::make_tuple(safe.x, safe.y);
            },
            "agent"_a, "wanted"_a,
            "The nearest velocity with which a driven agent touches nothing for 0.1 seconds.")
        .def(
            "safe_velocities",
            [](const Crowd& crowd, py::handle agents, const Numbers& wanted) {
                return vector_rows(safe_velocities(crowd, agents, wanted));
            },
            "agents"_a, "wanted"_a);
}

}  // namespace

void bind_agents(py::class_<Crowd>& type) {
    type.def(
            "add",
            [](Crowd& crowd, py::handle at, double speed, int kind) {
                const Point tile = tile_on(*crowd.grid(kind), at);
                const auto locks = crowd.lock_live_grids();
                return crowd.python_agent(crowd.stage.add(kind, tile, speed));
            },
            "at"_a, "speed"_a = 1.0, py::kw_only(), "kind"_a = 0,
            "Adds an agent. Its speed is in cost units a second.")
        .def(
            "remove",
            [](Crowd& crowd, Agent agent) { crowd.stage.navigator().remove(crowd.own(agent)); },
            "agent"_a)
        .def(
            "set_tag",
            [](Crowd& crowd, Agent agent, std::uint64_t tag) {
                crowd.stage.navigator().set_tag(crowd.own(agent), tag);
            },
            "agent"_a, "tag"_a, "Keeps a number of your own with an agent, for its status.");
    bind_finding(type);
    bind_reading(type);
    bind_driving(type);
}

}  // namespace wayfare::python
