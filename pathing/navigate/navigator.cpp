#include "pathing/navigate/navigator.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/places.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing {

using detail::AgentIndex;

namespace {

void check_speed(double speed) {
    if (!(speed >= 0 && speed <= 1e6)) detail::refuse("a speed must be from 0 to 1000000");
}

void check_goal(const Goal& goal, const Grid& grid) {
    if (const auto reason = refusal(goal, grid.extent())) detail::refuse(*reason);
}

/// Settings that were in force `before` stay, though an edit may have made them fall back.
void check_settings(const NavigatorSettings& wanted, const NavigatorSettings* before,
                    const Grid& grid) {
    std::optional<std::string> reason;
    if (before == nullptr || wanted.search != before->search) reason = refusal(wanted.search, grid);
    if (!reason && (before == nullptr || wanted.smoothing != before->smoothing))
        reason = refusal(wanted.smoothing, grid.movement());
    if (reason) detail::refuse(*reason);
}

}  // namespace

AgentIndex Navigator::State::index_of(AgentHandle agent) const {
    if (!agents.contains(agent)) detail::refuse("this navigator has no such agent");
    return agent.index;
}

detail::Kind& Navigator::State::kind_of(KindHandle kind) const {
    if (!has_kind(kind)) detail::refuse("this navigator has no such kind");
    return *kinds[kind.index];
}

void Navigator::State::put_kind(KindHandle handle, const Grid& grid) {
    kinds.resize(std::max<std::size_t>(kinds.size(), handle.index + 1));
    kinds[handle.index] = std::make_unique<detail::Kind>(handle, grid, agents, settings.guides);
    agents.walkers().grids.resize(kinds.size());
    agents.walkers().grids[handle.index] = &grid;
    agents.walkers().body_options.resize(kinds.size());
    agents.walkers().body_options[handle.index] = {};
}

Navigator::Navigator(const Grid& grid, const NavigatorOptions& options)
    : state_(std::make_unique<State>(
          grid.extent(), options.settings,
          std::make_shared<detail::Workers>(options.threads, options.run_tasks))) {
    check_settings(options.settings, nullptr, grid);
    add_kind(grid);
}

Navigator::Navigator(Navigator&& other) noexcept = default;
Navigator& Navigator::operator=(Navigator&& other) noexcept = default;
Navigator::~Navigator() = default;

KindHandle Navigator::add_kind(const Grid& grid) {
    if (grid.bounds() != state_->bounds)
        detail::refuse("the grids of all kinds must have the same size");
    const detail::Kinds& kinds = state_->kinds;
    const auto slot =
        static_cast<std::uint32_t>(std::find(kinds.begin(), kinds.end(), nullptr) - kinds.begin());
    if (slot == detail::most_kinds) detail::refuse("a navigator can have at most 65536 kinds");
    const KindHandle handle{slot, state_->kinds_added++};
    state_->put_kind(handle, grid);
    kinds[slot]->new_walls.begin();
    kinds[slot]->guides.require(settings().search);
    if (grid.extent().levels > kinds.front()->levels && state_->solid_mover) {
        state_->drop_solid_mover();
        state_->notice_edits();
    }
    return handle;
}

void Navigator::remove_kind(KindHandle kind) {
    detail::Kind& removed = state_->kind_of(kind);
    if (kind == KindHandle{}) detail::refuse("the first kind cannot be removed");
    detail::Agents& agents = state_->agents;
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        if (agents.exists(index) && agents.walker(index).kind == kind.index) state_->remove(index);
    }
    state_->seat_solid_agents();
    if (state_->solid_mover) state_->solid_mover->forget_grids();
    state_->planner.forget(removed);
    state_->planner.stop_lending(removed);
    state_->kinds[kind.index] = nullptr;
    agents.walkers().grids[kind.index] = nullptr;
}

bool Navigator::has_kind(KindHandle kind) const {
    return state_->has_kind(kind);
}

const BodyOptions& Navigator::body(KindHandle kind) const {
    state_->kind_of(kind);
    return state_->agents.walkers().body_options[kind.index];
}

void Navigator::set_body(KindHandle kind, const BodyOptions& options) {
    if (const auto reason = refusal(options)) detail::refuse(*reason);
    if (options == body(kind)) return;
    state_->notice_edits();
    detail::Agents& agents = state_->agents;
    agents.walkers().body_options[kind.index] = options;
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        if (!agents.exists(index) || agents.walker(index).kind != kind.index) continue;
        agents.walkers().note_displaced(index);
        state_->choose_mover(index);
    }
    if (state_->solid_mover) state_->solid_mover->forget_grids();
    state_->seat_solid_agents();
}

AgentHandle Navigator::add(const AgentOptions& options) {
    const std::optional<AgentHandle> agent = try_add(options);
    if (!agent) detail::refuse("there is no room for another solid agent there");
    return *agent;
}

