#include <cmath>
#include <optional>
#include <vector>

#include "pathing/c/boundary.hpp"
#include "pathing/stage/setting_table.hpp"
#include "pathing/stage/stage.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

static_assert(WAYFARE_ARRIVED == static_cast<int>(AgentState::arrived) &&
              WAYFARE_EVENT_BROKE == static_cast<int>(AgentEvent::Type::broke) &&
              WAYFARE_SMOOTH_BSPLINE == static_cast<int>(Smoothing::bspline));

constexpr wayfare_navigator_options usual_navigator{sizeof usual_navigator,
                                                    WAYFARE_AUTO,
                                                    WAYFARE_OCTILE,
                                                    WAYFARE_SMOOTH_NONE,
                                                    1,
                                                    80'000,
                                                    0,
                                                    1,
                                                    0,
                                                    0};

constexpr wayfare_body_options options_of(const BodyOptions& body) {
    return {sizeof(wayfare_body_options), body.passes_through ? 1 : 0, body.radius.value_or(0),
            body.acceleration.value_or(0), body.weight};
}

BodyOptions body_of(const wayfare_body_options& options) {
    const auto unless_zero = [](double value) {
        return value != 0 ? std::optional(value) : std::nullopt;
    };
    return {unless_zero(options.radius), unless_zero(options.acceleration), options.weight,
            options.passes_through != 0};
}

Handles<Stage>& stages() {
    static Handles<Stage> all("navigator");
    return all;
}

wayfare_agent handle_of(AgentHandle agent) {
    return std::uint64_t{agent.generation} << 32 | agent.index;
}

AgentHandle agent_in(const Navigator& navigator, wayfare_agent handle) {
    const AgentHandle agent{static_cast<std::uint32_t>(handle),
                            static_cast<std::uint32_t>(handle >> 32)};
    if (!navigator.contains(agent))
        throw StaleHandle("this navigator has no such agent, or it has been removed");
    return agent;
}

Plans plans_if(int32_t wanted) {
    return wanted != 0 ? Plans::kept : Plans::dropped;
}

wayfare_position position_of(Location at, AgentState state) {
    return {at.x, on_level(at, 0).y, level_of(at), static_cast<int32_t>(state)};
}

wayfare_motion motion_of(const AgentStatus& status) {
    const auto [x, y] = status.heading;
    const double length = std::sqrt(x * x + y * y);
    return {{status.velocity.x, status.velocity.y},
            length > 0 ? wayfare_vector{x / length, y / length} : wayfare_vector{}};
}

template <typename Call>
wayfare_status with_agent(wayfare_navigator navigator, wayfare_agent agent, const Call& call) {
    return guarded([&] {
        const auto stage = stages()[navigator];
        call(stage->navigator(), agent_in(stage->navigator(), agent));
    });
}

}  // namespace

wayfare_status wayfare_navigator_defaults(wayfare_navigator_options* options, size_t size) {
    return give_defaults(options, size, usual_navigator);
}

wayfare_status wayfare_navigator_create(wayfare_grid grid, const wayfare_navigator_options* options,
                                        wayfare_navigator* navigator) {
    return guarded([&] {
        wayfare_navigator& handle = needed(navigator);
        const wayfare_navigator_options given = completed(options, usual_navigator);
        const NavigatorSettings settings{
            .search = {enum_of<Algorithm>(given.algorithm, "algorithm"),
                       enum_of<Heuristic>(given.heuristic, "heuristic"), given.weight},
            .smoothing = enum_of<Smoothing>(given.smoothing, "smoothing"),
            .solid = given.solid != 0,
            .steer = given.steer != 0};
        handle = stages().add(std::make_shared<Stage>(
            Pack{settings, given.budget, {{.grid = grids()[grid]}}}, given.threads));
    });
}

wayfare_status wayfare_navigator_load(const void* bytes, size_t size, int32_t threads,
                                      wayfare_navigator* navigator) {
    return guarded([&] {
        wayfare_navigator& handle = needed(navigator);
        PackReading read = read_pack({&needed(static_cast<const char*>(bytes)), size});
        if (!read.pack) throw std::invalid_argument(read.error);
        handle = stages().add(std::make_shared<Stage>(std::move(*read.pack), threads));
    });
}

wayfare_status wayfare_navigator_destroy(wayfare_navigator navigator) {
    return guarded([&] { stages().remove(navigator); });
}

