#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "pathing/search/search_base.hpp"

namespace wayfare::pathing {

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

/// Why an algorithm cannot run with these options and rules, or nothing if it can.
using Refusal = std::optional<std::string> (*)(const SearchOptions&, Movement);

/// One algorithm's entry in the catalogue.
struct Recipe {
    Algorithm algorithm;
    Refusal refusal;
    Promise (*promise)(const SearchOptions&, Movement);
    std::unique_ptr<SearchBase> (*construct)(const SearchParts&);

    /// Its name, if it cannot search levels, arrows or links.
    const char* needs_flat_map = nullptr;

    /// Why it cannot search this grid as it is now, with these options.
    std::optional<std::string> refusal_on(const Grid& grid, const SearchOptions& options) const {
        if (auto reason = refusal(options, grid.movement())) return reason;
        // Breakable walls take away diagonals between open tiles, as arrows do.
        return grid.is_flat() && grid.tiles().breakables == 0 ? std::nullopt
                                                              : refusal_unless_flat();
    }

    std::optional<std::string> refusal_unless_flat() const {
        if (needs_flat_map == nullptr) return std::nullopt;
        return std::string(needs_flat_map) +
               " cannot search levels, links or one-way tiles: use astar, blocks or auto";
    }

    /// A search that hands over to one from `make_fallback` whenever the grid refuses it.
    std::unique_ptr<SearchBase> make(const SearchParts& parts,
                                     SearchBase::Maker make_fallback) const {
        std::unique_ptr<SearchBase> search = construct(parts);
        search->made_with_ = parts.options;
        search->recipe_ = this;
        search->make_fallback_ = std::move(make_fallback);
        return search;
    }
};

/// For an algorithm that cannot be exact where turns cost.
inline std::optional<std::string> turns_refusal(const std::string& name, Movement movement) {
    if (movement.turn_cost == 0) return std::nullopt;
    // With `+`, GCC 12 warns wrongly of a copy out of bounds.
    std::optional<std::string> reason = name;
    reason->append(" cannot count turns: set the turn cost to 0, or use astar or auto");
    return reason;
}

/// The algorithms that need only a grid.
std::span<const Recipe> plain_recipes();

}  // namespace detail
}  // namespace wayfare::pathing
