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
        const Member& its = member(agent);
        const Goal goal = navigator.goal(agent);
        const bool is_exit = goal.is_tile() || goal.line() == Goal::Line::walk;
        const AgentStatus status = navigator.status(agent);
        if (its.afterwards == Afterwards::leaves && is_exit &&
            status.state != AgentState::arrived &&
            grids[status.kind.index]->extent().contains(goal.anchor()))
            send(agent, goal.anchor(), its.nearest);
    }
}

/// Solid agents leave about two steps before a goal of one tile, or that tile would be every
/// level's worst choke.
void Stage::State::send(AgentHandle agent, const Goal& goal, bool nearest) {
    constexpr double two_steps = 2.9;
    Member& its = member(agent);
    const bool leaves = its.afterwards == Afterwards::leaves;
    const bool leaves_early = leaves && navigator.settings().is_solid() && goal.is_tile();
    // One that has arrived here before must do so again, to leave.
    if (leaves && navigator.status(agent).arrival) navigator.stop(agent);
    navigator.send(agent, leaves_early ? goal.with(two_steps, Goal::Line::walk) : goal,
                   {.nearest = nearest});
    its.nearest = nearest;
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
                !navigator.has_kind(handle_of(spawner.kind)))
                break;
            const std::vector<AgentHandle> added =
                spawn({.kind = spawner.kind,
                       .count = spawner.count,
                       .at = spawner.at,
                       .to = spawner.to,
                       .afterwards = spawner.leave ? Afterwards::leaves : Afterwards::stays});
            for (const AgentHandle agent : added) newcomers.push_back({agent, index});
            if (added.empty()) break;
        }
    }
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
        send(*agent, goal, spawn.nearest);
        added.push_back(*agent);
    }
    return added;
}

void Stage::State::take_in(const AgentEvent& event) {
    const bool has_arrived = event.type == AgentEvent::Type::arrived;
    if (!has_arrived && event.type != AgentEvent::Type::stranded) return;
    const Member* const its = navigator.contains(event.agent) ? staging.find(event.agent) : nullptr;
    if (its == nullptr || its->afterwards == Afterwards::stays) return;
    if (its->afterwards != Afterwards::leaves) return note_idle(event.agent);
    // An arrival from before the frame may have been followed by another order.
    const AgentStatus status = navigator.status(event.agent);
    if (!has_arrived || (status.state != AgentState::arrived && !status.steps_aside)) return;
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
        if (!status.steps_aside &&
            (status.state == AgentState::moving || status.state == AgentState::waiting))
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
        send(agent, goal, false);
    }
}

}  // namespace wayfare::pathing
