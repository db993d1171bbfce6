#include <array>

#include "pathing/search/best_first.hpp"
#include "pathing/search/recipe.hpp"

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

constexpr std::array plain_catalogue{
    Recipe{Algorithm::astar, astar_refusal, best_first_promise, make_best_first},
    Recipe{Algorithm::dijkstra, dijkstra_refusal, best_first_promise, make_best_first},
    Recipe{Algorithm::greedy, greedy_refusal, best_first_promise, make_best_first},
};

}  // namespace

std::span<const Recipe> plain_recipes() {
    return plain_catalogue;
}

}  // namespace wayfare::pathing::detail
