#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/formats/tiled/outlines.hpp"
#include "engine/formats/tiled/prices.hpp"

namespace wayfare::tiled {

/// What lies in each cell, row by row, once the layers are stacked.
class Stack {
public:
    /// Throws FileError.
    Stack(const Layout& layout, const Prices& prices);

    /// The topmost tile, layer or object that has a price, or else the topmost tile that shows. So
    /// a bridge opens a river, a flower does not open a wall, and a hidden layer of prices counts.
    /// It is a place in Layout::tiles() or, counting on from their end, in Prices::zones().
    std::vector<std::uint32_t> deciding;
    /// 1 more than the number of the topmost layer with a bridge in the cell, or 0.
    std::vector<std::uint32_t> bridged_on;
    std::vector<std::uint32_t> looks;  ///< As GameLevel::looks.
    std::vector<bool> painted;
    /// Whether any price says which cells are walls.
    bool prices_walls = false;

private:
    void add_tiles(const Layer& layer, std::uint32_t number);
    void add_objects(const Layer& layer);

    const Layout& layout_;
    const Prices& prices_;
    Outlines outlines_;
    std::vector<Price> price_of_;  // For each number that `deciding` can hold.
};

}  // namespace wayfare::tiled
