#include "pathing/guide/recipes.hpp"

#include <algorithm>
#include <array>

#include "pathing/guide/blocks/landmark_search.hpp"
#include "pathing/guide/choice.hpp"
#include "pathing/guide/flow/flow_search.hpp"
#include "pathing/guide/sectors/sector_search.hpp"

namespace wayfare::pathing::detail {
namespace {

std::optional<std::string> never_refused(const SearchOptions& /*options*/, Movement /*movement*/) {
    return std::nullopt;
}

std::optional<std::string> flow_field_refusal(const SearchOptions& options, Movement movement) {
    if (options.weight == 1 && options.heuristic != Heuristic::landmarks)
        return turns_refusal("flow-field", movement);
    return "flow-field uses no heuristic, so no weight or landmarks: use astar for those";
}

std::optional<std::string> blocks_refusal(const SearchOptions& options, Movement movement) {
    if (movement.neighbours == Neighbours::sixteen) {
        return "blocks cannot follow knight's moves: choose 4 or 8 neighbours, or use astar with "
               "landmarks";
    }
    if (options.weight == 1) return turns_refusal("blocks", movement);
    return "blocks is always exact, so it takes no weight: use auto or astar for that";
}

Promise always_exact(const SearchOptions& /*options*/, Movement /*movement*/) {
    return {.bound = 1};
}

// One portal can be any distance out of the way, on a map drawn to make it so.
Promise sectors_promise(const SearchOptions& options, Movement /*movement*/) {
    return checks_routes(options) ? Promise{.bound = checked_route_bound} : Promise{};
}

Promise automatic_promise(const SearchOptions& options, Movement movement) {
    return best_first_promise(options, movement).exact() ? Promise{.bound = checked_route_bound}
                                                         : Promise{};
}

std::unique_ptr<SearchBase> make_landmark_search(const SearchParts& parts) {
    if (parts.guides == nullptr || !uses_blocks(parts.options)) return make_best_first(parts);
    return std::make_unique<LandmarkSearch>(parts);
}

std::unique_ptr<SearchBase> make_block_search(const SearchParts& parts) {
    return std::make_unique<LandmarkSearch>(parts);
}

std::unique_ptr<SearchBase> make_automatic(const SearchParts& parts) {
    SearchParts chosen = parts;
    chosen.options = choose_for_any_trip(parts.options);
    return make_landmark_search(chosen);
}

constexpr std::array guided_catalogue{
    Recipe{Algorithm::astar, never_refused, best_first_promise, make_landmark_search},
    Recipe{Algorithm::flow_field, flow_field_refusal, always_exact, make_flow_search},
    Recipe{Algorithm::sectors, never_refused, sectors_promise, make_sector_search},
    Recipe{Algorithm::automatic, never_refused, automatic_promise, make_automatic},
    Recipe{Algorithm::blocks, blocks_refusal, always_exact, make_block_search},
};

}  // namespace

const Recipe* recipe_for(const SearchOptions& options) {
    const auto find_in = [&](std::span<const Recipe> recipes) {
        const auto found = std::ranges::find(recipes, options.algorithm, &Recipe::algorithm);
        return found == recipes.end() ? nullptr : &*found;
    };
    const Recipe* const plain = find_in(plain_recipes());
    const Recipe* const guided = find_in(guided_catalogue);
    const bool needs_guides = plain == nullptr || options.heuristic == Heuristic::landmarks;
    return needs_guides && guided != nullptr ? guided : plain;
}

std::unique_ptr<SearchBase> make_search(const SearchParts& parts) {
    SearchParts fallback = parts;
    fallback.options = fallback_for(parts.options);
    return recipe_for(parts.options)->make(parts, [fallback] {
        return recipe_for(fallback.options)->make(fallback, nullptr);
    });
}

}  // namespace wayfare::pathing::detail
