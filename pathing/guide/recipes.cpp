#include <array>

#include "pathing/guide/choice.hpp"
#include "pathing/guide/flow_search.hpp"
#include "pathing/search/best_first.hpp"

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

std::unique_ptr<Search> make_automatic(const SearchParts& parts) {
    SearchParts chosen = parts;
    chosen.options = choose(parts.options, parts.guides, parts.grid.movement(), {});
    return make_best_first(chosen);
}

constexpr std::array guided_catalogue{
    Recipe{Algorithm::flow_field, flow_field_refusal, flow_field_promise, make_flow_search},
    Recipe{Algorithm::automatic, never_refused, best_first_promise, make_automatic},
};

}  // namespace

std::span<const Recipe> guided_recipes() {
    return guided_catalogue;
}

}  // namespace wayfare::pathing::detail
