#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/open_heap.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// The true cost to one tile from those round an agent: a reverse A* that goes on only when it is
/// asked for a tile that it has not closed (Silver's reverse resumable A*). It takes no knight's
/// moves.
class LocalField {
public:
    /// What others add to the step in a direction from a tile.
    using Hindrance = std::function<Distance(Point, int)>;

    LocalField(const Grid& grid, Point foot, Point agent, Hindrance hindrance);
    /// One that is to be loaded.
    LocalField(const Grid& grid, Hindrance hindrance)
        : grid_(grid), hindrance_(std::move(hindrance)) {}
    LocalField(const LocalField&) = delete;
    LocalField& operator=(const LocalField&) = delete;

    Point foot() const { return foot_; }
    /// Holds all the tiles that it has read.
    Rect seen() const { return seen_; }

    /// Searches until it knows the cost, or has spent `allowance`, which it lowers.
    std::optional<Distance> cost_from(Point tile, Work& allowance);
    /// The tile after one whose cost is known; nothing at the foot.
    std::optional<Point> next(Point tile) const;
    /// The tiles from such a one to the foot.
    std::vector<Point> way_from(Point tile) const;
    /// Whether it will never know more.
    bool is_spent() const { return flood_->open.empty() || used_ > most_tiles; }

    /// `map` is the size that the grid had when it was made.
    void archive(Archive& io, Extent map);

private:
    static constexpr std::size_t most_tiles = 1 << 14;
    static constexpr PackedPoint vacant = ~PackedPoint{0};

    struct Node {
        PackedPoint tile = vacant;
        PackedPoint next = 0;
        Distance g = 0;  // Its complement while the node is open.
    };

    /// Checkpoints share it, until it is searched further.
    struct Flood {
        std::vector<Node> nodes;  // A hash table.
        OpenHeap open{};
    };

    void take(std::shared_ptr<Flood> flood);
    std::size_t slot_of(PackedPoint tile) const;
    void offer(Point tile, Distance g, Point next);
    void expand(Point tile, Distance g);

    const Grid& grid_;
    Hindrance hindrance_;
    Point foot_;
    Point agent_;
    DistanceMeasure measure_;
    Rect seen_;
    std::shared_ptr<Flood> flood_;
    std::span<Node> nodes_;  // The flood's, which saves a look at it.
    std::size_t used_ = 0;
    bool is_shared_ = false;
};

}  // namespace wayfare::pathing::detail
