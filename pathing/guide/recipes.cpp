#include <array>

#include "pathing/guide/choice.hpp"
#include "pathing/guide/flow_search.hpp"
#include "pathing/guide/landmark_search.hpp"
#include "pathing/guide/sector_search.hpp"

namespace wayfare::pathing::detail {
namespace {

std::optional<std::string> never_refused(const SearchOptions& /*options*/, Movement /*movement*/) {
    return std::nullopt;
}

std::optional<std::string> flow_field_refusal(const SearchOptions& options, Movement /*movement*/) {
    if (options.weight == 1 && options.heuristic != Heuristic::landmarks) return std::nullopt;
    return "flow-field uses no heuristic, so no weight or landmarks: use astar for those";
}

Promise flow_field_promise(const SearchOptions& /*options*/, Movement /*movement*/) {
    return {.bound = 1};
}

// One portal can be any distance out of the way, on a map drawn to make it so.
Promise sectors_promise(const SearchOptions& /*options*/, Movement /*movement*/) {
    return {};
}

std::unique_ptr<Search> make_landmark_search(const SearchParts& parts) {
    if (parts.guides == nullptr || !uses_landmarks(parts.options)) return make_best_first(parts);
    return std::make_unique<LandmarkSearch>(parts);
}

// A lone search has no backlog, so it is always A*. It takes up landmarks as they become usable.
std::unique_ptr<Search> make_automatic(const SearchParts& parts) {
    SearchParts chosen = parts;
    chosen.options.algorithm = Algorithm::astar;
    if (chosen.options == SearchOptions{.strict_order = chosen.options.strict_order})
        chosen.options.heuristic = Heuristic::landmarks;
    return make_landmark_search(chosen);
}

constexpr std::array guided_catalogue{
    Recipe{Algorithm::astar, never_refused, best_first_promise, make_landmark_search},
    Recipe{Algorithm::flow_field, flow_field_refusal, flow_field_promise, make_flow_search},
    Recipe{Algorithm::sectors, never_refused, sectors_promise, make_sector_search},
    Recipe{Algorithm::automatic, never_refused, sectors_promise, make_automatic},
};

}  // namespace

std::span<const Recipe> guided_recipes() {
    return guided_catalogue;
}

}  // namespace wayfare::pathing::detail
