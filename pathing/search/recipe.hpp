#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "pathing/search/search.hpp"

namespace wayfare::pathing {

/// What a search guarantees besides a walkable route whenever one exists.
struct Promise {
    /// The route costs at most this many times the best route of steps: 1 is exact, and
    /// infinity is no guarantee.
    double bound = std::numeric_limits<double>::infinity();
    bool any_angle = false;  ///< Whether the path lists the corners of straight segments.

    /// Whether no route of steps is cheaper.
    bool exact() const { return bound == 1; }
};

class Guides;

namespace detail {

struct Workspace;

/// Everything that a search is made from.
struct SearchParts {
    const Grid& grid;
    SearchOptions options;
    /// Per-tile memory. Searches that never run at the same time may share one.
    std::shared_ptr<Workspace> workspace;
    /// Null where there are none. Only the searches of pathing/guide look inside.
    const Guides* guides = nullptr;
};

/// One algorithm's entry in the catalogue.
struct Recipe {
    Algorithm algorithm;
    Refusal refusal;
    Promise (*promise)(const SearchOptions&, Movement);
    std::unique_ptr<Search> (*construct)(const SearchParts&);

    /// A search that asks for its refusal again whenever the grid's rules may have changed.
    std::unique_ptr<Search> make(const SearchParts& parts) const {
        std::unique_ptr<Search> search = construct(parts);
        search->made_with_ = parts.options;
        search->refusal_ = refusal;
        return search;
    }
};

/// The algorithms that need only a grid.
std::span<const Recipe> plain_recipes();

}  // namespace detail
}  // namespace wayfare::pathing
