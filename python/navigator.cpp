#include "python/binding.hpp"

#include <array>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "pathing/stage/setting_table.hpp"

namespace wayfare::python {
namespace {

/// An agent that knows its navigator, so that it is never taken for another's.
struct Agent {
    std::uint64_t owner;
    AgentHandle handle;

    friend bool operator==(const Agent&, const Agent&) = default;
};

SettingValue from_python(const Setting& setting, py::handle given) {
    const std::string name(setting.name);
    if (given.is_none()) return std::nullopt;
    if (setting.type == Setting::Type::choice)
        return index_among(setting.choices, py::str(given), name);
    if (py::isinstance<py::str>(given))
        throw py::type_error(name + " needs a number, True or False, not text");
    return py::float_(py::reinterpret_borrow<py::object>(given)).cast<double>();
}

py::object to_python(const Setting& setting, SettingValue value) {
    if (!value) return py::none();
    if (setting.type == Setting::Type::real) return py::float_(*value);
    if (setting.type == Setting::Type::on_off) return py::bool_(*value != 0);
    if (setting.type == Setting::Type::whole) return py::int_(std::llround(*value));
    return py::str(std::string(setting.choices[std::lround(*value)]));
}

/// It keeps the interpreter's lock, so no other thread meets it half way through a call.
class Crowd {
public:
    Crowd(Pack pack, std::vector<SharedGrid> grids, int threads)
        : stage_(std::move(pack), threads), grids_(std::move(grids)) {}

    static Crowd on_grid(const SharedGrid& grid, const std::string& algorithm,
                         const std::string& heuristic, double weight, const std::string& smoothing,
                         bool solid, bool steer, Work budget, int threads) {
        const NavigatorSettings settings{.search = search_options(algorithm, heuristic, weight),
                                         .smoothing = named<Smoothing>(smoothing, "smoothing"),
                                         .solid = solid,
                                         .steer = steer};
        return {{settings, budget, {{.grid = grid.grid}}}, {grid}, threads};
    }

    static Crowd load(const py::bytes& bytes, int threads) {
        const PackReading read = read_pack(std::string_view(bytes));
        if (!read.pack) throw py::value_error(read.error);
        std::vector<SharedGrid> grids;
        for (const PackedKind& kind : read.pack->kinds) grids.push_back({kind.grid});
        return {*read.pack, std::move(grids), threads};
    }

    int add_kind(const SharedGrid& grid) {
        const int kind = stage_.add_kind({.grid = grid.grid});
        grids_.push_back(grid);
        return kind;
    }

    SharedGrid grid(int kind) const {
        stage_.kind(kind);
        return grids_[kind];
    }

    void set_body(int kind, std::optional<double> radius, std::optional<double> acceleration,
                  double weight, bool passes_through) {
        stage_.set_kind_body(kind, {radius, acceleration, weight, passes_through});
    }

    py::dict body(int kind) const {
        const BodyOptions& its = stage_.kind(kind).body;
        return py::dict("radius"_a = its.radius, "acceleration"_a = its.acceleration,
                        "weight"_a = its.weight, "passes_through"_a = its.passes_through);
    }

    Agent add(const Coordinates& at, double speed, int kind) {
        return {number_, stage_.add(kind, tile_on(*stage_.kind(kind).grid, at), speed)};
    }
    void remove(Agent agent) { stage_.navigator().remove(own(agent)); }
    void send(Agent agent, const Coordinates& goal, bool nearest) {
        stage_.navigator().send(own(agent), tile_on(map(), goal), {.nearest = nearest});
    }
    void follow(Agent agent, Agent leader, double within) {
        stage_.navigator().follow(own(agent), own(leader), within);
    }
    void patrol(Agent agent, const std::vector<Coordinates>& stops) {
        stage_.navigator().patrol(own(agent), tiles_on(map(), stops));
    }
    void stop(Agent agent) { stage_.navigator().stop(own(agent)); }
    void hold(Agent agent) { stage_.navigator().hold(own(agent)); }
    void set_speed(Agent agent, double speed) { stage_.navigator().set_speed(own(agent), speed); }
    void set_paused(Agent agent, bool paused) { stage_.navigator().set_paused(own(agent), paused); }
    void set_driven(Agent agent, bool driven) { stage_.navigator().set_driven(own(agent), driven); }
    template <bool AgentStatus::*flag>
    bool is(Agent agent) {
        return stage_.navigator().status(own(agent)).*flag;
    }

