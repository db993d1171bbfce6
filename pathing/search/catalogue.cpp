#include <array>

#include "pathing/search/best_first.hpp"
#include "pathing/search/bidirectional.hpp"
#include "pathing/search/dstar_lite.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/jump_point_search.hpp"
#include "pathing/search/recipe.hpp"
#include "pathing/search/theta.hpp"

namespace wayfare::pathing::detail {
namespace {

std::optional<std::string> astar_refusal(const SearchOptions& /*options*/, Movement /*movement*/) {
    return std::nullopt;
}

std::optional<std::string> dijkstra_refusal(const SearchOptions& options, Movement /*movement*/) {
    if (options.weight == 1 && options.heuristic != Heuristic::landmarks) return std::nullopt;
    return "dijkstra uses no heuristic, so no weight or landmarks: use astar for those";
}

std::optional<std::string> greedy_refusal(const SearchOptions& options, Movement /*movement*/) {
    if (options.heuristic == Heuristic::landmarks || options.heuristic == Heuristic::zero) {
        return "greedy steers by distance alone: choose octile, manhattan, euclidean or chebyshev";
    }
    if (options.weight != 1) return "greedy has no weight to set: use astar for that";
    return std::nullopt;
}

/// For the searches whose reasoning holds only with an estimate that never overestimates.
std::optional<std::string> exact_refusal(const std::string& name, const SearchOptions& options,
                                         Movement movement) {
    if (options.heuristic == Heuristic::landmarks) {
        return name + " cannot use landmarks: choose a distance heuristic, or use astar";
    }
    if (options.weight != 1 || options.weighting != Weighting::constant) {
        return name + " is always exact, so it takes no weight or weighting: use astar for those";
    }
    if (!admissible(options.heuristic, movement)) {
        return name +
               " needs a heuristic that never overestimates with these diagonals: choose octile";
    }
    return turns_refusal(name, movement);
}

std::optional<std::string> bidirectional_refusal(const SearchOptions& options, Movement movement) {
    return exact_refusal("bidirectional", options, movement);
}

std::optional<std::string> jps_refusal(const SearchOptions& options, Movement movement) {
    if (movement.neighbours == Neighbours::sixteen) {
        return "jps cannot jump by knight's moves: choose 4 or 8 neighbours, or use astar";
    }
    return exact_refusal("jps", options, movement);
}

std::optional<std::string> dstar_lite_refusal(const SearchOptions& options, Movement movement) {
    return exact_refusal("dstar-lite", options, movement);
}

std::optional<std::string> theta_refusal(const SearchOptions& options, Movement movement) {
    if (movement.diagonal_length == DiagonalLength::textbook) {
        return "theta measures true lengths, so it cannot use a diagonal length of 1.4: choose "
               "sqrt2";
    }
    if (options.heuristic == Heuristic::landmarks) {
        return "theta cannot use landmarks: choose a distance heuristic, or use astar";
    }
    return turns_refusal("theta", movement);
}

Promise exact_promise(const SearchOptions& /*options*/, Movement /*movement*/) {
    return {.bound = 1};
}

Promise theta_promise(const SearchOptions& options, Movement movement) {
    return {.bound = best_first_promise(options, movement).bound, .any_angle = true};
}

constexpr std::array plain_catalogue{
    Recipe{Algorithm::astar, astar_refusal, best_first_promise, make_best_first},
    Recipe{Algorithm::dijkstra, dijkstra_refusal, best_first_promise, make_best_first},
    Recipe{Algorithm::greedy, greedy_refusal, best_first_promise, make_best_first},
    Recipe{Algorithm::bidirectional, bidirectional_refusal, exact_promise, make_bidirectional,
           "bidirectional"},
    Recipe{Algorithm::jps, jps_refusal, exact_promise, make_jump_point_search, "jps"},
    Recipe{Algorithm::dstar_lite, dstar_lite_refusal, exact_promise, make_dstar_lite, "dstar-lite"},
    Recipe{Algorithm::theta, theta_refusal, theta_promise, make_theta, "theta"},
};

}  // namespace

std::span<const Recipe> plain_recipes() {
    return plain_catalogue;
}

}  // namespace wayfare::pathing::detail
