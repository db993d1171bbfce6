#include "engine/sim/commands.hpp"

namespace wayfare {

Settings changed(Settings settings, const command::Set& set) {
    const auto take = [](auto& setting, const auto& given) { setting = given.value_or(setting); };
    take(settings.search.algorithm, set.algorithm);
    take(settings.search.heuristic, set.heuristic);
    take(settings.search.weight, set.weight);
    take(settings.search.weighting, set.weighting);
    take(settings.movement.diagonals, set.diagonals);
    take(settings.movement.diagonal_length, set.diagonal_length);
    take(settings.movement.neighbours, set.neighbours);
    take(settings.movement.turn_cost, set.turn_cost);
    take(settings.movement.wall_clearance, set.wall_clearance);
    take(settings.smoothing, set.smoothing);
    take(settings.budget, set.budget);
    if (set.guide_memory) settings.guide_memory = set.guide_memory;
    take(settings.crowds, set.crowds);
    take(settings.congestion, set.congestion);
    take(settings.solid, set.solid);
    return settings;
}

}  // namespace wayfare
