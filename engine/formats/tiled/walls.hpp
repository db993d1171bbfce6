#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/formats/levels/wall_rules.hpp"
#include "engine/formats/tiled/layout.hpp"
#include "engine/formats/tiled/outlines.hpp"
#include "engine/formats/tiled/rules.hpp"

namespace wayfare::tiled {

/// The ways in which a map could be marking its walls, with the evidence for each.
std::vector<WallCandidate> wall_candidates(const Layout& layout, const Sheets& sheets);

/// The tile that a layer of walls uses to mark open ground, or 0 if it has none. Some games keep
/// the blank first tile of their collision tileset for that.
std::uint32_t open_marker_in(const Layer& layer, const Layout& layout, const Sheets& sheets);

/// The cells that some rules make walls.
class Walls {
public:
    /// `bridged_on` is Stack::bridged_on. Throws FileError.
    Walls(const Layout& layout, const Sheets& sheets, const WallChoice& choice,
          const std::vector<std::uint32_t>& bridged_on);

    bool at(std::size_t cell) const { return cells_[cell] != 0; }

    /// Adds a note on what no tile could stand for.
    void report(std::vector<std::string>& notes) const;

private:
    void add_marked_cells(const WallRule& rule);
    void add_tiles(const WallRule& rule, const Layer& layer);
    void add_empty_cells(const WallRule& rule);
    void fill(const Shape& shape, std::vector<std::uint8_t>& cells);

    const Layout& layout_;
    const Sheets& sheets_;
    const std::vector<std::uint32_t>& bridged_on_;
    Outlines outlines_;
    std::vector<std::uint8_t> cells_;
};

}  // namespace wayfare::tiled
