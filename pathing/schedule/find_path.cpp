#include "pathing/schedule/find_path.hpp"

#include "pathing/grid/failure.hpp"
#include "pathing/guide/choice.hpp"
#include "pathing/guide/recipes.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing {
namespace {

using detail::recipe_for;

template <typename Rules>
void check_options(const SearchOptions& options, const Rules& rules) {
    if (const auto reason = refusal(options, rules)) detail::refuse(*reason);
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
    return grid.is_flat() ? std::nullopt : refusal_unless_flat(options);
}

std::optional<std::string> refusal_unless_flat(const SearchOptions& options) {
    const detail::Recipe* const recipe = recipe_for(options);
    return recipe != nullptr ? recipe->refusal_unless_flat() : std::nullopt;
}

Promise promise_of(const SearchOptions& options, Movement movement) {
    check_options(options, movement);
    return recipe_for(options)->promise(options, movement);
}

std::unique_ptr<Search> make_search(const Grid& grid, const SearchOptions& options) {
    check_options(options, grid);
    return detail::make_search({grid, options, std::make_shared<detail::Workspace>()});
}

std::unique_ptr<Search> make_search(const Guides& guides, const SearchOptions& options) {
    check_options(options, guides.grid());
    return detail::make_search(
        {guides.grid(), options, std::make_shared<detail::Workspace>(), &guides});
}

SearchOptions choose_search(const Guides& guides, const SearchOptions& options, Point from,
                            Point to, std::size_t backlog) {
    if (recipe_for(options) == nullptr) return options;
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
