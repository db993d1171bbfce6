#include "pathing/stage/snapshot.hpp"

#include <ranges>
#include <set>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/archiving.hpp"
#include "pathing/navigate/plan/orders.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/stage/envelope.hpp"
#include "pathing/stage/limits.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Plans hold blocks of memory, so they are for one order of bytes.
constexpr int plans_tag =
    (std::endian::native == std::endian::little ? 1 : -1) * Snapshot::plans_revision;

constexpr int level_in_units = level_pitch * units_per_tile;

}  // namespace

void Snapshot::archive_lasting(Archive& io) {
    io(settings_, budget, stored_, kind_slots_, kinds_added_, now_, free_slots_, listed);
    io.each(kinds, [&](SavedKind& kind) {
        io(kind.name, kind.speed, kind.handle, kind.grid, kind.stale_handle);
    });
    io.each(agents_, [&](SavedAgent& agent) {
        io(agent.handle, agent.kind, agent.position, agent.speed, agent.paid, agent.order,
           agent.target);
        io.choice(agent.state, State::buried);
    });
}

std::size_t Snapshot::number_of(const Grid& grid) {
    if (std::ranges::count(grids_, &grid) == 0) grids_.push_back(&grid);
    return std::ranges::find(grids_, &grid) - grids_.begin();
}

std::string Snapshot::save(const Navigator& navigator, Plans plans) {
    Navigator::State& state = *navigator.state_;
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
    }
    for (const Grid* grid : grids_) stored_.push_back(grid->stored());
    settings_ = state.settings;
    kind_slots_ = static_cast<std::uint32_t>(state.kinds.size());
    kinds_added_ = state.kinds_added;
    take_agents(navigator);
    if (const auto reason = refusal()) refuse("this could not be restored: " + *reason);

    Archive io = envelope_for("snapshot");
    archive_lasting(io);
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
    now_ = agents.now();
    free_slots_ = agents.free_slots();
    agents_.reserve(agents.slots());
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        if (!agents.exists(index)) continue;
        const Kind& kind = *navigator.state_->kinds[agents.walker(index).kind];
        Point position = agents.place(index).position();
        // Its level may have been dropped since the last call.
        position.y -= std::max(0, level_of(tile_at(position)) + 1 - kind.grid.extent().levels) *
                      level_in_units;
        const bool steps_aside =
            agents.solid && navigator.status(agents.handle_of(index)).steps_aside;
        agents_.push_back({agents.handle_of(index), kind.handle, position, agents[index].speed,
                           agents.walker(index).paid_at(now_), agents[index].order,
                           steps_aside ? State::moving : agents[index].state,
                           agents.walker(index).target});
    }
}

std::optional<std::string> Snapshot::load(std::string_view bytes) {
    const auto [body, error] = unseal(bytes, "snapshot");
    if (error) return error;
    Archive io(body);
    archive_lasting(io);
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
        if (auto reason = kind.handle ? refusal_on(stored_[kind.grid], settings_) : std::nullopt)
            return reason;
    }
    if (!is_a_budget(budget) || now_ < 0 || now_ > never / 2)
        return "its budget or its clock is out of range";
    if (!has_sound_agents()) return "an agent's place or order is out of range";
    return std::nullopt;
}

bool Snapshot::has_sound_kinds() const {
    constexpr std::uint32_t most_slots = 1 << 16;
    std::set<std::uint32_t> slots;
    const auto fits = [&](const SavedKind& kind) {
        if (kind.grid >= stored_.size()) return false;
        return !kind.handle ||
               (kind.handle->index < kind_slots_ && slots.insert(kind.handle->index).second &&
                stored_[kind.grid].map.bounds() == stored_.front().map.bounds());
    };
    return !kinds.empty() && kinds.front().handle == KindHandle{} && kind_slots_ <= most_slots &&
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
        // A goal stays when its level is dropped.
        const auto is_a_goal = [&](Point tile) {
            return Extent{map.width, map.height, max_levels}.contains(tile);
        };
        const Order& order = agent.order;
        const Rect reach =
            Rect{0, 0, level_in_units, max_levels * level_in_units}.grown(units_per_tile);
        return reach.contains(agent.position) && map.contains(tile_at(agent.position)) &&
               is_a_speed(agent.speed) && agent.paid >= 0 && agent.paid < no_distance &&
               is_a_goal(agent.target) && is_a_goal(order.goal) &&
               std::ranges::all_of(order.places, is_a_goal) && order.within >= 0 &&
               order.leader != agent.handle &&
               (order.type != Order::Type::patrol || order.stop < order.places.size());
    };
    return std::ranges::all_of(free_slots_, takes_a_slot) && std::ranges::all_of(agents_, fits);
}

