#include "pathing/navigate/navigator.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/places.hpp"
#include "pathing/navigate/plan/orders.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing {

using detail::AgentIndex;
using detail::Order;

namespace {

void check_speed(double speed) {
    if (!(speed >= 0 && speed <= 1e6)) detail::refuse("a speed must be from 0 to 1000000");
}

void check_on_map(const Grid& grid, std::span<const Point> tiles) {
    for (const Point tile : tiles) {
        if (grid.extent().contains(tile)) continue;
        const bool is_upstairs = level_of(tile) > 0 && grid.bounds().contains(on_level(tile, 0));
        const auto [x, y, level] = is_upstairs ? place_of(tile) : Place{tile.x, tile.y};
        detail::refuse(std::to_string(x) + "," + std::to_string(y) +
                       (is_upstairs ? "," + std::to_string(level) : "") + " is off the map");
    }
}

}  // namespace

AgentIndex Navigator::State::index_of(AgentHandle agent) const {
    if (!agents.contains(agent)) detail::refuse("this navigator has no such agent");
    return agent.index;
}

detail::Kind& Navigator::State::kind_of(KindHandle kind) const {
    if (kind.index >= kinds.size() || !kinds[kind.index] || kinds[kind.index]->handle != kind)
        detail::refuse("this navigator has no such kind");
    return *kinds[kind.index];
}

Navigator::Navigator(const Grid& grid, const NavigatorOptions& options)
    : state_(std::make_unique<State>(
          grid.extent(), options.settings,
          std::make_shared<detail::Workers>(options.threads, options.run_tasks))) {
    add_kind(grid);
}

Navigator::Navigator(Navigator&& other) noexcept = default;
Navigator& Navigator::operator=(Navigator&& other) noexcept = default;
Navigator::~Navigator() = default;

KindHandle Navigator::add_kind(const Grid& grid) {
    if (grid.bounds() != state_->bounds)
        detail::refuse("the grids of all kinds must have the same size");
    State::check_settings(settings(), grid);
    detail::Kinds& kinds = state_->kinds;
    const auto slot =
        static_cast<std::uint32_t>(std::find(kinds.begin(), kinds.end(), nullptr) - kinds.begin());
    kinds.resize(std::max<std::size_t>(kinds.size(), slot + 1));
    const KindHandle handle{slot, state_->kinds_added++};
    kinds[slot] = std::make_unique<detail::Kind>(handle, grid, state_->agents, settings().guides);
    kinds[slot]->guides.require(settings().search);
    if (grid.extent().levels > kinds.front()->levels) state_->solid = nullptr;
    return handle;
}

void Navigator::remove_kind(KindHandle kind) {
    detail::Kind& removed = state_->kind_of(kind);
    if (kind == KindHandle{}) detail::refuse("the first kind cannot be removed");
    detail::Agents& agents = state_->agents;
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        if (agents.exists(index) && agents.walker(index).kind == kind.index) agents.remove(index);
    }
    if (state_->solid) {
        state_->solid->reseat();
        state_->solid->forget_grids();
    }
    state_->planner.forget(removed);
    state_->kinds[kind.index] = nullptr;
}

AgentHandle Navigator::add(const AgentOptions& options) {
    const Grid& grid = state_->kind_of(options.kind).grid;
    check_on_map(grid, {&options.at, 1});
    check_speed(options.speed);
    state_->notice_edits();
    detail::Agents& agents = state_->agents;
    std::optional<Point> tile = nearest_open(grid, options.at);
    if (tile && state_->solid && options.speed > 0) {
        tile = state_->solid->nearest_free(grid, *tile);
        if (!tile) detail::refuse("there is no room for another solid agent there");
    }
    const AgentIndex index = agents.add(options.kind.index, tile.value_or(options.at));
    agents.set_speed(index, options.speed);
    if (!tile) agents.bury(index, nullptr);
    state_->follow_solidity();
    return agents.handle_of(index);
}

bool Navigator::has_room(Point tile, KindHandle kind) {
    const Grid& grid = state_->kind_of(kind).grid;
    state_->notice_edits();
    return grid.is_open(tile) && (!state_->solid || state_->solid->is_free(grid.body_at(tile)));
}

