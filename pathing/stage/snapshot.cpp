#include "pathing/stage/snapshot.hpp"

#include <ranges>
#include <set>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/stage/envelope.hpp"
#include "pathing/stage/layout.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Plans hold blocks of memory, so they are for one order of bytes.
constexpr int plans_tag =
    (std::endian::native == std::endian::little ? 1 : -1) * Snapshot::plans_revision;

constexpr int level_in_units = level_pitch * units_per_tile;

/// Version 1 had one order for each agent, with one list for a patrol's stops and any more goals.
Order load_first_order(Archive& io) {
    OrderType type = OrderType::stop;
    io.choice(type, OrderType::patrol);
    if (type == OrderType::stop) return {};
    bool nearest = false;
    std::uint32_t stop = 0;
    Point goal;
    std::vector<Point> stops;
    AgentHandle leader;
    io(nearest, stop, goal, stops);
    lay_out(io, leader);
    const double within = io.pass(0.0);
    if (type == OrderType::follow) return Order::follow(leader, within);
    if (type == OrderType::patrol) return Order::patrol(std::move(stops), stop);
    stops.insert(stops.begin(), goal);
    return Order::go(Goal::any_of(stops), nearest);
}

/// Whether any grid could be searched with these options. Where one cannot, A* takes over.
bool can_work(const SearchOptions& search) {
    return !pathing::refusal(search, Movement{}) ||
           !pathing::refusal(search, Movement{.diagonals = Diagonals::never});
}

}  // namespace

void Snapshot::lay_out(Archive& io, int version) {
    const auto handles = [&](std::vector<AgentHandle>& list) {
        io.each(list, [&](AgentHandle& agent) { detail::lay_out(io, agent); });
    };
    detail::lay_out(io, settings_, version);
    io(budget);
    detail::lay_out(io, stored_, version);
    io(kind_slots_, kinds_added_, now_);
    handles(free_slots_);
    if (io.pass(listed.has_value())) handles(listed ? *listed : listed.emplace());
    io.each(kinds, [&](SavedKind& kind) {
        io(kind.name, kind.speed);
        detail::lay_out(io, kind.handle);
        io(kind.grid);
        detail::lay_out(io, kind.stale_handle);
        detail::lay_out(io, kind.body, version);
    });
    GoalLayout lay_out_goal;
    io.each(agents_, [&](SavedAgent& agent) {
        detail::lay_out(io, agent.handle);
        detail::lay_out(io, agent.kind);
        io(agent.position, agent.speed, agent.paid);
        version < 2 ? agent.orders.push_back(load_first_order(io)) : lay_out_goal(io, agent.orders);
        io(agent.target);
        io.choice(agent.state, State::buried);
        if (version < 2) return;
        io(agent.control.is_paused, agent.control.is_driven, agent.control.has_only_stopped,
           agent.tag);
    });
    if (version >= 2) io(staging);
}

std::size_t Snapshot::number_of(const Grid& grid) {
    if (std::ranges::count(grids_, &grid) == 0) grids_.push_back(&grid);
    return std::ranges::find(grids_, &grid) - grids_.begin();
}

void Snapshot::take_outline(const Navigator& navigator) {
    const Navigator::State& state = *navigator.state_;
    state.check_sizes();
    const bool is_of_a_stage = !kinds.empty();
    std::set<std::uint32_t> live;
    for_each_kind(state.kinds, [&](const Kind& kind) {
        live.insert(kind.handle.generation);
        if (!is_of_a_stage) kinds.push_back({.handle = kind.handle, .grid = number_of(kind.grid)});
        if (std::ranges::count(kinds, std::optional(kind.handle), &SavedKind::handle) == 0)
            refuse("a stage cannot save a kind whose grid it does not hold: use Stage::add_kind()");
    });
    for (SavedKind& kind : kinds) {
        if (kind.handle && !live.contains(kind.handle->generation))
            std::swap(kind.handle, kind.stale_handle);
        if (kind.handle) kind.body = navigator.body(*kind.handle);
    }
    settings_ = state.settings;
    kind_slots_ = static_cast<std::uint32_t>(state.kinds.size());
    kinds_added_ = state.kinds_added;
    now_ = state.agents.now();
    free_slots_ = state.agents.free_slots();
}

