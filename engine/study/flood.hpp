#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "engine/study/tile_pages.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare {

/// The four straight steps, and then the four diagonal ones.
inline constexpr std::array<Point, 8> neighbour_steps{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};

/// A grid's links, listed under both their ends, whether or not they can be used now.
class LinkEnds {
public:
    struct End {
        Point tile;
        Point other;
        bool leads_there;  ///< False at the far end of a one-way link.
    };

    explicit LinkEnds(const pathing::Grid& grid);

    std::span<const End> all() const { return ends_; }
    std::span<const End> at(Point tile) const;

private:
    std::vector<End> ends_;  // Sorted by `tile`.
};

/// For each tile, 1 more than the steps in which a flood came to it, or 0 if it did not.
using FloodMarks = TilePages<std::uint32_t>;

/// Spreads over a grid's steps and links a tile at a time, whatever they cost. It leaves out
/// knight's moves, which lead nowhere that straight steps do not.
class Flood {
public:
    /// Which moves it spreads by.
    enum class Way { forwards, backwards, there_and_back, either };

    struct Visit {
        Point tile;
        bool on_rim = false;  ///< Whether it may touch a tile that the flood never gets to.
    };

    Flood(const pathing::Grid& grid, Way way)
        : grid_(grid), way_(way), links_(grid), marks_(grid.bounds()) {}

    /// Spreads from this tile too, if it is open and not yet flooded. Returns whether it was.
    bool start_at(Point tile);
    bool done() const { return queue_.empty(); }

    /// Spreads from the next tile to those that `admits(tile)`. It must not be done.
    template <typename Admits>
    Visit spread(Admits admits);
    Visit spread() {
        return spread([](Point /*tile*/) { return true; });
    }

    bool has(Point tile) const { return marks_.at(tile) != 0; }
    FloodMarks take_marks() { return std::exchange(marks_, FloodMarks(grid_.bounds())); }

private:
    bool leads(Point from, Point to) const;

    const pathing::Grid& grid_;
    Way way_;
    LinkEnds links_;
    FloodMarks marks_;
    std::deque<Point> queue_;
};

template <typename Admits>
Flood::Visit Flood::spread(Admits admits) {
    Visit visit{queue_.front()};
    queue_.pop_front();
    const auto try_tile = [&](Point to) {
        if (has(to) || !grid_.extent().contains(to)) return;
        if (!leads(visit.tile, to) || !admits(to)) {
            visit.on_rim = true;
            return;
        }
        marks_[to] = marks_.at(visit.tile) + 1;
        queue_.push_back(to);
    };
    for (const Point step : neighbour_steps) try_tile(visit.tile + step);
    for (const LinkEnds::End& end : links_.at(visit.tile)) try_tile(end.other);
    return visit;
}

}  // namespace wayfare
