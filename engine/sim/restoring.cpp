// How agents come back: after their removal is undone, and on a map of another size.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "engine/sim/resizing.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {

void Simulation::State::apply(const command::Restore& restore) {
    std::size_t count = population.size();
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
        agent->roam = saved.roam;
        agent->leaves = saved.orders->leave;
        agent->from_spawner = saved.from_spawner;
        give_orders(*agent, saved.all_orders());
    }
    drop_unused_kinds();
}

/// A solid agent that finds no room stays away.
void Simulation::State::bring_back(const NumberedAgent& saved) {
    const auto whole = [](double place) { return static_cast<int>(std::floor(place + 0.5)); };
    const Point tile =
        clamped({whole(saved.at.x), whole(saved.at.y)}, world.map.bounds(level_of(saved.at)));
    try {
        Agent& agent = population.add(
            stage.add(use(saved.kind), tile, saved.speed.value_or(kinds[saved.kind].speed),
                      saved.walled_in),
            saved.id);
        const bool keeps_to_tiles =
            settings.solid && !settings.steer && !kinds[saved.kind].body.passes_through;
        if (!keeps_to_tiles) stage.navigator().report(agent.handle, saved.at);
        agent.kind = saved.kind;
        agent.own_speed = saved.speed;
        agent.paid_before = saved.cost_paid;
    } catch (const std::invalid_argument&) {
        return;
    }
}

std::unique_ptr<Simulation::State> Simulation::State::resized(const command::Resize& resize) const {
    Scene scene{wayfare::resized(world, resize.area), settings, kinds};
    if (resize.towns) scene.world.towns = *resize.towns;
    auto next = std::make_unique<State>(std::move(scene), threads);
    // Timetables and spawners go by the stage's clock, and no wave is to come while it catches up.
    next->stage.set_spawners({});
    constexpr std::int64_t hour = std::int64_t{3600} * ticks_per_second;
    for (std::int64_t left = ticks; left > 0; left -= hour)
        next->stage.advance(static_cast<double>(std::min(left, hour)) / ticks_per_second);
    next->follow_spawners();
    next->ticks = ticks;
    next->statistics = statistics;
    next->paid_by_removed = paid_by_removed;
    for (const Agent& agent : population.agents())
        next->paid_by_removed += navigator().status(agent.handle).cost_paid;
    next->population.skip_to(population.spawned());
    next->apply(command::Restore{crop_agents(numbered_agents(), resize.area)});
    return next;
}

}  // namespace wayfare