std::optional<AgentHandle> Navigator::try_add(const AgentOptions& options) {
    const Grid& grid = state_->kind_of(options.kind).grid;
    check_goal(options.at, grid);
    check_speed(options.speed);
    state_->notice_edits();
    std::optional<Point> tile = nearest_open(grid, options.at);
    std::shared_ptr<detail::WallEscape> escape;
    if (options.walled_in && tile != options.at) {
        // It is not known which walls went up with its own, so it will cross none.
        const detail::ShortTile own = options.at;
        escape = std::make_shared<detail::WallEscape>(grid, std::span(&own, 1));
        tile = escape->exit_from(options.at);
    }
    if (tile && state_->solid_mover && options.speed > 0 && !body(options.kind).passes_through) {
        tile = state_->solid_mover->nearest_free(static_cast<std::uint16_t>(options.kind.index),
                                                 *tile);
        if (!tile) return std::nullopt;
    }
    detail::Agents& agents = state_->agents;
    const AgentIndex index =
        agents.add(static_cast<std::uint16_t>(options.kind.index), tile.value_or(options.at));
    agents.set_pace(index, options.speed, {});
    state_->choose_mover(index);
    if (!tile) agents.bury(index, std::move(escape));
    state_->seat_solid_agents();
    return agents.handle_of(index);
}

bool Navigator::has_room(Point tile, KindHandle kind) const {
    const Grid& grid = state_->kind_of(kind).grid;
    state_->check_sizes();
    return grid.can_stand_on(tile) &&
           (!state_->solid_mover || body(kind).passes_through ||
            state_->solid_mover->is_free(static_cast<std::uint16_t>(kind.index), tile));
}

void Navigator::State::remove(AgentIndex index) {
    order_book.forget(index);
    queue_counter.forget(index);
    agents.remove(index);
}

void Navigator::remove(AgentHandle agent) {
    state_->remove(state_->index_of(agent));
    state_->seat_solid_agents();
}

bool Navigator::contains(AgentHandle agent) const {
    return state_->agents.contains(agent);
}

AgentIndex Navigator::State::check(AgentHandle agent, const Order& order) {
    const AgentIndex index = index_of(agent);
    if (const auto reason = refusal(order, agents.grid_of(index).extent())) detail::refuse(*reason);
    for (const AgentHandle other : order.agents) {
        if (index_of(other) == index) detail::refuse("an agent cannot follow or flee itself");
    }
    notice_edits();
    if (order.type != OrderType::stop && order.type != OrderType::hold) take_over(index);
    return index;
}

void Navigator::give(AgentHandle agent, Order order) {
    const AgentIndex index = state_->check(agent, order);
    state_->order_book.give(index, std::move(order));
}

void Navigator::queue(AgentHandle agent, Order order) {
    if (state_->order_book.count_of(state_->index_of(agent)) >= Order::most_queued)
        detail::refuse("an agent can have at most 256 orders");
    const AgentIndex index = state_->check(agent, order);
    state_->order_book.queue(index, std::move(order));
}

void Navigator::send(AgentHandle agent, Point goal, const SendOptions& options) {
    send(agent, Goal(goal), options);
}

void Navigator::send(AgentHandle agent, const Goal& goal, const SendOptions& options) {
    Order order = Order::go(goal, options.nearest);
    if (!options.other_goals.empty()) {
        std::vector<Rect> parts(goal.parts().begin(), goal.parts().end());
        for (const Point tile : options.other_goals) parts.push_back({tile.x, tile.y, 1, 1});
        order.goal = Goal::of_parts(std::move(parts)).with(goal.range(), goal.line());
    }
    give(agent, std::move(order));
}

void Navigator::follow(AgentHandle agent, AgentHandle leader, double within) {
    give(agent, Order::follow(leader, within));
}

void Navigator::patrol(AgentHandle agent, std::vector<Point> stops, std::size_t first_stop) {
    give(agent, Order::patrol(std::move(stops), first_stop));
}

void Navigator::stop(AgentHandle agent) {
    give(agent, {});
}

void Navigator::hold(AgentHandle agent) {
    give(agent, Order::hold());
}

void Navigator::set_tag(AgentHandle agent, std::uint64_t tag) {
    state_->agents.set_tag(state_->index_of(agent), tag);
}

void Navigator::replan(AgentHandle agent) {
    const AgentIndex index = state_->index_of(agent);
    state_->notice_edits();
    state_->planner.insist(index);
}

void Navigator::set_speed(AgentHandle agent, double speed) {
    const AgentIndex index = state_->index_of(agent);
    check_speed(speed);
    const detail::Agent& whole = state_->agents[index];
    detail::Control control = whole.control;
    control.has_only_stopped = speed == 0 && !whole.driven();
    state_->set_pace(index, speed, control);
}