void Navigator::remove(AgentHandle agent) {
    state_->agents.remove(state_->index_of(agent));
    if (state_->solid) state_->solid->reseat();
}

bool Navigator::contains(AgentHandle agent) const {
    return state_->agents.contains(agent);
}

void Navigator::State::give(AgentHandle agent, Order order) {
    const AgentIndex index = index_of(agent);
    check_on_map(grid_of(index), {&order.goal, 1});
    check_on_map(grid_of(index), order.places);
    notice_edits();
    give_order(agents, planner, index, std::move(order));
}

void Navigator::send(AgentHandle agent, Point goal, const SendOptions& options) {
    state_->give(agent, {.type = Order::Type::go,
                         .nearest = options.nearest,
                         .goal = goal,
                         .places = options.other_goals});
}

void Navigator::follow(AgentHandle agent, AgentHandle leader, double within) {
    if (agent == leader) detail::refuse("an agent cannot follow itself");
    if (!(within >= 0)) detail::refuse("the distance to follow at must be 0 or more");
    state_->give(agent, {.type = Order::Type::follow,
                         .nearest = true,
                         .goal = tile(leader),
                         .leader = leader,
                         .within = within});
}

void Navigator::patrol(AgentHandle agent, std::vector<Point> stops, std::size_t first_stop) {
    if (first_stop >= stops.size()) detail::refuse("the patrol has no such stop");
    const Point first = stops[first_stop];
    state_->give(agent, {.type = Order::Type::patrol,
                         .stop = static_cast<std::uint32_t>(first_stop),
                         .goal = first,
                         .places = std::move(stops)});
}

void Navigator::stop(AgentHandle agent) {
    state_->give(agent, {});
}

void Navigator::replan(AgentHandle agent) {
    const AgentIndex index = state_->index_of(agent);
    state_->notice_edits();
    const bool outdated = state_->agents[index].estimate.settings != state_->agents.settings();
    state_->planner.reconsider(
        index, {Priority::urgent, outdated ? PlanReason::settings : PlanReason::asked, true});
}

void Navigator::set_speed(AgentHandle agent, double speed) {
    const AgentIndex index = state_->index_of(agent);
    check_speed(speed);
    state_->notice_edits();
    detail::Agents& agents = state_->agents;
    const std::optional<Point> reported = agents[index].reported;
    const bool gave_way = agents.gives_way(index);
    agents.set_speed(index, speed);
    if (gave_way != agents.gives_way(index)) state_->planner.start_over(index);
    if (speed == 0 || !reported) return;
    agents.set_reported(index, std::nullopt);
    report(agent, detail::to_location(*reported));
}

void Navigator::report(AgentHandle agent, Location location) {
    const AgentIndex index = state_->index_of(agent);
    const Extent map = state_->grid_of(index).extent();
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
    if (state_->grid_of(index).is_open(detail::tile_at(position)))
        state_->walking.report(index, position);
    state_->follow_solidity();
}

const NavigatorSettings& Navigator::settings() const {
    return state_->settings;
}

void Navigator::set_settings(const NavigatorSettings& settings) {
    state_->check_sizes();
    for_each_kind(state_->kinds,
                  [&](const detail::Kind& kind) { State::check_settings(settings, kind.grid); });
    const NavigatorSettings before = std::exchange(state_->settings, settings);
    if (settings == before) return;
    for_each_kind(state_->kinds, [&](detail::Kind& kind) {
        if (kind.steady && refusal(settings.search, kind.steady->grid))
            state_->planner.drop_steady_map(kind);
        kind.guides.set_options(settings.guides);
        kind.guides.keep_only({&settings.search, 1});
        kind.guides.require(settings.search);
        if (settings.smoothing != before.smoothing) kind.fields.drop_pieces();
    });
    state_->edit_watcher.notice_settings();
    if (settings.solid != before.solid) state_->notice_edits();
}

Work Navigator::advance(const Frame& frame) {
    return state_->advance(frame);
}

}  // namespace wayfare::pathing
