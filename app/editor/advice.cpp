#include "app/editor/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/study/explanation.hpp"
#include "engine/study/option_text.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

std::optional<std::string> idleness_of_search(std::string_view name,
                                              const pathing::SearchOptions& search) {
    using pathing::Algorithm;
    const std::string algorithm = title_of(search.algorithm);
    const bool fades = search.weighting == pathing::Weighting::dynamic;
    if (name == "heuristic") {
        if (search.algorithm == Algorithm::dijkstra || search.algorithm == Algorithm::flow_field)
            return algorithm + " uses no heuristic.";
        if (search.algorithm == Algorithm::blocks) return algorithm + " has its own heuristic.";
        if (search.weight == 0 && !fades) return "at weight 0 the heuristic counts for nothing.";
    }
    // At any other weight it stays in use, since some algorithms are refused until it is back at 1.
    if (name == "weight" && search.weight == 1 && search.heuristic == pathing::Heuristic::zero)
        return "there is no estimate to weigh. Choose another heuristic.";
    if (name == "weighting" && search.weight == 1 && !fades)
        return "a weight of 1 has nothing to ease off.";
    if (name == "guide_memory" && !uses_guides(search) && search.algorithm != Algorithm::flow_field)
        return algorithm + " remembers nothing of the map.";
    return std::nullopt;
}

}  // namespace

std::optional<std::string> lack_of_effect(std::string_view name, const Settings& settings,
                                          std::span<const Kind> kinds) {
    const pathing::Movement& movement = settings.movement;
    if (name == "diagonals" && movement.neighbours == pathing::Neighbours::four)
        return "with 4 neighbours there are no diagonal steps.";
    if (name == "diagonal_length" && movement.diagonal_rule() == pathing::Diagonals::never &&
        movement.diagonal_length == pathing::DiagonalLength::sqrt2)
        return "there are no diagonal steps.";
    if (name != "smoothing") return idleness_of_search(name, settings.search);
    Settings tried = settings;
    tried.smoothing = pathing::Smoothing::line;
    const auto is_smoothed = [&](const Kind& kind) {
        return smoothing_for(kind, tried) == tried.smoothing;
    };
    if (std::ranges::any_of(kinds, is_smoothed)) return std::nullopt;
    return settings.steer ? "agents that steer smooth their own way."
                          : "agents that queue walk from tile to tile.";
}

Advice promise_in_words(const Settings& settings) {
    using pathing::Algorithm;
    const pathing::SearchOptions& search = settings.search;
    const pathing::Promise promise = promise_of(search, settings.movement);
    if (promise.exact() && promise.any_angle) return {"No route from tile to tile is cheaper."};
    if (promise.exact()) return {"Every route is the best there is."};
    if (std::isfinite(promise.bound) && search.algorithm == Algorithm::automatic) {
        return {fmt::format("Agents get the best route, or one within {} if many wait.",
                            percentage(promise.bound - 1))};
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
    return {"Not guaranteed best, though sectors come close on real maps.",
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