std::string Snapshot::save(const Navigator& navigator, Plans plans) {
    Navigator::State& state = *navigator.state_;
    take_outline(navigator);
    for (const Grid* grid : grids_) stored_.push_back(grid->stored());
    take_agents(navigator);
    if (const auto reason = refusal()) refuse("this could not be restored: " + *reason);

    Archive io = envelope_for("snapshot");
    lay_out(io, newest_version);
    if (plans == Plans::kept) {
        io.pass(plans_tag);
        io.saved().reserve(state.snapshot_size + state.snapshot_size / 4);
        for (const Grid* grid : grids_) const_cast<Grid*>(grid)->archive_history(io);
        state.archive(io, nullptr);
        state.snapshot_size = io.saved().size();
    }
    return seal(std::move(io.saved()));
}

void Snapshot::take_agents(const Navigator& navigator) {
    const Agents& agents = navigator.state_->agents;
    agents_.reserve(agents.slots());
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        if (!agents.exists(index)) continue;
        const Kind& kind = *navigator.state_->kinds[agents.walker(index).kind];
        Point position = agents.place(index).position();
        // Its level may have been dropped since the last call.
        position.y -= std::max(0, level_of(tile_at(position)) + 1 - kind.grid.extent().levels) *
                      level_in_units;
        const bool goes_on = agents[index].hindrance.steps_aside ||
                             (agents[index].state == State::arrived && agents[index].trip.goes_on);
        agents_.push_back({agents.handle_of(index), kind.handle, position, agents[index].speed,
                           agents.walker(index).paid_at(now_),
                           navigator.state_->order_book.orders_of(index),
                           goes_on ? State::moving : agents[index].state,
                           agents.walker(index).target, agents[index].control, agents[index].tag});
    }
}

std::optional<std::string> Snapshot::load(std::string_view bytes) {
    const auto [body, error, version] = unseal(bytes, "snapshot");
    if (error) return error;
    Archive io(body);
    lay_out(io, version);
    plans_ = io.rest();
    const auto reason = io.failed() ? "it is malformed" : refusal();
    return reason ? std::optional("this snapshot cannot be used: " + *reason) : std::nullopt;
}

std::optional<std::string> Snapshot::refusal() const {
    for (const StoredGrid& grid : stored_) {
        if (auto reason = grid.refusal()) return reason;
    }
    if (!has_sound_kinds()) return "its kinds do not fit together";
    for (const SavedKind& kind : kinds) {
        if (!is_a_speed(kind.speed)) return "a kind's speed is out of range";
    }
    if (!can_work(settings_.search)) return "its search options do not fit together";
    if (tuning_refusal(budget, 0) || now_ < 0 || now_ > never / 2)
        return "its budget or its clock is out of range";
    if (!has_sound_agents()) return "an agent's place or order is out of range";
    return std::nullopt;
}

std::optional<std::string> Snapshot::refusal(const std::vector<Grid*>& grids) const {
    const std::set different(grids.begin(), grids.end());
    if (grids.size() == grid_count() && different.size() == grids.size() &&
        !different.contains(nullptr))
        return std::nullopt;
    return "needs a different grid for each that it holds, which is " +
           std::to_string(grid_count());
}

bool Snapshot::has_sound_kinds() const {
    std::set<std::uint32_t> slots;
    const auto fits = [&](const SavedKind& kind) {
        if (kind.grid >= stored_.size() || stored_[kind.grid].map.bounds() != map().bounds())
            return false;
        return !kind.handle ||
               (kind.handle->index < kind_slots_ && slots.insert(kind.handle->index).second);
    };
    return !kinds.empty() && kinds.front().handle == KindHandle{} && kind_slots_ <= most_kinds &&
           std::ranges::all_of(kinds, fits);
}

