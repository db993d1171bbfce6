#include "pathing/schedule/find_path.hpp"

#include <algorithm>

#include "pathing/grid/failure.hpp"
#include "pathing/guide/choice.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing {
namespace {

const detail::Recipe* recipe_for(const SearchOptions& options) {
    const auto find_in = [&](std::span<const detail::Recipe> recipes) {
        const auto found =
            std::ranges::find(recipes, options.algorithm, &detail::Recipe::algorithm);
        return found == recipes.end() ? nullptr : &*found;
    };
    const detail::Recipe* const plain = find_in(detail::plain_recipes());
    const detail::Recipe* const guided = find_in(detail::guided_recipes());
    const bool needs_guides = plain == nullptr || options.heuristic == Heuristic::landmarks;
    return needs_guides && guided != nullptr ? guided : plain;
}

template <typename Rules>
const detail::Recipe& working_recipe(const SearchOptions& options, const Rules& rules) {
    if (const auto reason = refusal(options, rules)) detail::refuse(*reason);
    return *recipe_for(options);
}

}  // namespace

std::optional<std::string> refusal(const SearchOptions& options, Movement movement) {
    if (auto reason = refusal(movement)) return reason;
    if (!(options.weight >= 0 && options.weight <= 1000))
        return "the weight must be from 0 to 1000";
    const detail::Recipe* const recipe = recipe_for(options);
    if (recipe == nullptr) return "there is no such algorithm";
    return recipe->refusal(options, movement);
}

std::optional<std::string> refusal(const SearchOptions& options, const Grid& grid) {
    if (auto reason = refusal(options, grid.movement())) return reason;
    return recipe_for(options)->refusal_of_map(grid);
}

std::optional<std::string> refusal_unless_flat(const SearchOptions& options) {
    const detail::Recipe* const recipe = recipe_for(options);
    return recipe != nullptr ? recipe->refusal_unless_flat() : std::nullopt;
}

Promise promise_of(const SearchOptions& options, Movement movement) {
    return working_recipe(options, movement).promise(options, movement);
}

std::unique_ptr<Search> detail::make_search(const SearchParts& parts) {
    return working_recipe(parts.options, parts.grid).make(parts);
}

std::unique_ptr<Search> detail::make_unchecked_search(const SearchParts& parts) {
    return recipe_for(parts.options)->make(parts);
}

std::unique_ptr<Search> make_search(const Grid& grid, const SearchOptions& options) {
    return detail::make_search({grid, options, std::make_shared<detail::Workspace>()});
}

std::unique_ptr<Search> make_search(const Guides& guides, const SearchOptions& options) {
    return detail::make_search(
        {guides.grid(), options, std::make_shared<detail::Workspace>(), &guides});
}

SearchOptions choose_search(const Guides& guides, const SearchOptions& options, Point from,
                            Point to, std::size_t backlog) {
    return detail::choose(options, &guides, {from, to, backlog});
}

Result find_path(const Grid& grid, const Query& query, const SearchOptions& options) {
    const std::unique_ptr<Search> search = make_search(grid, options);
    search->start(query);
    while (!search->done()) search->advance();
    return search->result();
}

Result find_path(const Grid& grid, Point from, Point to, const SearchOptions& options) {
    return find_path(grid, Query{.from = from, .to = to}, options);
}

}  // namespace wayfare::pathing
