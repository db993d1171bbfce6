#include "pathing/search/node_store.hpp"

#include <new>

namespace wayfare::pathing::detail {

void NodeStore::reset(const Tiles& tiles) {
    base_ += static_cast<std::uint64_t>(highest_ + 1) << 5;
    highest_ = 0;
    if (size_ == tiles.size() && base_ >> 62 == 0) return;

    size_ = 0;
    nodes_.reset();
    nodes_.reset(static_cast<std::uint64_t*>(std::calloc(tiles.size(), sizeof(std::uint64_t))));
    if (!nodes_) throw std::bad_alloc();
    size_ = tiles.size();
    base_ = 1 << 5;
}

void NodeStore::trace_back(const Tiles& tiles, Point end, Point root,
                           std::vector<Point>& path) const {
    const View nodes = view();
    for (Point tile = end; tile != root;
         tile = tile - steps[nodes[tiles.index_of(tile)].direction()]) {
        path.push_back(tile);
    }
    path.push_back(root);
}

}  // namespace wayfare::pathing::detail
