#include "engine/sim/commands.hpp"

namespace wayfare {

namespace {

/// Calls `visit` with each value of a Set, and with the same value in each of the `settings`.
void pair_up(auto& set, auto visit, auto&... settings) {
    visit(set.algorithm, settings.search.algorithm...);
    visit(set.heuristic, settings.search.heuristic...);
    visit(set.weight, settings.search.weight...);
    visit(set.weighting, settings.search.weighting...);
    visit(set.diagonals, settings.movement.diagonals...);
    visit(set.diagonal_length, settings.movement.diagonal_length...);
    visit(set.neighbours, settings.movement.neighbours...);
    visit(set.turn_cost, settings.movement.turn_cost...);
    visit(set.wall_clearance, settings.movement.wall_clearance...);
    visit(set.smoothing, settings.smoothing...);
    visit(set.budget, settings.budget...);
    visit(set.guide_memory, settings.guide_memory...);
    visit(set.crowds, settings.crowds...);
    visit(set.congestion, settings.congestion...);
    visit(set.solid, settings.solid...);
}

}  // namespace

Settings changed(Settings settings, const command::Set& set) {
    pair_up(
        set,
        [](const auto& given, auto& setting) {
            if (given) setting = *given;
        },
        settings);
    if (set.guide_memory_follows_map) settings.guide_memory.reset();
    return settings;
}

command::Set change_between(const Settings& before, const Settings& after) {
    command::Set set{.guide_memory_follows_map = before.guide_memory && !after.guide_memory};
    pair_up(
        set,
        [](auto& given, const auto& old, const auto& wanted) {
            if (old != wanted) given = wanted;
        },
        before, after);
    return set;
}

}  // namespace wayfare