wayfare_status wayfare_navigator_set(wayfare_navigator navigator, const char* name, double value) {
    return guarded([&] {
        const auto stage = stages()[navigator];
        const Setting& setting = setting_called(&needed(name));
        const bool follows_map = value == static_cast<double>(WAYFARE_FOLLOWS_MAP);
        const SettingValue wanted = follows_map ? SettingValue() : value;
        if (const auto reason = setting.refusal(wanted)) throw std::invalid_argument(*reason);
        Settings settings = stage->settings();
        setting.put(settings, wanted);
        stage->set_settings(settings);
    });
}

wayfare_status wayfare_navigator_get(wayfare_navigator navigator, const char* name, double* value) {
    return guarded([&] {
        const Settings settings = stages()[navigator]->settings();
        needed(value) = setting_called(&needed(name)).get(settings).value_or(WAYFARE_FOLLOWS_MAP);
    });
}

wayfare_status wayfare_navigator_add_kind(wayfare_navigator navigator, wayfare_grid grid,
                                          int32_t* kind) {
    return guarded([&] {
        int32_t& place = needed(kind);
        place = stages()[navigator]->add_kind({.grid = grids()[grid]});
    });
}

wayfare_status wayfare_navigator_grid(wayfare_navigator navigator, int32_t kind,
                                      wayfare_grid* grid) {
    return guarded([&] {
        wayfare_grid& handle = needed(grid);
        handle = grids().add(stages()[navigator]->kind(kind).grid);
    });
}

wayfare_status wayfare_body_defaults(wayfare_body_options* options, size_t size) {
    return give_defaults(options, size, options_of({}));
}

wayfare_status wayfare_navigator_set_body(wayfare_navigator navigator, int32_t kind,
                                          const wayfare_body_options* options) {
    return guarded([&] {
        stages()[navigator]->set_kind_body(kind, body_of(completed(options, options_of({}))));
    });
}

wayfare_status wayfare_navigator_body(wayfare_navigator navigator, int32_t kind,
                                      wayfare_body_options* options, size_t size) {
    return guarded(
        [&] { give_options(options, size, options_of(stages()[navigator]->kind(kind).body)); });
}

wayfare_status wayfare_navigator_advance(wayfare_navigator navigator, double seconds) {
    return guarded([&] { stages()[navigator]->advance(seconds); });
}

wayfare_status wayfare_navigator_agents(wayfare_navigator navigator, wayfare_agent* agents,
                                        size_t capacity, size_t* count) {
    return guarded(
        [&] { give_list(stages()[navigator]->agents(), handle_of, agents, capacity, count); });
}

wayfare_status wayfare_navigator_positions(wayfare_navigator navigator, const wayfare_agent* agents,
                                           size_t count, wayfare_position* positions) {
    return guarded([&] {
        const auto stage = stages()[navigator];
        std::ranges::transform(
            needed(agents, count), needed(positions, count).begin(), [&](wayfare_agent agent) {
                const StageStatus status = stage->status(agent_in(stage->navigator(), agent));
                return position_of(status.drawn_at, status.state);
            });
    });
}

wayfare_status wayfare_navigator_motions(wayfare_navigator navigator, const wayfare_agent* agents,
                                         size_t count, wayfare_motion* motions) {
    return guarded([&] {
        const auto stage = stages()[navigator];
        const Navigator& its = stage->navigator();
        std::ranges::transform(
            needed(agents, count), needed(motions, count).begin(),
            [&](wayfare_agent agent) { return motion_of(its.status(agent_in(its, agent))); });
    });
}

wayfare_status wayfare_navigator_events(wayfare_navigator navigator, wayfare_event* events,
                                        size_t capacity, size_t* count) {
    const auto converted = [](const AgentEvent& event) {
        return wayfare_event{handle_of(event.agent), static_cast<int32_t>(event.type), 0};
    };
    return guarded([&] {
        give_list(stages()[navigator]->navigator().events(), converted, events, capacity, count);
    });
}

wayfare_status wayfare_navigator_snapshot(wayfare_navigator navigator, int32_t with_plans,
                                          void* bytes, size_t capacity, size_t* size) {
    return guarded([&] {
        const std::span room = needed(static_cast<char*>(bytes), capacity);
        const std::string snapshot = stages()[navigator]->snapshot(plans_if(with_plans));
        needed(size) = snapshot.size();
        snapshot.copy(room.data(), room.size());
    });
}

