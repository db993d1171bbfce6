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

/// A search with no guides. `sectors` and `automatic` then run plain A*, and Result::algorithm says
/// so.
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
/// requests wait. It replaces `automatic`, and an algorithm that the grid refuses.
SearchOptions choose_search(const Guides& guides, const SearchOptions& options, Point from,
                            Point to, std::size_t backlog = 0);

/// Runs a search to its end, with no guides: `sectors` and `automatic` run plain A*, and
/// Result::algorithm says so. To ask many times, keep one Search from make_search() instead, which
/// can use Guides and saves taking its memory anew.
Result find_path(const Grid& grid, const Query& query, const SearchOptions& options = {});

/// The route between two tiles.
Result find_path(const Grid& grid, Point from, Point to, const SearchOptions& options = {});

namespace detail {

/// The options must name an algorithm. While the grid refuses them, their fallback_for() runs.
std::unique_ptr<Search> make_search(const SearchParts& parts);

}  // namespace detail
}  // namespace wayfare::pathing
