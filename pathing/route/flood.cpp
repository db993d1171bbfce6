#include "pathing/route/flood.hpp"

namespace wayfare::pathing::detail {

void Flood::reset() {
    memory_.nodes.reset(grid_.tiles().size());
    // No step stays inside a bucket so narrow, so the order within one cannot matter.
    open_.reset(0, cheapest_move(grid_));
}

void Flood::seed(Point tile, Distance cost) {
    memory_.nodes.allow(cost);
    memory_.nodes.view().open(grid_.tiles().index_of(tile), cost, 0);
    open_.push(cost, 0, pack(tile));
}

std::optional<Point> Flood::settle() {
    const NodeStore::View nodes = memory_.nodes.view();
    while (!open_.empty()) {
        const Point tile = unpack(open_.pop());
        const Index index = grid_.tiles().index_of(tile);
        if (nodes[index].closed()) continue;
        nodes.close(index);
        return tile;
    }
    return std::nullopt;
}

void Flood::spread(Point tile) {
    const Tiles& tiles = grid_.tiles();
    const NodeStore::View nodes = memory_.nodes.view();
    const Index index = tiles.index_of(tile);
    const Distance here = nodes[index].g();
    memory_.nodes.allow(here + dearest_step);
    for_each_improved(tiles, nodes, index, here, [&](int direction, Index next, Distance there) {
        nodes.open(next, there, direction);
        open_.push(there, 0, pack(tile + steps[direction]));
    });
    if (!tiles.is_port(index)) return;
    for (const Hop& hop : tiles.hops.at(tile)) {
        const Index next = tiles.index_of(hop.to);
        if (!nodes[next].improved_by(here + hop.cost)) continue;
        memory_.nodes.open_by_hop(next, here + hop.cost, tile);
        open_.push(here + hop.cost, 0, pack(hop.to));
    }
}

}  // namespace wayfare::pathing::detail
