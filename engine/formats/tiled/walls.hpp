#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/formats/levels/wall_rules.hpp"
#include "engine/formats/tiled/layout.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare::tiled {

/// The ways in which a map could be marking its walls, with the evidence for each.
std::vector<WallCandidate> wall_candidates(const Layout& layout, const Sheets& sheets);

/// The tile that a layer of walls uses to mark open ground, or 0 if it has none. Some games keep
/// the blank first tile of their collision tileset for that.
std::uint32_t open_marker_in(const Layer& layer, const Layout& layout, const Sheets& sheets);

/// Whether an object is one that games keep among their walls though it stops nobody.
bool lets_pass(const Object& object);

/// Whether a rule is for this layer, by its whole name or by its group's.
bool is_for(const WallRule& rule, const Layer& layer);

/// Whether a rule takes a tile, wherever it lies.
bool takes(const WallRule& rule, const UsedTile& tile);
bool takes(const WallRule& rule, const Object& object, const Layout& layout);

/// Whether the map has anything that a rule could take.
bool applies(const WallRule& rule, const Layout& layout);

/// The cells that some rules make walls.
class Walls {
public:
    /// `priced_on` gives, for each cell, 1 more than the number of the topmost layer whose tile
    /// there has a price of our own, or 0. Throws FileError.
    Walls(const Layout& layout, const Sheets& sheets, const WallChoice& choice,
          const std::vector<std::uint32_t>& priced_on);

    bool at(std::size_t cell) const { return cells_[cell] != 0; }

    /// Adds a note on what no tile could stand for.
    void report(std::vector<std::string>& notes) const;

private:
    void add_tiles(const WallRule& rule, const Layer& layer);
    void add_object(const WallRule& rule, const Object& object, const Affine& to_grid);
    bool is_bridged(Point tile, const Layer& layer) const;
    Shape tiles_of(const Object& object, const Affine& place, Rect clip);
    Shape tiles_of_shapes(const UsedTile& tile, const Affine& picture, Rect clip);
    void spend(std::int64_t work);

    const Layout& layout_;
    const Sheets& sheets_;
    const std::vector<std::uint32_t>& priced_on_;
    std::vector<std::uint8_t> cells_;
    std::vector<bool> is_ground_;  // For each layer, whether it fills the map.
    std::int64_t work_ = 0;
    int lines_between_tiles_ = 0;
};

}  // namespace wayfare::tiled
