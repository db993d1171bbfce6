#include "pathing/search/node_store.hpp"

#include <limits>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void NodeStore::reset(std::size_t nodes) {
    hopped_.clear();
    may_be_forged_ = false;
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
    archive_among(io, nodes, most, 0, nodes);
}

void NodeStore::archive_below(Archive& io, std::size_t nodes, std::size_t end) {
    archive_among(io, nodes, highest_g, 0, end);
}

void NodeStore::archive_around(Archive& io, const Tiles& tiles, Point root) {
    if (io.loading() || !hopped_.empty()) return archive(io, tiles.size());
    // No step leaps over so many rows.
    const Index band = Tiles::border * (tiles.stride + 1);
    const auto size = static_cast<Index>(tiles.size());
    Index first = tiles.index_of(root);
    Index last = first;
    for (Index node = first; node >= std::max(0, first - band); --node) {
        if (view()[node].reached()) first = node;
    }
    for (Index node = last; node < std::min(size, last + band + 1); ++node) {
        if (view()[node].reached()) last = node;
    }
    archive_among(io, tiles.size(), highest_g, first, last + 1);
}

void NodeStore::archive_among(Archive& io, std::size_t nodes, Distance most, std::size_t first,
                              std::size_t end) {
    if (io.loading()) reset(nodes);
    if (io.in_memory()) io(may_be_forged_);
    if (io.checks()) may_be_forged_ = true;
    const auto is_reached = [all = view()](std::size_t node) {
        return all[static_cast<Index>(node)].reached();
    };
    const auto archive_node = [&](std::size_t node) {
        std::uint64_t bits = nodes_[node] - base_;
        io.within(bits, 0, static_cast<std::uint64_t>(most) << 5 | 31);
        if (!io.loading()) return;
        nodes_[node] = base_ + bits;
        allow(Node(bits).g());
    };
    io.sparse(nodes, is_reached, archive_node, may_be_forged_ ? 0 : first,
              may_be_forged_ ? nodes : end);
    io(hopped_);
}

}  // namespace wayfare::pathing::detail
