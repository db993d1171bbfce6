#include "pathing/search/node_store.hpp"

#include <limits>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void NodeStore::reset(std::size_t nodes) {
    hopped_.clear();
    base_ += static_cast<std::uint64_t>(highest_ + 1) << 5;
    highest_ = 0;
    if (nodes <= nodes_.size() && base_ >> 62 == 0) return;
    nodes_ = {};
    nodes_.resize(nodes, nodes);
    base_ = 1 << 5;
}

void NodeStore::open_by_hop(Index index, Distance g, Point parent) {
    allow(g);
    view().open(index, g, 0);
    hopped_[index] = {parent, g};
}

void NodeStore::trace_back(const Tiles& tiles, Point end, Point root,
                           std::vector<Point>& path) const {
    Distance before = std::numeric_limits<Distance>::max();
    for (Point tile = end; tile != root && has_reached(tiles, tile);
         tile = parent_of(tiles, tile)) {
        const Distance g = view()[tiles.index_of(tile)].g();
        if (g >= std::exchange(before, g)) break;
        path.push_back(tile);
    }
    path.push_back(root);
}

void NodeStore::archive(Archive& io, std::size_t nodes, Distance most) {
    if (io.loading()) reset(nodes);
    const auto is_reached = [&](std::size_t node) {
        return view()[static_cast<Index>(node)].reached();
    };
    io.sparse(nodes, is_reached, [&](std::size_t node) {
        std::uint64_t bits = nodes_[node] - base_;
        io.within(bits, 0, static_cast<std::uint64_t>(most) << 5 | 31);
        if (!io.loading()) return;
        nodes_[node] = base_ + bits;
        allow(Node(bits).g());
    });
    io(hopped_);
}

}  // namespace wayfare::pathing::detail
