// A navigator as a whole: its settings, its kinds, its frames and saving it.

#include "bindings/python/crowd.hpp"

namespace wayfare::python {
namespace {

Crowd crowd_on(const SharedGrid& grid, const std::string& algorithm, const std::string& heuristic,
               double weight, const std::string& smoothing, bool solid, bool steer, Work budget,
               int threads) {
    const NavigatorSettings settings{.search = search_options(algorithm, heuristic, weight),
                                     .smoothing = named<Smoothing>(smoothing, "smoothing"),
                                     .solid = solid,
                                     .steer = steer};
    return {{settings, budget, {{.grid = grid.grid}}}, threads, {grid}};
}

py::object python_event(const Crowd& crowd, const AgentEvent& event) {
    using Type = AgentEvent::Type;
    const auto only_for = [&](Type first, Type last, py::object value) -> py::object {
        return event.type >= first && event.type <= last ? std::move(value) : py::none();
    };
    const Plan& plan = event.plan;
    return python_class("Event")(
        crowd.python_agent(event.agent), name_of(event.type), event.waited,
        only_for(Type::planned, Type::replanned,
                 python_class("Plan")(name_of(plan.reason), name_of(plan.algorithm), plan.cost,
                                      plan.expanded)),
        only_for(Type::arrived, Type::arrived, py::cast(name_of(event.arrival.outcome))),
        event.arrival.goal_index,
        only_for(Type::breaking, Type::broke, tuple_of(crowd.map(), event.tile)));
}

py::object python_counts(const Crowd& crowd) {
    const AgentCounts all = crowd.stage.navigator().counts();
    return python_class("Counts")(crowd.stage.navigator().seconds(), crowd.work, all.total,
                                  all.moving, all.waiting, all.stranded, all.arrived, all.queued,
                                  all.sharing, all.jammed);
}

void bind_kinds(py::class_<Crowd>& type) {
    type.def(
            "add_kind",
            [](Crowd& crowd, const SharedGrid& grid) {
                const std::scoped_lock lock(*grid.edits);
                const int kind = crowd.stage.add_kind({.grid = grid.grid});
                crowd.list_grids({grid});
                return kind;
            },
            "grid"_a, "Adds a kind with its own grid, and returns its number.")
        .def(
            "remove_kind",
            [](Crowd& crowd, int kind) {
                crowd.stage.remove_kind(kind);
                crowd.list_grids();
            },
            "kind"_a, "Also removes its agents and spawners. Later kinds' numbers fall by one.")
        .def("kinds",
             [](const Crowd& crowd) {
                 py::list all;
                 for (int kind = 0; kind < crowd.stage.kind_count(); ++kind)
                     all.append(python_class("Kind")(crowd.stage.kind(kind).name,
                                                     crowd.stage.kind(kind).speed));
                 return all;
             })
        .def(
            "set_kind_speed",
            [](Crowd& crowd, int kind, double speed) { crowd.stage.set_kind_speed(kind, speed); },
            "kind"_a, "speed"_a, "Sets the speed of its agents that are spawned from now on.")
        .def("grid", &Crowd::grid, "kind"_a = 0, "The grid that a kind walks on.")
        .def(
            "set_body",
            [](Crowd& crowd, int kind, std::optional<double> radius,
               std::optional<double> acceleration, double weight, bool passes_through) {
                crowd.stage.set_kind_body(kind, {radius, acceleration, weight, passes_through});
            },
            "kind"_a = 0, py::kw_only(), "radius"_a = py::none(), "acceleration"_a = py::none(),
            "weight"_a = 1.0, "passes_through"_a = false,
            "Gives a kind's solid agents a new body. What is left out goes back to its default.")
        .def(
            "body",
            [](const Crowd& crowd, int kind) {
                const BodyOptions& its = crowd.stage.kind(kind).body;
                return py::dict("radius"_a = its.radius, "acceleration"_a = its.acceleration,
                                "weight"_a = its.weight, "passes_through"_a = its.passes_through);
            },
            "kind"_a = 0, "A kind's body, by the names that set_body() takes.");
}

void bind_saving(py::class_<Crowd>& type) {
    type.def(
            "snapshot",
            [](const Crowd& crowd, bool plans) {
                return py::bytes(crowd.stage.snapshot(plans ? Plans::kept : Plans::dropped));
            },
            py::kw_only(), "plans"_a = true,
            "All that it holds, with its grids. Without plans it is far smaller.")
        .def(
            "restore",
            [](Crowd& crowd, const py::bytes& bytes, bool plans) {
                const auto locks = crowd.lock_grids();
                const auto error = crowd.stage.restore(std::string_view(bytes),
                                                       plans ? Plans::kept : Plans::dropped);
                if (error) throw py::value_error(*error);
                crowd.list_grids();
            },
            "snapshot"_a, py::kw_only(), "plans"_a = true,
            "Becomes, with its grids, what a snapshot was taken of. It may be a stranger's.")
        .def(
            "checkpoint", [](const Crowd& crowd) { return crowd.stage.checkpoint(); },
            "The same state in memory, which is quick enough for every frame.")
        .def(
            "rewind",
            [](Crowd& crowd, const Checkpoint& checkpoint) {
                const auto locks = crowd.lock_grids();
                crowd.stage.rewind(checkpoint);
                crowd.list_grids();
            },
            "checkpoint"_a, "Goes back to it, and from there goes on exactly as it did before.")
        .def(
            "state_hash", [](const Crowd& crowd) { return crowd.stage.state_hash(); },
            "A number for lockstep games to compare. It is the same in every language.");
}

}  // namespace

void bind_navigator(py::module_& module) {
    py::class_<Agent>(module, "Agent", "Stands for one agent of a navigator.")
        .def(
            "__eq__", [](Agent a, Agent b) { return a == b; }, py::is_operator())
        .def("__hash__", [](Agent agent) { return agent.handle.index; })
        .def("__repr__",
             [](Agent agent) { return py::str("<Agent {}>").format(agent.handle.index); });
    const py::class_<Checkpoint> checkpoint(module, "Checkpoint", "A navigator at one moment.");

    py::class_<Crowd> type(
        module, "Navigator",
        "Takes agents to their goals, over grids that may be edited at any time.");
    type.def(py::init(&crowd_on), "grid"_a, py::kw_only(), "algorithm"_a = "auto",
             "heuristic"_a = "octile", "weight"_a = 1.0, "smoothing"_a = "none", "solid"_a = false,
             "steer"_a = false, "budget"_a = Pack{}.budget, "threads"_a = 1)
        .def_static(
            "load",
            [](const py::bytes& pack, int threads) { return Crowd(pack_in(pack), threads); },
            "pack"_a, py::kw_only(), "threads"_a = 1,
            "A navigator with the grids, settings and agents of a .pack file's bytes.")
        .def(
            "set",
            [](Crowd& crowd, const py::kwargs& changes) {
                const Settings wanted = changed(crowd.stage.settings(), changes);
                const auto locks = crowd.lock_grids();
                crowd.stage.set_settings(wanted);
            },
            "Changes settings together, by the names that settings() gives: set(weight=2).")
        .def(
            "settings", [](const Crowd& crowd) { return dict_of(crowd.stage.settings()); },
            "Every setting, by name.")
        .def(
            "set_door_open",
            [](Crowd& crowd, const std::string& name, bool open) {
                const auto locks = crowd.lock_grids();
                crowd.stage.set_door_open(name, open);
            },
            "name"_a, "open"_a, "Opens or shuts a door for every kind.")
        .def(
            "advance",
            [](Crowd& crowd, double seconds) {
                const auto locks = crowd.lock_live_grids();
                crowd.work = crowd.stage.advance(seconds);
            },
            "seconds"_a, "Takes in the edits, plans within the budget, and walks the agents.")
        .def(
            "events",
            [](const Crowd& crowd) {
                return list_of(crowd.stage.navigator().events(), [&](const AgentEvent& event) {
                    return py::make_tuple(crowd.python_agent(event.agent), name_of(event.type));
                });
            },
            "To whom something happened in the last advance(), and what.")
        .def(
            "event_details",
            [](const Crowd& crowd) {
                return list_of(crowd.stage.navigator().events(),
                               [&](const AgentEvent& event) { return python_event(crowd, event); });
            },
            "The same events, with all that is known of them.")
        .def("counts", &python_counts);
    bind_kinds(type);
    bind_saving(type);
    bind_agents(type);
    bind_orders(type);
    bind_stage(type);
}

}  // namespace wayfare::python