bool Snapshot::has_sound_agents() const {
    std::vector<bool> taken(agents_.size() + free_slots_.size());
    const auto takes_a_slot = [&](AgentHandle handle) {
        if (handle.index >= taken.size() || taken[handle.index]) return false;
        taken[handle.index] = true;
        return true;
    };
    const auto fits = [&](const SavedAgent& agent) {
        const auto kind = std::ranges::find(kinds, std::optional(agent.kind), &SavedKind::handle);
        if (kind == kinds.end() || agent.handle.generation == 0 || !takes_a_slot(agent.handle))
            return false;
        const Extent map = stored_[kind->grid].map;
        const auto names_itself = [&](const Order& order) {
            return std::ranges::count(order.agents, agent.handle) > 0;
        };
        const Rect reach =
            Rect{0, 0, level_in_units, max_levels * level_in_units}.grown(units_per_tile);
        return reach.contains(agent.position) && map.contains(tile_at(agent.position)) &&
               is_a_speed(agent.speed) && agent.paid >= 0 && agent.paid < no_distance &&
               (!agent.control.has_only_stopped ||
                (agent.speed == 0 && !agent.control.is_driven)) &&
               with_all_levels(map).contains(agent.target) && !agent.orders.empty() &&
               !detail::refusal(agent.orders, with_all_levels(map)) &&
               std::ranges::none_of(agent.orders, names_itself);
    };
    if (!std::ranges::all_of(free_slots_, takes_a_slot) || !std::ranges::all_of(agents_, fits))
        return false;

    std::vector<std::uint32_t> unlisted(taken.size());
    for (const SavedAgent& agent : agents_) unlisted[agent.handle.index] = agent.handle.generation;
    return std::ranges::all_of(listed_or_all(), [&](AgentHandle agent) {
        return agent.index < unlisted.size() && agent.generation != 0 &&
               std::exchange(unlisted[agent.index], 0) == agent.generation;
    });
}

std::vector<AgentHandle> Snapshot::listed_or_all() const {
    if (listed) return *listed;
    std::vector<AgentHandle> all(agents_.size());
    std::ranges::transform(agents_, all.begin(), &SavedAgent::handle);
    return all;
}

void Snapshot::restore(Navigator& navigator, std::span<Grid* const> grids, Plans plans) const {
    Archive io(plans_);
    // The lasting part is whole by itself, so plans that are malformed are only left out.
    if (plans == Plans::dropped || io.pass(0) != plans_tag ||
        !restore_with_plans(navigator, grids, io))
        restore_afresh(navigator, grids);
}

std::unique_ptr<Navigator::State> Snapshot::blank_state(const Navigator& navigator,
                                                        std::span<Grid* const> grids) const {
    auto state = std::make_unique<Navigator::State>(stored_.front().map, settings_,
                                                    navigator.state_->workers);
    state->kinds.resize(kind_slots_);
    state->agents.walkers().now = now_;
    state->kinds_added = kinds_added_;
    state->snapshot_size = navigator.state_->snapshot_size;
    state->checkpoint_size = navigator.state_->checkpoint_size;
    for (const SavedKind& kind : kinds) {
        if (!kind.handle) continue;
        state->put_kind(*kind.handle, *grids[kind.grid]);
        state->agents.walkers().body_options[kind.handle->index] = kind.body;
    }
    return state;
}