void Navigator::set_paused(AgentHandle agent, bool paused) {
    const AgentIndex index = state_->index_of(agent);
    detail::Control control = state_->agents[index].control;
    control.is_paused = paused;
    state_->set_pace(index, state_->agents[index].speed, control);
}

void Navigator::set_driven(AgentHandle agent, bool driven) {
    const AgentIndex index = state_->index_of(agent);
    const detail::Agent& whole = state_->agents[index];
    state_->set_pace(index, whole.speed,
                     {.is_paused = whole.control.is_paused,
                      .is_driven = driven,
                      .has_only_stopped = whole.control.has_only_stopped && !driven});
}

void Navigator::State::set_pace(AgentIndex index, double speed, detail::Control control) {
    notice_edits();
    const detail::Agent& agent = agents[index];
    if (speed == agent.speed && control == agent.control) return;
    const std::optional<Point> reported = agent.reported;
    const bool is_faster = speed > agent.speed;
    agents.set_pace(index, speed, control);
    if (!agent.driven()) agents.set_reported(index, std::nullopt);
    choose_mover(index);
    if (reported && !agent.driven()) report(index, *reported);
    seat_solid_agents();
    if (solid_mover) solid_mover->notice_pace(index);
    // It may now be quick enough for a timed door.
    if (is_faster && agent.state == detail::State::stranded) planner.plan(index, PlanReason::woken);
}

void Navigator::State::take_over(AgentIndex index) {
    detail::Control control = agents[index].control;
    if (std::exchange(control.has_only_stopped, false)) set_pace(index, 0, control);
}

Location Navigator::report(AgentHandle agent, Location location) {
    const AgentIndex index = state_->index_of(agent);
    const Extent map = state_->agents.grid_of(index).extent();
    const bool is_near = location.y >= -1 && location.y <= map.all().bottom();
    const Rect bounds = map.bounds(is_near ? std::min(level_of(location), map.levels - 1) : 0);
    if (!(location.x >= -0.5 && location.x <= bounds.width - 0.5 && location.y >= bounds.y - 0.5 &&
          location.y <= bounds.bottom() - 0.5)) {
        detail::refuse("the reported location is off the map");
    }
    state_->notice_edits();
    // The far edges of the map belong to its last tiles.
    const Point farthest = detail::to_position({bounds.width - 0.5, bounds.bottom() - 0.5});
    const Point rounded = detail::to_position(location);
    const Point position{std::min(rounded.x, farthest.x - 1), std::min(rounded.y, farthest.y - 1)};
    state_->take_over(index);
    state_->report(index, position);
    return this->location(agent);
}

/// Takes in where the game says that an agent is, unless that is in a wall.
void Navigator::State::report(AgentIndex index, Point position) {
    if (!agents.grid_of(index).can_stand_on(detail::tile_at(position))) return;
    using Tracking = detail::RouteMover::Tracking;
    const detail::Agent& agent = agents[index];
    Tracking tracking = Tracking::off_corridor;
    agents.set_reported(index, agent.driven() ? std::optional(position) : std::nullopt);
    agents.walkers().note_displaced(index);
    if (agent.driven()) tracking = route_mover.track(index, position);
    if (tracking == Tracking::off_corridor) {
        const auto here = detail::Waypoint::inside(detail::tile_at(position), position);
        const bool stands_there =
            !agent.driven() && !here.centred() &&
            (settings.steer || leg_cost(agents.grid_of(index), here, here.to_centre()));
        // One that has done what it was told may be moved away.
        if (agent.state == detail::State::arrived) order_book.forget_goal(index);
        planner.displace(
            index, detail::Leg::standing_at(stands_there ? here : detail::Waypoint{here.tile()}));
    }
    constexpr int most_legs = 128;
    for (int legs = 0; legs < most_legs && tracking == Tracking::past_leg; ++legs) {
        route_mover.pass_waypoint(index);
        run(route_mover);
        tracking = route_mover.track(index, position);
    }
    seat_solid_agents();
}

const NavigatorSettings& Navigator::settings() const {
    return state_->settings;
}

void Navigator::set_settings(const NavigatorSettings& settings) {
    state_->check_sizes();
    for_each_kind(state_->kinds, [&](const detail::Kind& kind) {
        check_settings(settings, &state_->settings, kind.grid);
    });
    const NavigatorSettings before = std::exchange(state_->settings, settings);
    if (settings == before) return;
    for_each_kind(state_->kinds, [&](detail::Kind& kind) {
        kind.guides.set_options(settings.guides);
        kind.guides.keep_only({&settings.search, 1});
        kind.guides.require(settings.search);
        if (settings.smoothing != before.smoothing) kind.fields.drop_stretches();
    });
    state_->edit_watcher.notice_settings();
    if (settings.solid != before.solid || settings.steer != before.steer) state_->notice_edits();
}

Work Navigator::advance(const Frame& frame) {
    return state_->advance(frame);
}

}  // namespace wayfare::pathing
