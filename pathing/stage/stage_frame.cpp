// One frame of a Stage, and the rules by which agents come, roam and leave.

#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/places.hpp"
#include "pathing/stage/layout.hpp"
#include "pathing/stage/random_places.hpp"
#include "pathing/stage/stage_state.hpp"

namespace wayfare::pathing {

using detail::Member;

Work Stage::State::advance(double seconds) {
    constexpr double longest_frame = 86'400;
    if (!(seconds >= 0 && seconds <= longest_frame))
        detail::refuse("a frame must be from 0 to 86400 seconds");
    // The frame has the ticks that begin in it, which may be none.
    constexpr detail::Time tick = detail::time_per_second / ticks_per_second;
    const std::int64_t first_tick = (staging.clock + tick - 1) / tick;
    staging.clock += std::llround(seconds * detail::time_per_second);
    const std::int64_t end_tick = (staging.clock + tick - 1) / tick;
    newcomers.clear();
    leavers.clear();

    list_grids();
    follow_solidity();
    staging.congestion.begin_frame(first_tick, end_tick, grids);
    send_waves(first_tick, end_tick);
    // The budget is meant for two cores.
    const Work work = navigator.advance({seconds, budget, (budget + 1) / 2});
    if (staging.congestion.counts_queues()) prune_list();
    staging.congestion.end_frame(first_tick, end_tick, navigator, listed, grids);
    for (const AgentEvent& event : navigator.events()) take_in(event);
    send_roamers_on();

    constexpr std::int64_t most_shoves = 4;
    for (auto due = std::max(first_tick, end_tick - most_shoves);
         staging.crowds && !staging.was_solid && due < end_tick; ++due)
        staging.keeping_apart.shove(navigator, grids, due);
    return work;
}

void Stage::State::follow_solidity() {
    const bool solid = navigator.settings().is_solid();
    if (std::exchange(staging.was_solid, solid) == solid) return;
    staging.congestion.set(staging.congestion.share(), solid, grids);
    staging.keeping_apart.clear_shifts();
    prune_list();
    for (const AgentHandle agent : listed) {
        if (member(agent).afterwards != Afterwards::leaves) continue;
        const AgentStatus status = navigator.status(agent);
        std::vector<Order> all = orders(agent);
        if (status.arrival || detail::refusal(all, grids[status.kind.index]->extent())) continue;
        give(agent, std::move(all.front()));
        for (Order& order : std::span(all).subspan(1)) queue(agent, std::move(order));
    }
}

/// Solid agents leave about two steps before a goal of one tile, or any of several, or that tile
/// would be every level's worst choke. They pass the goals before it in the same way.
Order Stage::State::as_exit(AgentHandle agent, Order order) {
    constexpr double two_steps = 2.9;
    const auto is_one_tile = [](Rect part) { return part.area() == 1; };
    if (member(agent).afterwards == Afterwards::leaves && navigator.settings().is_solid() &&
        order.type == OrderType::go && !order.group && order.goal.range() == 0 &&
        std::ranges::all_of(order.goal.parts(), is_one_tile))
        order.goal = order.goal.with(two_steps, Goal::Line::walk);
    return order;
}

void Stage::State::give(AgentHandle agent, Order order) {
    // One that has arrived here before must do so again, to leave.
    if (member(agent).afterwards == Afterwards::leaves && navigator.status(agent).arrival)
        navigator.stop(agent);
    navigator.give(agent, as_exit(agent, std::move(order)));
}

void Stage::State::queue(AgentHandle agent, Order order) {
    const AgentStatus status = navigator.status(agent);
    if (status.arrival && status.orders_queued == 0 && status.order <= OrderType::go &&
        !order.group)
        return give(agent, std::move(order));
    navigator.queue(agent, as_exit(agent, std::move(order)));
}

std::vector<Order> Stage::State::orders(AgentHandle agent) const {
    std::vector<Order> all = navigator.orders(agent);
    for (Order& order : all) {
        if (order.goal.line() == Goal::Line::walk) order.goal = order.goal.within(0);
    }
    return all;
}

void Stage::State::send_waves(std::int64_t first_tick, std::int64_t end_tick) {
    constexpr int most_agents = 1'000'000;
    for (int index = 0; index < std::ssize(staging.spawners); ++index) {
        const Spawner& spawner = staging.spawners[index];
        const auto waves_before = [&](std::int64_t tick) {
            return (tick + spawner.offset + spawner.every - 1) / spawner.every;
        };
        for (auto wave = waves_before(first_tick); wave < waves_before(end_tick); ++wave) {
            // An edit may have dropped its level.
            if (navigator.counts().total + spawner.count > most_agents ||
                detail::refusal(spawner, kind(spawner.kind).grid->extent()) ||
                !navigator.has_kind(handle_of(spawner.kind)) || !send_wave(index))
                break;
        }
    }
}

bool Stage::State::send_wave(int spawner_index) {
    Spawner& spawner = staging.spawners[spawner_index];
    const int due =
        spawner.total ? std::min(spawner.count, *spawner.total - spawner.sent) : spawner.count;
    const std::size_t before = newcomers.size();
    Random random(scramble(scramble(spawner.seed) + staging.added));
    for (int i = 0; i < due; ++i) {
        const double speed = kind(spawner.kind).speed * random_factor(spawner.speed_spread, random);
        const std::vector<AgentHandle> added =
            spawn({.kind = spawner.kind,
                   .at = start_for(spawner, random),
                   .to = spawner.to,
                   .afterwards = spawner.leave ? Afterwards::leaves : Afterwards::stays,
                   .speed = std::min(speed, detail::highest_speed)});
        if (added.empty()) break;
        newcomers.push_back({added.front(), spawner_index});
        for (const Order& order : spawner.then) queue(added.front(), order);
        if (spawner.total) ++spawner.sent;
    }
    return newcomers.size() > before;
}

/// If no guess has room, the agent starts on the nearest free tile to an open one.
Point Stage::State::start_for(const Spawner& spawner, Random& random) const {
    constexpr int most_guesses = 200;
    const Rect area{spawner.at.x, spawner.at.y, spawner.size.x, spawner.size.y};
    Point open = Goal::area(area).anchor();
    for (int guess = 0; guess < most_guesses && area.area() > 1; ++guess) {
        const Point tile = random_tile_in(area, random);
        if (!kind(spawner.kind).grid->can_stand_on(tile)) continue;
        if (navigator.has_room(tile, *handles[spawner.kind])) return tile;
        open = tile;
    }
    return open;
}

std::vector<AgentHandle> Stage::State::spawn(const Spawn& spawn) {
    const PackedKind& its_kind = kind(spawn.kind);
    const Grid& grid = *its_kind.grid;
    if (grid.cheapest().is_wall()) return {};
    const std::optional<Point> centre = spawn.at ? nearest_open(grid, *spawn.at) : std::nullopt;
    const std::span<const Point> towns =
        spawn.afterwards == Afterwards::roams_towns ? staging.towns : std::span<const Point>();

    std::vector<AgentHandle> added;
    Random seeds(scramble(spawn.seed) ^ staging.added);
    for (int i = 0; i < spawn.count; ++i) {
        Random random(seeds.next());
        const Point start = centre ? random_tile_near(grid, *centre, spawn.scatter, random)
                                   : random_start(grid, towns, random);
        const Goal goal = spawn.to ? *spawn.to : random_goal(grid, towns, start, random);
        const auto agent = add(spawn.kind, start, spawn.speed.value_or(its_kind.speed), false);
        if (!agent && centre && spawn.scatter == 0) break;
        if (!agent) continue;
        member(*agent).afterwards = spawn.afterwards;
        member(*agent).random = random;
        give(*agent, Order::go(goal, spawn.nearest));
        added.push_back(*agent);
    }
    return added;
}

/// A wall falls, or a door opens, for every kind.
void Stage::State::let_fall(Point tile, const Grid& breakers_grid) {
    if (breakers_grid.break_cost(tile) == 0) return;
    const bool is_wall = breakers_grid.ground(tile).is_wall();
    std::vector<Rect> opened;
    for (const Door& door : breakers_grid.doors()) {
        if (!door.open && door.area.contains(tile)) opened.push_back(door.area);
    }
    for (const PackedKind& its : kinds) {
        Grid& grid = *its.grid;
        if (is_wall) {
            grid.set(tile, grid.rubble());
            grid.set_sight({tile.x, tile.y, 1, 1},
                           grid.rubble().is_wall() ? Sight::clear : Sight::usual);
        }
        if (opened.empty()) continue;
        std::vector<Door> doors = grid.doors();
        for (Door& door : doors) {
            if (std::ranges::count(opened, door.area) > 0) door.open = true;
        }
        grid.set_doors(std::move(doors));
    }
}

void Stage::State::take_in(const AgentEvent& event) {
    if (event.type == AgentEvent::Type::broke && staging.walls_fall &&
        navigator.contains(event.agent)) {
        const KindHandle its_kind = navigator.kind(event.agent);
        if (its_kind.index < grids.size() && grids[its_kind.index] != nullptr)
            let_fall(event.tile, *grids[its_kind.index]);
    }
    const bool has_arrived = event.type == AgentEvent::Type::arrived;
    if (!has_arrived && event.type != AgentEvent::Type::stranded) return;
    const Member* const its = navigator.contains(event.agent) ? staging.find(event.agent) : nullptr;
    if (its == nullptr || its->afterwards == Afterwards::stays) return;
    if (its->afterwards != Afterwards::leaves) return note_idle(event.agent);
    // An arrival from before the frame may have been followed by another order.
    const AgentStatus status = navigator.status(event.agent);
    if (!has_arrived || (status.state != AgentState::arrived && !status.steps_aside) ||
        status.orders_queued > 0 || status.order == OrderType::wander)
        return;
    leavers.push_back({event.agent, status.cost_paid});
    navigator.remove(event.agent);
}

void Stage::State::note_idle(AgentHandle agent) {
    if (!std::exchange(member(agent).is_idle, true)) staging.idle.push_back(agent.index);
}

/// A roamer with nowhere to go stays idle, and looks again in each frame.
void Stage::State::send_roamers_on() {
    std::vector<std::uint32_t> idle = std::exchange(staging.idle, {});
    std::ranges::sort(idle);
    for (const std::uint32_t index : idle) {
        Member& its = staging.members[index];
        const AgentHandle agent{index, its.generation};
        if (!std::exchange(its.is_idle, false) || its.afterwards < Afterwards::roams ||
            !navigator.contains(agent))
            continue;
        const AgentStatus status = navigator.status(agent);
        if (status.orders_queued > 0 ||
            (!status.steps_aside &&
             (status.state == AgentState::moving || status.state == AgentState::waiting)))
            continue;
        const Grid& grid = *grids[status.kind.index];
        const std::span<const Point> towns =
            its.afterwards == Afterwards::roams_towns ? staging.towns : std::span<const Point>();
        // One random tile is as good as another, but it waits for the way to a town to open again.
        if (status.state == AgentState::stranded && !towns.empty() && grid.is_open(status.goal)) {
            note_idle(agent);
            continue;
        }
        const Point goal = random_goal(grid, towns, status.tile, its.random);
        if (goal == status.tile) {
            note_idle(agent);
            continue;
        }
        // The same order again would change nothing.
        if (goal == status.goal) navigator.stop(agent);
        give(agent, Order::go(goal));
    }
}

}  // namespace wayfare::pathing