    py::tuple report(Agent agent, const std::vector<double>& at) {
        if (at.size() != 2 && at.size() != 3)
            throw py::value_error("a position is x, y and any level");
        const double level = at.size() == 3 ? at[2] : 0;
        if (!(level >= 0 && level < map().extent().levels && level == std::floor(level) &&
              at[1] >= -1 && at[1] <= map().height()))
            throw py::value_error("the reported location is off the map");
        return tuple_of(
            stage_.navigator().report(own(agent), {at[0], at[1] + level * level_pitch}));
    }
    std::optional<py::tuple> next_waypoint(Agent agent) {
        const std::optional<Location> next = stage_.navigator().next_waypoint(own(agent));
        return next ? std::optional(tuple_of(*next)) : std::nullopt;
    }
    py::tuple safe_velocity(Agent agent, std::array<double, 2> wanted) {
        const Location safe = stage_.navigator().safe_velocity(own(agent), {wanted[0], wanted[1]});
        return py::make_tuple(safe.x, safe.y);
    }
    void advance(double seconds) { stage_.advance(seconds); }

    void set(const py::kwargs& changes) {
        std::vector<std::pair<const Setting*, SettingValue>> values;
        for (const auto& [name, given] : changes) {
            const Setting& setting = setting_called(name.cast<std::string>());
            const SettingValue value = from_python(setting, given);
            if (const auto reason = setting.refusal(value)) throw py::value_error(*reason);
            values.emplace_back(&setting, value);
        }
        const auto locks = lock_grids();
        Settings wanted = stage_.settings();
        for (const auto& [setting, value] : values) setting->put(wanted, value);
        stage_.set_settings(wanted);
    }

    py::dict settings() const {
        const Settings now = stage_.settings();
        py::dict all;
        for (const Setting& setting : all_settings())
            all[py::str(std::string(setting.name))] = to_python(setting, setting.get(now));
        return all;
    }

    py::bytes snapshot(bool plans) const {
        return stage_.snapshot(plans ? Plans::kept : Plans::dropped);
    }

    void restore(const py::bytes& bytes, bool plans) {
        std::map<Grid*, SharedGrid> known;
        for (const SharedGrid& shared : grids_) known.emplace(shared.grid.get(), shared);
        const auto locks = lock_grids();
        if (const auto error =
                stage_.restore(std::string_view(bytes), plans ? Plans::kept : Plans::dropped))
            throw py::value_error(*error);
        grids_.clear();
        for (int kind = 0; kind < stage_.kind_count(); ++kind) {
            const std::shared_ptr<Grid>& its = stage_.kind(kind).grid;
            grids_.push_back(known.emplace(its.get(), SharedGrid{its}).first->second);
        }
    }

    std::string_view state(Agent agent) {
        return name_of(stage_.navigator().status(own(agent)).state);
    }
    double cost_paid(Agent agent) { return stage_.navigator().status(own(agent)).cost_paid; }

    std::vector<Agent> agents() {
        std::vector<Agent> all;
        for (const AgentHandle handle : stage_.agents()) all.push_back({number_, handle});
        return all;
    }

    py::array_t<double> positions() {
        std::vector<Location> places;
        for (const AgentHandle handle : stage_.agents()) places.push_back(stage_.location(handle));
        return rows_of<double>(places, map().extent().levels > 1);
    }

    py::array_t<double> velocities() {
        return vectors([](const AgentStatus& status) { return status.velocity; });
    }

    py::array_t<double> facings() {
        return vectors([](const AgentStatus& status) {
            const auto [x, y] = status.heading;
            const double length = std::sqrt(x * x + y * y);
            return length > 0 ? Location{x / length, y / length} : Location{};
        });
    }

    std::vector<std::pair<Agent, const char*>> events() {
        constexpr std::array names{"planned", "replanned",   "set_off",  "unblocked",
                                   "arrived", "stranded",    "woken",    "displaced",
                                   "jammed",  "lost_leader", "breaking", "broke"};
        std::vector<std::pair<Agent, const char*>> all;
        for (const AgentEvent& event : stage_.navigator().events())
            all.emplace_back(Agent{number_, event.agent},
                             names.at(static_cast<std::size_t>(event.type)));
        return all;
    }

private:
    static std::uint64_t next_number() {
        static std::uint64_t last = 0;
        return ++last;
    }

    /// Waits for any searches on other threads, before the grids are changed.
    std::vector<std::unique_lock<std::shared_mutex>> lock_grids() const {
        std::set<const Grid*> seen;
        std::vector<std::unique_lock<std::shared_mutex>> locks;
        for (const SharedGrid& shared : grids_) {
            if (seen.insert(shared.grid.get()).second) locks.emplace_back(*shared.edits);
        }
        return locks;
    }

    /// A row of x and y for each agent.
    py::array_t<double> vectors(Location (*vector_of)(const AgentStatus&)) {
        const std::vector<AgentHandle>& all = stage_.agents();
        py::array_t<double> array({std::ssize(all), py::ssize_t{2}});
        double* out = array.mutable_data();
        for (const AgentHandle handle : all) {
            const Location vector = vector_of(stage_.navigator().status(handle));
            *out++ = vector.x;
            *out++ = vector.y;
        }
        return array;
    }

    const Grid& map() const { return *grids_.front().grid; }

    py::tuple tuple_of(Location at) const {
        if (map().extent().levels == 1) return py::make_tuple(at.x, at.y);
        return py::make_tuple(at.x, on_level(at, 0).y, level_of(at));
    }

