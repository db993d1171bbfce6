#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "pathing/guide/guides.hpp"
#include "pathing/search/recipe.hpp"
#include "pathing/search/search.hpp"

namespace wayfare::pathing {

/// Why these options cannot work under these rules, with the remedy; nothing if they can.
std::optional<std::string> refusal(const SearchOptions& options, Movement movement);

/// Why these options cannot search a map with levels, links or arrows; nothing if they can.
std::optional<std::string> refusal_unless_flat(const SearchOptions& options);

/// Both, for a grid's rules, and for its levels, links and arrows.
std::optional<std::string> refusal(const SearchOptions& options, const Grid& grid);

/// What a search with these options guarantees; for `automatic`, the least that any of its
/// choices does. Throws std::invalid_argument if they have a refusal().
Promise promise_of(const SearchOptions& options, Movement movement);

/// A search with no guides: where it would use them, it is as right but no faster than plain A*.
/// Throws std::invalid_argument if the options have a refusal() on the grid.
std::unique_ptr<Search> make_search(const Grid& grid, const SearchOptions& options = {});
/// A temporary grid would be gone before the search ran.
std::unique_ptr<Search> make_search(const Grid&& grid, const SearchOptions& options = {}) = delete;

/// A search that uses `guides`, which must outlive it. Guides::require() and Guides::advance()
/// prepare them.
std::unique_ptr<Search> make_search(const Guides& guides, const SearchOptions& options);
/// Temporary guides would be gone before the search ran.
std::unique_ptr<Search> make_search(const Guides&& guides, const SearchOptions& options) = delete;

/// The options that a Scheduler or a Navigator would search a trip with now, while `backlog` other
/// requests wait. Only `automatic` is replaced.
SearchOptions choose_search(const Guides& guides, const SearchOptions& options, Point from,
                            Point to, std::size_t backlog = 0);

/// Runs a search from make_search() to its end. To ask many times, keep one Search instead,
/// which saves taking its memory anew.
Result find_path(const Grid& grid, const Query& query, const SearchOptions& options = {});

/// The route between two tiles.
Result find_path(const Grid& grid, Point from, Point to, const SearchOptions& options = {});

namespace detail {

std::unique_ptr<Search> make_search(const SearchParts& parts);
/// The grid may have come to refuse it since.
std::unique_ptr<Search> make_unchecked_search(const SearchParts& parts);

}  // namespace detail
}  // namespace wayfare::pathing
