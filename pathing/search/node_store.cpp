#include "pathing/search/node_store.hpp"

#include <new>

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
    for (Point tile = end; tile != root; tile = parent_of(tiles, tile)) path.push_back(tile);
    path.push_back(root);
}

void NodeStore::archive(Archive& io, std::size_t nodes) {
    if (io.loading()) reset(nodes);
    const auto is_reached = [&](std::size_t node) {
        return view()[static_cast<Index>(node)].reached();
    };
    io.sparse(nodes, is_reached,
              [&](std::size_t node) { nodes_[node] = base_ + io.pass(nodes_[node] - base_); });
    io(hopped_, highest_);
}

}  // namespace wayfare::pathing::detail
