#include "pathing/navigate/move/tile/local_field.hpp"

#include <bit>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

LocalField::LocalField(const Grid& grid, Point foot, Point agent, Hindrance hindrance)
    : grid_(grid),
      hindrance_(std::move(hindrance)),
      foot_(foot),
      agent_(agent),
      measure_(grid, grid.movement().diagonal_rule() == Diagonals::never ? Heuristic::manhattan
                                                                         : Heuristic::octile),
      seen_{foot.x, foot.y, 1, 1} {
    take(std::make_shared<Flood>(Flood{std::vector<Node>(128)}));
    // A link that is cheaper than its distance would make any estimate too high.
    if (grid.tiles().hops.least_rate() < cheapest_step(grid)) measure_ = {};
    if (grid.is_open(foot)) offer(foot, 0, foot);
}

void LocalField::take(std::shared_ptr<Flood> flood) {
    flood_ = std::move(flood);
    nodes_ = flood_->nodes;
}

std::size_t LocalField::slot_of(PackedPoint tile) const {
    const std::size_t mask = nodes_.size() - 1;
    std::size_t slot = (tile * std::uint64_t{0x9e3779b97f4a7c15}) >> 40 & mask;
    while (nodes_[slot].tile != tile && nodes_[slot].tile != vacant) slot = (slot + 1) & mask;
    return slot;
}

void LocalField::offer(Point tile, Distance g, Point next) {
    if (2 * used_ > nodes_.size()) {
        const auto before = std::exchange(flood_->nodes, std::vector<Node>(2 * nodes_.size()));
        nodes_ = flood_->nodes;
        for (const Node& node : before) {
            if (node.tile != vacant) nodes_[slot_of(node.tile)] = node;
        }
    }
    Node& node = nodes_[slot_of(pack(tile))];
    if (node.tile != vacant && (node.g >= 0 || ~node.g <= g)) return;
    used_ += node.tile == vacant ? 1 : 0;
    node = {pack(tile), pack(next), ~g};
    const Distance h = measure_.between(tile, agent_);
    flood_->open.push(g + h, h, pack(tile));
}

void LocalField::expand(Point tile, Distance g) {
    const Tiles& tiles = grid_.tiles();
    const Index index = tiles.index_of(tile);
    seen_ = enclosing(seen_, Rect{tile.x, tile.y, 1, 1}.grown(1));
    for_each_direction(tiles.all_moves_into(index) & 255, [&](int d) {
        const Point before = tile + steps[d];
        const Node& known = nodes_[slot_of(pack(before))];
        if (known.tile == vacant || known.g < 0)
            offer(before, g + tiles.step_cost(index, d) + hindrance_(before, d ^ 1), tile);
    });
    if (!tiles.is_port(index)) return;
    for (const Hop& hop : tiles.hops.at(tile, Way::backward)) offer(hop.to, g + hop.cost, tile);
}

std::optional<Distance> LocalField::cost_from(Point tile, Work& allowance) {
    constexpr Work price = 2;
    if (const Node& known = nodes_[slot_of(pack(tile))]; known.tile != vacant && known.g >= 0)
        return known.g;
    while (allowance > 0 && !is_spent()) {
        if (std::exchange(is_shared_, false)) take(std::make_shared<Flood>(*flood_));
        Node& node = nodes_[slot_of(flood_->open.pop())];
        if (node.g >= 0) continue;
        allowance -= price;
        const Distance g = node.g = ~node.g;
        const Point closed = unpack(node.tile);
        expand(closed, g);
        if (closed == tile) return g;
    }
    return std::nullopt;
}

std::optional<Point> LocalField::next(Point tile) const {
    const Node& node = nodes_[slot_of(pack(tile))];
    return node.tile != vacant && node.g >= 0 && tile != foot_ ? std::optional(unpack(node.next))
                                                               : std::nullopt;
}

std::vector<Point> LocalField::way_from(Point tile) const {
    std::vector<Point> way{tile};
    // In a forged snapshot they may lead in a circle.
    for (auto onward = next(tile); onward && way.size() <= used_; onward = next(*onward))
        way.push_back(*onward);
    return way;
}

void LocalField::archive(Archive& io, Extent map) {
    io.points(foot_, agent_);
    io(measure_);
    io.area(seen_, with_all_levels(map).all().grown(1));
    if (io.in_memory()) {
        std::shared_ptr<const Flood> kept = flood_;
        io.kept(kept);
        if (io.loading()) take(std::const_pointer_cast<Flood>(std::move(kept)));
        is_shared_ = true;
        return io(used_);
    }
    if (io.loading()) take(std::make_shared<Flood>());
    // A tile that is not in the table is passed over.
    flood_->open.archive(io, [](PackedPoint /*tile*/) { return true; });
    std::size_t size = nodes_.size();
    io.within(size, 128, 8 * most_tiles);
    if (!io.require(std::has_single_bit(size))) return;
    if (io.loading()) nodes_ = flood_->nodes = std::vector<Node>(size);
    std::size_t used = 0;
    io.sparse(
        size, [&](std::size_t slot) { return nodes_[slot].tile != vacant; },
        [&](std::size_t slot) {
            Node& node = nodes_[slot];
            io.block(std::span(&node, 1));
            io.require(map.contains(unpack(node.tile)) && map.contains(unpack(node.next)) &&
                       node.g >= -Archive::most_amount && node.g <= Archive::most_amount);
            ++used;
        });
    if (io.require(used <= size / 2 + 1 && size <= 128 + 4 * used)) used_ = used;
}

}  // namespace wayfare::pathing::detail
