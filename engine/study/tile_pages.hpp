#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include <algorithm>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// A value for each tile of a map, which takes memory only near the tiles that were written.
template <typename Value>
class TilePages {
public:
    explicit TilePages(Rect map = {}) : columns_(map.width / side + 1) {}

    /// `Value{}` for a tile that was never written, on the map or off it.
    Value at(Point tile) const {
        if (!written_.contains(tile)) return {};
        const std::unique_ptr<Page>& page = pages_[page_of(tile)];
        return page ? (*page)[place_of(tile)] : Value{};
    }

    /// The tile must lie on the map, on any level.
    Value& operator[](Point tile) {
        pages_.resize(std::max<std::size_t>(pages_.size(), page_of({0, tile.y}) + columns_));
        std::unique_ptr<Page>& page = pages_[page_of(tile)];
        if (!page) {
            page = std::make_unique<Page>();
            memory_ += sizeof(Page);
            written_ =
                enclosing(written_, {tile.x / side * side, tile.y / side * side, side, side});
        }
        return (*page)[place_of(tile)];
    }

    /// Holds every tile that was written.
    Rect written() const { return written_; }
    /// The bytes in its pages.
    std::size_t memory() const { return memory_; }

private:
    static constexpr int side = 32;
    using Page = std::array<Value, std::size_t{side} * side>;

    int page_of(Point tile) const { return tile.y / side * columns_ + tile.x / side; }
    static int place_of(Point tile) { return tile.y % side * side + tile.x % side; }

    int columns_;
    std::vector<std::unique_ptr<Page>> pages_;
    Rect written_;
    std::size_t memory_ = 0;
};

}  // namespace wayfare