std::vector<AgentHandle> Snapshot::listed_or_all() const {
    if (listed) return *listed;
    std::vector<AgentHandle> all(agents_.size());
    std::ranges::transform(agents_, all.begin(), &SavedAgent::handle);
    return all;
}

void Snapshot::restore(Navigator& navigator, std::span<Grid* const> grids, Plans plans) const {
    Archive io(plans_);
    plans == Plans::kept&& io.pass(0) == plans_tag ? restore_with_plans(navigator, grids, io)
                                                   : restore_afresh(navigator, grids);
}

std::unique_ptr<Navigator::State> Snapshot::blank_state(const Navigator& navigator,
                                                        std::span<Grid* const> grids) const {
    auto state = std::make_unique<Navigator::State>(stored_.front().map, settings_,
                                                    navigator.state_->workers);
    state->kinds.resize(kind_slots_);
    state->kinds_added = kinds_added_;
    for (const SavedKind& kind : kinds) {
        if (kind.handle)
            state->kinds[kind.handle->index] = std::make_unique<Kind>(
                *kind.handle, *grids[kind.grid], state->agents, settings_.guides);
    }
    return state;
}

void Snapshot::restore_with_plans(Navigator& navigator, std::span<Grid* const> grids,
                                  Archive& io) const {
    const Navigator::State& former = *navigator.state_;
    for (std::size_t grid = 0; grid < grids.size(); ++grid) {
        // To the former guides these are edits like any other, and leave most of them current.
        grids[grid]->become(stored_[grid]);
        for_each_kind(former.kinds, [&](Kind& kind) {
            if (&kind.grid == grids[grid]) kind.guides.advance(0, *former.workers);
        });
        grids[grid]->archive_history(io);
    }
    std::unique_ptr<Navigator::State> state = blank_state(navigator, grids);
    state->archive(io, &former);
    state->snapshot_size = former.snapshot_size;
    navigator.state_ = std::move(state);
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
    for_each_kind(state.kinds, [&](Kind& kind) { kind.guides.require(settings_.search); });

    std::vector<AgentHandle> slots = free_slots_;
    for (const SavedAgent& agent : std::views::reverse(agents_))
        slots.push_back({agent.handle.index, agent.handle.generation - 1});
    state.agents.set_free_slots(std::move(slots));
    state.agents.move_clock_to(now_);
    // They take up room only afterwards, so that a map too full for them still opens.
    state.settings.solid = false;
    for (const SavedAgent& agent : agents_) put_back(navigator, agent);
    navigator.set_settings(settings_);
    for (const SavedAgent& agent : agents_) resume(state, agent);
}

void Snapshot::put_back(Navigator& navigator, const SavedAgent& agent) {
    Agents& agents = navigator.state_->agents;
    const Grid& grid = navigator.state_->kind_of(agent.kind).grid;
    const ShortTile tile = tile_at(agent.position);
    if (agent.state == State::buried && !grid.is_open(tile)) {
        agents.set_speed(agents.add(agent.kind.index, tile), agent.speed);
        // It is not known which walls went up with its own, so it will cross none.
        agents.bury(agent.handle.index, std::make_shared<WallEscape>(grid, std::span(&tile, 1)));
        agents.events.pop_back();
    } else {
        navigator.add({tile, agent.speed, agent.kind});
        navigator.report(agent.handle, to_location(agent.position));
    }
    agents.walkers_to_move()[agent.handle.index].paid = agent.paid;
}

/// The game hears of no arrival or stranding a second time.
void Snapshot::resume(Navigator::State& state, const SavedAgent& agent) {
    Agents& agents = state.agents;
    const AgentIndex index = agent.handle.index;
    if (agent.state == State::arrived && agent.order.type == Order::Type::go) {
        agents.give_order(index, agent.order, false);
        agents.walkers_to_move()[index].target = agent.target;
        if (state.solid && agents.place(index).tile() != agent.target) state.solid->gather(index);
        return;
    }
    const std::size_t told = agents.events.size();
    give_order(agents, state.planner, index, agent.order);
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
    const std::set different(grids.begin(), grids.end());
    if (grids.size() != loaded.grid_count() || different.size() != grids.size() ||
        different.contains(nullptr))
        return "this snapshot needs a different grid for each that it holds, which is " +
               std::to_string(loaded.grid_count());
    loaded.restore(*this, grids, plans);
    return std::nullopt;
}

}  // namespace wayfare::pathing
