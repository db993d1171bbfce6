#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// A value for every tile of a flat map and its border, kept only for the small square blocks that
/// have been written. A search that touches tiles here and there thus stays in the processor's
/// cache.
template <typename Value>
class TileTable {
public:
    explicit TileTable(const Value& blank = {}) : blocks_(1) { blocks_[0].fill(blank); }

    /// Makes every tile blank, in time by the blocks written. It must be called before first use.
    void clear(const Tiles& tiles) {
        for (const std::uint32_t block : used_) directory_[block] = 0;
        used_.clear();
        blocks_.resize(1);
        columns_ = tiles.stride / side + 1;
        directory_.resize(std::size_t{columns_} *
                          ((tiles.extent.height + 2 * Tiles::border) / side + 1));
    }

    /// The reference holds until the next write().
    const Value& operator[](Point tile) const {
        return blocks_[directory_[block_of(tile)]][place_of(tile)];
    }

    void write(Point tile, const Value& value) {
        const std::uint32_t block = block_of(tile);
        if (directory_[block] == 0) {
            directory_[block] = static_cast<std::uint32_t>(blocks_.size());
            blocks_.push_back(blocks_.front());
            used_.push_back(block);
        }
        blocks_[directory_[block]][place_of(tile)] = value;
    }

    /// `visit` archives one value.
    void archive(auto& io, const Tiles& tiles, auto visit) {
        if (io.loading()) clear(tiles);
        io.each(used_, [&](std::uint32_t& block) {
            if (!io.index(block, directory_.size())) return;
            if (io.loading()) {
                directory_[block] = static_cast<std::uint32_t>(blocks_.size());
                blocks_.push_back(blocks_.front());
            }
            for (Value& value : blocks_[directory_[block]]) visit(value);
        });
    }

private:
    static constexpr std::uint32_t side = 4;

    static std::uint32_t padded(int coordinate) { return coordinate + Tiles::border; }
    static std::uint32_t place_of(Point tile) {
        return padded(tile.y) % side * side + padded(tile.x) % side;
    }
    std::uint32_t block_of(Point tile) const {
        return padded(tile.y) / side * columns_ + padded(tile.x) / side;
    }

    std::uint32_t columns_ = 0;
    std::vector<std::uint32_t> directory_;  // Numbers in blocks_, whose first stays blank.
    std::vector<std::array<Value, side * side>> blocks_;
    std::vector<std::uint32_t> used_;
};

}  // namespace wayfare::pathing::detail
