#pragma once

#include <optional>

#include "pathing/search/open_list.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// Dijkstra's search from any number of seeds, driven a tile at a time by its owner.
class Flood {
public:
    enum class Order {
        strict,  ///< Cheapest first, and seeds may be added at any time.
        nearly,  ///< Faster. Costs are as exact, but tiles less than a step apart come in any
                 ///< order.
    };

    Flood(const Grid& grid, Order order)
        : grid_(grid),
          open_(memory_.heap, memory_.buckets,
                order == Order::strict || !grid.tiles().hops.empty()) {}
    Flood(const Flood&) = delete;
    Flood& operator=(const Flood&) = delete;

    /// Forgets every tile. It must be called before anything else.
    void reset();

    /// Lets the flood start from `tile` at this cost, which must be lower than any known for it.
    void seed(Point tile, Distance cost);

    /// The next tile whose cost is final, or nothing once the flood has run dry.
    std::optional<Point> settle();

    /// Offers the neighbours of a settled tile a way through it.
    void spread(Point tile);

    /// Whether settle() has given this tile, at its present cost.
    bool settled(Point tile) const { return node_at(tile).reached() && node_at(tile).closed(); }

    /// The lowest cost known for a tile, or no_distance.
    Distance cost(Point tile) const {
        return node_at(tile).reached() ? node_at(tile).g() : no_distance;
    }

    /// The tile before one that was reached by a step or a hop.
    Point parent(Point tile) const { return memory_.nodes.parent_of(grid_.tiles(), tile); }

    /// The work of settling and spreading one tile.
    Work price() const { return 2 + open_.surcharge(); }

private:
    NodeStore::Node node_at(Point tile) const {
        return memory_.nodes.view()[grid_.tiles().index_of(tile)];
    }

    const Grid& grid_;
    Workspace memory_;
    OpenList open_;
};

}  // namespace wayfare::pathing::detail
