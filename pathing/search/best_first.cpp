#include "pathing/search/best_first.hpp"

#include "pathing/search/heuristic.hpp"

namespace wayfare::pathing::detail {

Promise best_first_promise(const SearchOptions& options, Movement movement) {
    if (options.algorithm == Algorithm::greedy) return {};
    const bool unguided = options.algorithm == Algorithm::dijkstra ||
                          options.heuristic == Heuristic::zero ||
                          (options.weight == 0 && options.weighting == Weighting::constant);
    if (unguided) return {.bound = 1};
    if (!admissible(options.heuristic, movement)) return {};
    return {.bound = std::max(1.0, options.weight)};
}

std::unique_ptr<SearchBase> make_best_first(const SearchParts& parts) {
    SearchParts used = parts;
    SearchOptions& options = used.options;
    if (options.algorithm == Algorithm::dijkstra ||
        (options.weight == 0 && options.weighting == Weighting::constant)) {
        options.heuristic = Heuristic::zero;
    }
    if (options.heuristic == Heuristic::zero) options.weight = 1;
    return std::make_unique<BestFirst<DistanceEstimate>>(used, DistanceEstimate(options.heuristic));
}

}  // namespace wayfare::pathing::detail
