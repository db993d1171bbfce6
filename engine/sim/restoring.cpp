// How agents come back: after their removal is undone, and on a map of another size.

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/sim/places.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {

void Simulation::State::apply(const command::Restore& restore) {
    std::size_t count = population.agents.size();
    for (const NumberedAgent& saved : restore.agents) {
        if (saved.id >= population.spawned())
            throw Refused(fmt::format("there has been no agent {} to restore", saved.id));
        if (population.find(saved.id) == nullptr && ++count > max_agents)
            throw Refused(fmt::format("the limit is {} agents", max_agents));
    }
    for (const NumberedAgent& saved : restore.agents) {
        if (population.find(saved.id) == nullptr) bring_back(saved);
    }
    population.put_in_order();
    for (const NumberedAgent& saved : restore.agents) {
        Agent* const agent = population.find(saved.id);
        if (agent == nullptr) continue;
        const bool lost_target =
            saved.order->target && population.find(*saved.order->target) == nullptr;
        agent->roam = saved.roam;
        give_order(*agent, saved.goal, lost_target ? SharedOrder{} : saved.order, saved.stop);
        if (saved.roam != Roaming::no) idle_roamers_.push_back(saved.id);
    }
    drop_unused_maps();
}

/// A solid agent that finds no room stays away.
void Simulation::State::bring_back(const NumberedAgent& saved) {
    const pathing::KindHandle kind = map_for(saved.kind).handle;
    const Point tile = tile_holding(saved.at, world.map);
    const bool has_room = navigator.has_room(tile, kind);
    try {
        Agent& agent = population.add(
            navigator.add({tile, saved.speed.value_or(kinds[saved.kind].speed), kind}), saved.id);
        if (has_room && !settings.solid) navigator.report(agent.handle, saved.at);
        agent.kind = saved.kind;
        agent.own_speed = saved.speed;
        agent.paid_before = saved.cost_paid;
        agent.random = Random(scramble(saved.id) + ticks);
    } catch (const std::invalid_argument&) {
        return;
    }
}

std::unique_ptr<Simulation::State> Simulation::State::resized(const command::Resize& resize) const {
    auto next = std::make_unique<State>(
        Scene{wayfare::resized(world, resize.area), settings, kinds}, threads);
    if (resize.towns) next->world.towns = *resize.towns;
    // The doors' timetables go by the navigator's clock.
    constexpr std::int64_t hour = std::int64_t{3600} * ticks_per_second;
    for (std::int64_t left = ticks; left > 0; left -= hour)
        next->navigator.advance(
            {.seconds = static_cast<double>(std::min(left, hour)) / ticks_per_second});
    next->ticks = ticks;
    next->statistics = statistics;
    next->paid_by_removed = paid_by_removed;
    for (const Agent& agent : population.agents)
        next->paid_by_removed += navigator.status(agent.handle).cost_paid;
    next->population.skip_to(population.spawned());
    next->apply(command::Restore{crop_agents(numbered_agents(), resize.area)});
    return next;
}

}  // namespace wayfare
