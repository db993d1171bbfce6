#include "app/editor/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pathing/schedule/find_path.hpp"

namespace wayfare {

Advice promise_in_words(const Settings& settings) {
    using pathing::Algorithm;
    const pathing::SearchOptions& search = settings.search;
    const pathing::Promise promise = promise_of(search, settings.movement);
    if (promise.exact() && promise.any_angle) return {"No route from tile to tile is cheaper."};
    if (promise.exact()) return {"Every route is the best there is."};
    if (std::isfinite(promise.bound) && search.algorithm == Algorithm::automatic) {
        return {fmt::format("Routes are nearly the best, and cost at most {:g} times as much.",
                            promise.bound)};
    }
    if (std::isfinite(promise.bound)) {
        return {fmt::format("Not guaranteed best: a route may cost up to {:g} times as much.",
                            promise.bound),
                true};
    }
    if (search.algorithm == Algorithm::greedy) {
        return {"Not guaranteed best: greedy search ignores what the way costs.", true};
    }
    pathing::SearchOptions plain = search;
    plain.algorithm = Algorithm::astar;
    if (!refusal(plain, settings.movement) &&
        !std::isfinite(promise_of(plain, settings.movement).bound)) {
        return {"Not guaranteed best: this heuristic overestimates under these rules.", true};
    }
    if (search.weight > 1)
        return {"Not guaranteed best: the higher the weight, the more routes stray.", true};
    return {"Routes are nearly the best, but not guaranteed.",
            search.algorithm != Algorithm::automatic};
}

std::optional<std::string> weak_heuristic(const Settings& settings, const World& world,
                                          const pathing::Grid& grid) {
    using pathing::Algorithm;
    using pathing::Heuristic;
    constexpr double weak_below = 0.25;
    const pathing::SearchOptions& search = settings.search;
    if (search.heuristic == Heuristic::landmarks || search.heuristic == Heuristic::zero ||
        search.algorithm == Algorithm::dijkstra || search.algorithm == Algorithm::flow_field) {
        return std::nullopt;
    }
    const auto usual = std::ranges::max_element(world.palette, {}, [&](const Terrain& terrain) {
        return terrain.wall ? 0 : grid.count(terrain.cost);
    });
    const Cost cheapest = grid.cheapest();
    if (usual->wall || cheapest.is_wall() || grid.count(usual->cost) <= grid.count(cheapest) ||
        cheapest.value() > usual->cost.value() * weak_below) {
        return std::nullopt;
    }
    const auto named = std::ranges::find_if(world.palette, [&](const Terrain& terrain) {
        return !terrain.wall && terrain.cost == cheapest;
    });
    return fmt::format(
        "The heuristic is weak: it must assume {} at {:g} everywhere, though most ground costs "
        "{:g}. "
        "Raise that cost, or choose landmarks.",
        named != world.palette.end() ? named->name : "tiles", cheapest.value(),
        usual->cost.value());
}

}  // namespace wayfare
