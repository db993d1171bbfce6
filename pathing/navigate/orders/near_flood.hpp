#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// Dijkstra's search over a small part of a map, at whatever costs its owner offers. It lists the
/// tiles that it has reached, so that the owner can keep more about each.
class NearFlood {
public:
    static constexpr int none = -1;

    struct Node {
        Point tile;
        Distance cost = 0;
        int parent = none;
        bool is_settled = false;
    };

    /// Forgets every tile.
    void reset(Extent map);
    /// Returns the number of the tile's node, whether or not this way is cheaper.
    int offer(Point tile, Distance cost, int parent = none);
    /// The cheapest node that is not yet settled.
    std::optional<int> settle();

    int size() const { return static_cast<int>(nodes_.size()); }
    const Node& operator[](int node) const { return nodes_[node]; }
    int find(Point tile) const {
        return map_.contains(tile) ? numbers_[map_.number_of(tile)] - 1 : none;
    }
    /// The tiles from where the flood began to a node.
    std::vector<Point> way_to(int node) const;

    /// What the flood has cost so far.
    std::int64_t work() const { return 2 + 2 * std::int64_t{settled_} + size() / 2; }

private:
    Extent map_;
    ZeroedArray<int> numbers_;  // By tile: its node's, plus 1.
    std::vector<Node> nodes_;
    std::vector<std::pair<Distance, int>> heap_;
    int settled_ = 0;
};

/// Calls `visit(other, cost)` for each step and link that leaves a tile; or backward, that enters
/// it. Knight's moves are left out, as plain steps reach the same tiles.
template <typename Visit>
void for_each_move(const Grid& grid, Point tile, Way way, Visit visit) {
    const Tiles& tiles = grid.tiles();
    const Index index = tiles.index_of(tile);
    const unsigned moves = way == Way::forward ? tiles.moves[index] : tiles.all_moves_into(index);
    for_each_direction(moves & 255U, [&](int direction) {
        visit(tile + steps[direction], tiles.step_cost(index, direction));
    });
    if (!tiles.is_port(index)) return;
    for (const Hop& hop : tiles.hops.at(tile, way)) visit(hop.to, hop.cost);
}

}  // namespace wayfare::pathing::detail
