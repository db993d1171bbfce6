#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/import.hpp"
#include "engine/formats/levels/game_level.hpp"
#include "engine/formats/levels/marks.hpp"

namespace wayfare {

/// Something in a level that may have a cost among its properties.
struct CostOwner {
    enum class Kind {
        tile,    ///< A tile that lies on a layer, or a layer of tiles.
        area,    ///< An object that covers some tiles.
        sprite,  ///< A picture that is placed freely, with only the properties of its sort.
        unused,  ///< A tile that the level's tileset has, but the level does not place.
        ours,    ///< A tile that Wayfare wrote, whose cost is always in `cost`.
    };

    Kind kind;
    const Properties& properties;
    std::string label;    ///< For a note, such as: tile 3 of the tileset "items".
    std::string names{};  ///< Its class and the like, which may show that it is for sale.
};

/// Reads the costs of a game's level from its properties.
///
/// A name such as `move_cost` has one meaning, and so has a property that the user names. But
/// `cost` is also what games call a price, so it counts only where it looks like the cost of
/// walking. What does not count is reported in a note, and never refuses the level.
class CostReader {
public:
    /// `source` must outlive it.
    CostReader(const Source& source, const OpenOptions& options);

    /// What it costs to walk on `owner`, if its properties say. A cost of 0 or less is a wall.
    std::optional<Cost> cost_of(const CostOwner& owner);

    /// Whether the user named a property that no owner has had.
    bool lacks_named_property() const { return named_ && *named_ != "none" && !found_named_; }

    /// Fills in what `level` says of its costs, and adds the notes. Throws UnknownChoice if it
    /// lacks_named_property().
    void report(GameLevel& level, std::vector<std::string>& notes) const;

private:
    /// How often something happened, and the first time in words.
    struct Tally {
        std::int64_t count = 0;
        std::string first;

        void add(const CostOwner& owner, std::string_view value);
    };

    Properties::const_iterator property_of(const CostOwner& owner) const;
    void collect_options(const Properties& properties);

    const Source& source_;
    std::optional<std::string> named_;  // In lower case.
    bool found_named_ = false;
    std::set<std::string> options_;
    std::set<std::string> used_;
    Tally left_out_;
    Tally clamped_;
    Tally walls_;
    CostRounding rounding_;
};

}  // namespace wayfare
