#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "pathing/guide/guides.hpp"
#include "pathing/search/search.hpp"

namespace wayfare::pathing {

/// Returns why these options cannot work with these movement rules, and what to do about it; or
/// nothing if they can.
std::optional<std::string> refusal(const SearchOptions& options, Movement movement);

/// Why these options cannot search a map with levels, links or arrows; nothing if they can.
std::optional<std::string> refusal_unless_flat(const SearchOptions& options);

/// Does both checks above, for a grid's movement rules and for its levels, links and arrows.
std::optional<std::string> refusal(const SearchOptions& options, const Grid& grid);

/// What a search with these options guarantees. For `automatic`, it is the weakest guarantee of any
/// algorithm that it may choose. Throws std::invalid_argument if refusal() rejects the options.
Promise promise_of(const SearchOptions& options, Movement movement);

/// Creates a search that uses no guides. `sectors` and `automatic` then run plain A*, and
/// Result::algorithm says so. Throws std::invalid_argument if refusal() rejects the options on this
/// grid.
std::unique_ptr<Search> make_search(const Grid& grid, const SearchOptions& options = {});
/// Deleted, because a temporary grid would be destroyed while still in use.
std::unique_ptr<Search> make_search(const Grid&& grid, const SearchOptions& options = {}) = delete;

/// A search that uses `guides`, which must outlive it. Guides::require() and Guides::advance()
/// prepare them.
std::unique_ptr<Search> make_search(const Guides& guides, const SearchOptions& options);
/// Deleted, because temporary guides would be destroyed while still in use.
std::unique_ptr<Search> make_search(const Guides&& guides, const SearchOptions& options) = delete;

/// The options that a Scheduler or a Navigator would use for a trip now, while `backlog` other
/// requests are waiting. It replaces `automatic`, and any algorithm that cannot search this grid.
SearchOptions choose_search(const Guides& guides, const SearchOptions& options, Point from,
                            Point to, std::size_t backlog = 0);

/// Runs a whole search at once, with no guides: `sectors` and `automatic` run plain A*, and
/// Result::algorithm says so. For many routes, keep one Search from make_search() instead. That
/// reuses its memory, and can use Guides.
Result find_path(const Grid& grid, const Query& query, const SearchOptions& options = {});

/// The route between two tiles.
Result find_path(const Grid& grid, Point from, Point to, const SearchOptions& options = {});

}  // namespace wayfare::pathing