    AgentHandle own(Agent agent) const {
        if (agent.owner != number_) throw py::value_error("that agent is another navigator's");
        return agent.handle;
    }

    Stage stage_;
    std::vector<SharedGrid> grids_;
    std::uint64_t number_ = next_number();
};

}  // namespace

void bind_navigator(py::module_& module) {
    py::class_<Agent>(module, "Agent", "Stands for one agent of a navigator.")
        .def(
            "__eq__", [](Agent a, Agent b) { return a == b; }, py::is_operator())
        .def("__hash__", [](Agent agent) { return agent.handle.index; });

    py::class_<Crowd>(module, "Navigator",
                      "Takes agents to their goals, over grids that may be edited at any time.")
        .def(py::init(&Crowd::on_grid), "grid"_a, py::kw_only(), "algorithm"_a = "auto",
             "heuristic"_a = "octile", "weight"_a = 1.0, "smoothing"_a = "none", "solid"_a = false,
             "steer"_a = false, "budget"_a = Pack{}.budget, "threads"_a = 1)
        .def_static("load", &Crowd::load, "pack"_a, py::kw_only(), "threads"_a = 1,
                    "A navigator with the grids, settings and agents of a .pack file's bytes.")
        .def("set", &Crowd::set,
             "Changes settings together, by the names that settings() gives: set(weight=2).")
        .def("settings", &Crowd::settings, "Every setting, by name.")
        .def("add_kind", &Crowd::add_kind, "grid"_a,
             "Adds a kind with its own grid, and returns its number.")
        .def("grid", &Crowd::grid, "kind"_a = 0, "The grid that a kind walks on.")
        .def("set_body", &Crowd::set_body, "kind"_a = 0, py::kw_only(), "radius"_a = py::none(),
             "acceleration"_a = py::none(), "weight"_a = 1.0, "passes_through"_a = false,
             "Gives a kind's solid agents a new body. What is left out goes back to its default.")
        .def("body", &Crowd::body, "kind"_a = 0,
             "A kind's body, by the names that set_body() takes.")
        .def("add", &Crowd::add, "at"_a, "speed"_a = 1.0, py::kw_only(), "kind"_a = 0,
             "Adds an agent. Its speed is in cost units a second.")
        .def("remove", &Crowd::remove, "agent"_a)
        .def("send", &Crowd::send, "agent"_a, "goal"_a, py::kw_only(), "nearest"_a = false)
        .def("follow", &Crowd::follow, "agent"_a, "leader"_a, "within"_a = 1.0)
        .def("patrol", &Crowd::patrol, "agent"_a, "stops"_a)
        .def("stop", &Crowd::stop, "agent"_a)
        .def("hold", &Crowd::hold, "agent"_a,
             "Like stop(), but it is never pushed until its next order.")
        .def("set_speed", &Crowd::set_speed, "agent"_a, "speed"_a)
        .def("set_paused", &Crowd::set_paused, "agent"_a, "paused"_a,
             "A paused agent keeps its room, its order and its progress.")
        .def("set_driven", &Crowd::set_driven, "agent"_a, "driven"_a,
             "You move a driven agent, with report().")
        .def("report", &Crowd::report, "agent"_a, "at"_a,
             "Moves an agent, and returns where it has landed.")
        .def("next_waypoint", &Crowd::next_waypoint, "agent"_a,
             "Where to steer an agent, or None if it has no route.")
        .def("safe_velocity", &Crowd::safe_velocity, "agent"_a, "wanted"_a,
             "The nearest velocity with which a driven agent touches nothing for 0.1 seconds.")
        .def("is_paused", &Crowd::is<&AgentStatus::paused>, "agent"_a)
        .def("holds", &Crowd::is<&AgentStatus::holds>, "agent"_a)
        .def("is_driven", &Crowd::is<&AgentStatus::driven>, "agent"_a)
        .def("advance", &Crowd::advance, "seconds"_a,
             "Takes in the edits, plans within the budget, and walks the agents.")
        .def("snapshot", &Crowd::snapshot, py::kw_only(), "plans"_a = true,
             "All that it holds, with its grids. Without plans it is far smaller.")
        .def("restore", &Crowd::restore, "snapshot"_a, py::kw_only(), "plans"_a = true,
             "Becomes, with its grids, what a snapshot was taken of. Use no stranger's plans.")
        .def("agents", &Crowd::agents, "All of them, oldest first.")
        .def("positions", &Crowd::positions, "A row for each of agents().")
        .def("velocities", &Crowd::velocities, "A row for each of agents(), in tiles a second.")
        .def("facings", &Crowd::facings,
             "A row for each of agents(): of length 1, or zeros if it faces no way yet.")
        .def("state", &Crowd::state, "agent"_a)
        .def("cost_paid", &Crowd::cost_paid, "agent"_a)
        .def("events", &Crowd::events, "What happened in the last advance(), and to whom.");
}

}  // namespace wayfare::python