wayfare_status wayfare_navigator_restore(wayfare_navigator navigator, int32_t with_plans,
                                         const void* bytes, size_t size) {
    return guarded([&] {
        const std::string_view snapshot(&needed(static_cast<const char*>(bytes)), size);
        if (const auto error = stages()[navigator]->restore(snapshot, plans_if(with_plans)))
            throw std::invalid_argument(*error);
    });
}

wayfare_status wayfare_agent_add(wayfare_navigator navigator, int32_t kind, const wayfare_place* at,
                                 double speed, wayfare_agent* agent) {
    return guarded([&] {
        wayfare_agent& handle = needed(agent);
        handle = handle_of(stages()[navigator]->add(kind, point_of(needed(at)), speed));
    });
}

wayfare_status wayfare_agent_remove(wayfare_navigator navigator, wayfare_agent agent) {
    return with_agent(navigator, agent, [](Navigator& its, AgentHandle one) { its.remove(one); });
}

wayfare_status wayfare_agent_send(wayfare_navigator navigator, wayfare_agent agent,
                                  const wayfare_place* goal, int32_t nearest) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        its.send(one, point_of(needed(goal)), {.nearest = nearest != 0});
    });
}

wayfare_status wayfare_agent_follow(wayfare_navigator navigator, wayfare_agent agent,
                                    wayfare_agent leader, double within) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        its.follow(one, agent_in(its, leader), within);
    });
}

wayfare_status wayfare_agent_patrol(wayfare_navigator navigator, wayfare_agent agent,
                                    const wayfare_place* stops, size_t count) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        const std::span given = needed(stops, count);
        std::vector<Point> tiles(count);
        std::ranges::transform(given, tiles.begin(), point_of);
        its.patrol(one, std::move(tiles));
    });
}

wayfare_status wayfare_agent_stop(wayfare_navigator navigator, wayfare_agent agent) {
    return with_agent(navigator, agent, [](Navigator& its, AgentHandle one) { its.stop(one); });
}

wayfare_status wayfare_agent_hold(wayfare_navigator navigator, wayfare_agent agent) {
    return with_agent(navigator, agent, [](Navigator& its, AgentHandle one) { its.hold(one); });
}

wayfare_status wayfare_agent_set_paused(wayfare_navigator navigator, wayfare_agent agent,
                                        int32_t paused) {
    return with_agent(navigator, agent,
                      [&](Navigator& its, AgentHandle one) { its.set_paused(one, paused != 0); });
}

wayfare_status wayfare_agent_set_driven(wayfare_navigator navigator, wayfare_agent agent,
                                        int32_t driven) {
    return with_agent(navigator, agent,
                      [&](Navigator& its, AgentHandle one) { its.set_driven(one, driven != 0); });
}

wayfare_status wayfare_agent_control(wayfare_navigator navigator, wayfare_agent agent,
                                     int32_t* flags) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        const AgentStatus status = its.status(one);
        needed(flags) = (status.paused ? WAYFARE_PAUSED : 0) | (status.holds ? WAYFARE_HOLDS : 0) |
                        (status.driven ? WAYFARE_DRIVEN : 0);
    });
}

wayfare_status wayfare_agent_set_speed(wayfare_navigator navigator, wayfare_agent agent,
                                       double speed) {
    return with_agent(navigator, agent,
                      [&](Navigator& its, AgentHandle one) { its.set_speed(one, speed); });
}

wayfare_status wayfare_agent_report(wayfare_navigator navigator, wayfare_agent agent,
                                    const wayfare_position* at) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        const int first_row = point_of({0, 0, needed(at).level}).y;
        if (!(at->y >= -1 && at->y <= Grid::max_side))
            throw std::invalid_argument("the reported location is off the map");
        its.report(one, {at->x, first_row + at->y});
    });
}

wayfare_status wayfare_agent_next_waypoint(wayfare_navigator navigator, wayfare_agent agent,
                                           wayfare_position* waypoint) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        needed(waypoint) =
            position_of(its.next_waypoint(one).value_or(its.location(one)), its.status(one).state);
    });
}

wayfare_status wayfare_agent_safe_velocity(wayfare_navigator navigator, wayfare_agent agent,
                                           const wayfare_vector* wanted, wayfare_vector* safe) {
    return with_agent(navigator, agent, [&](Navigator& its, AgentHandle one) {
        const Location found = its.safe_velocity(one, {needed(wanted).x, wanted->y});
        needed(safe) = {found.x, found.y};
    });
}
