#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/gfx/map_painter.hpp"
#include "pathing/search/observer.hpp"

namespace wayfare {

enum class Mark : std::uint8_t { none, open, closed };

/// The open and closed tiles of a search that it observes. It takes memory only where they are.
class SearchMarks : public pathing::SearchObserver {
public:
    /// Forgets all marks, for a search on `map`.
    void reset(Rect map);

    Mark at(Point tile) const;
    void set(Point tile, Mark mark);

    void opened(const pathing::SearchNode& node) override { set(node.tile, Mark::open); }
    void expanded(const pathing::SearchNode& node) override { set(node.tile, Mark::closed); }

    void draw(const MapPainter& painter) const;

private:
    static constexpr int block_side = 64;
    using Block = std::array<Mark, std::size_t{block_side} * block_side>;

    int block_of(Point tile) const { return tile.y / block_side * columns_ + tile.x / block_side; }
    static int place_of(Point tile) {
        return tile.y % block_side * block_side + tile.x % block_side;
    }

    int columns_ = 0;
    std::vector<std::unique_ptr<Block>> blocks_;
    Rect marked_;  // Holds every block in use.
};

}  // namespace wayfare