bool Snapshot::restore_with_plans(Navigator& navigator, std::span<Grid* const> grids,
                                  Archive& io) const {
    Navigator::State& former = *navigator.state_;
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        // To the former guides these are edits like any other, and leave most of them current.
        grids[grid]->become(stored_[grid]);
        for_each_kind(former.kinds, [&](Kind& kind) {
            if (&kind.grid == grids[grid]) kind.guides.advance(0, *former.workers);
        });
        grids[grid]->archive_history(io);
    }
    if (io.failed()) return false;
    std::unique_ptr<Navigator::State> state = blank_state(navigator, grids);
    state->agents.lay_out(agents_.size() + free_slots_.size(), free_slots_);
    for (const SavedAgent& agent : agents_) {
        state->agents.put_back(agent.handle, static_cast<std::uint16_t>(agent.kind.index),
                               agent.speed, agent.control,
                               state->order_book.put_back(agent.handle.index, agent.orders));
        state->agents.set_tag(agent.handle.index, agent.tag);
    }
    state->archive(io, &former);
    if (io.failed() || !io.rest().empty()) return false;
    navigator.state_ = std::move(state);
    return true;
}

void Snapshot::restore_afresh(Navigator& navigator, std::span<Grid* const> grids) const {
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        // Each gets the history of a new grid, so that all who restore this go on alike.
        Grid made(1, 1);
        made.become(stored_[grid]);
        Archive history;
        made.archive_history(history);
        *grids[grid] = std::move(made);
        Archive io(history.saved());
        grids[grid]->archive_history(io);
    }
    navigator.state_ = blank_state(navigator, grids);
    Navigator::State& state = *navigator.state_;
    for_each_kind(state.kinds, [&](Kind& kind) {
        kind.new_walls.begin();
        kind.guides.require(settings_.search);
    });

    std::vector<AgentHandle> slots = free_slots_;
    for (const SavedAgent& agent : std::views::reverse(agents_))
        slots.push_back({agent.handle.index, agent.handle.generation - 1});
    state.agents.lay_out(agents_.size() + free_slots_.size(), std::move(slots));
    // They take up room only afterwards, so that a map too full for them still opens.
    state.settings.solid = state.settings.steer = false;
    for (const SavedAgent& agent : agents_) put_back(navigator, agent);
    navigator.set_settings(settings_);
    for (const SavedAgent& agent : agents_) resume(state, agent);
}

void Snapshot::put_back(Navigator& navigator, const SavedAgent& agent) {
    Agents& agents = navigator.state_->agents;
    const bool walled_in = agent.state == State::buried;
    navigator.add({tile_at(agent.position), agent.speed, agent.kind, walled_in});
    if (walled_in) agents.events.clear();
    navigator.state_->set_pace(agent.handle.index, agent.speed, agent.control);
    navigator.state_->report(agent.handle.index, agent.position);
    agents.walkers()[agent.handle.index].paid = agent.paid;
    agents.set_tag(agent.handle.index, agent.tag);
}

/// The game hears of no arrival or stranding a second time.
void Snapshot::resume(Navigator::State& state, const SavedAgent& agent) {
    Agents& agents = state.agents;
    const AgentIndex index = agent.handle.index;
    const Order& order = agent.orders.front();
    if (agent.state == State::arrived && order.type == OrderType::go && !order.group) {
        agents.give_trip(index, trip_for(order, {}), false);
        agents.stay(index, agent.target, !order.goal.contains(agents.grid_of(index), agent.target));
        if (state.solid_mover && agents.place(index).tile() != agent.target)
            state.solid_mover->gather(index);
    }
    const std::size_t told = agents.events.size();
    state.order_book.resume(index, agent.orders, agent.state == State::arrived);
    if (agent.state == State::stranded && agents[index].state == State::stranded)
        agents.events.resize(told);
}

}  // namespace wayfare::pathing::detail

namespace wayfare::pathing {

std::string Navigator::snapshot(Plans plans) const {
    return detail::Snapshot().save(*this, plans);
}

std::optional<std::string> Navigator::restore(std::string_view snapshot,
                                              const std::vector<Grid*>& grids, Plans plans) {
    detail::Snapshot loaded;
    if (auto error = loaded.load(snapshot)) return error;
    if (const auto reason = loaded.refusal(grids)) return "this snapshot " + *reason;
    loaded.restore(*this, grids, plans);
    return std::nullopt;
}

}  // namespace wayfare::pathing
