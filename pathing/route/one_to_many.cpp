#include "pathing/route/one_to_many.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Whether the ends are so few for their distance that aiming saves more than the sorting takes.
bool are_sparse(Point root, std::span<const Point> ends, Extent map) {
    constexpr int always_few = 8;
    constexpr int tiles_an_end = 16;
    return std::ssize(ends) <= always_few || std::ranges::any_of(ends, [&](Point end) {
               if (!map.contains(end)) return false;
               const Point span = span_between(root, end);
               return std::max(std::abs(span.x), std::abs(span.y)) / tiles_an_end >=
                      std::ssize(ends);
           });
}

/// Whether most tiles cost little more than the cheapest. Otherwise the estimate is so low that
/// aiming does not pay for its heap.
bool has_even_ground(const Grid& grid) {
    const int cheapest = std::max(1, grid.cheapest().hundredths());
    const int dearest = std::min(2 * cheapest, Cost{Cost::highest}.hundredths());
    std::int64_t cheap = 0;
    for (int cost = cheapest; cost <= dearest; ++cost)
        cheap += grid.count(Cost::from_hundredths(cost));
    return 2 * cheap >= grid.extent().area() - grid.count(Cost::wall());
}

}  // namespace

void OneToMany::start(Point root, std::span<const Point> ends, Way way) {
    const Tiles& tiles = grid_.tiles();
    root_ = root;
    ends_ = ends;
    way_ = tiles.directed() ? way : Way::forward;
    costs_.clear();
    if (!grid_.is_open(root)) return costs_.assign(ends.size(), no_distance);
    seeking_ = false;
    // The estimate allows for links only in the direction in which they are taken.
    aimed_ = are_sparse(root, ends, tiles.extent) && has_even_ground(grid_) &&
             (way_ == Way::forward || !tiles.hops.directed());
    strict_ = aimed_ || !tiles.hops.empty();
    estimate_ =
        DistanceEstimate(tiles.movement.diagonal_rule() == Diagonals::never ? Heuristic::manhattan
                                                                            : Heuristic::octile);
    memory_.nodes.reset(tiles.size());
    unsorted_.clear();
    // No step stays inside a bucket so narrow, so the order within one cannot matter.
    open().reset(0, cheapest_step(grid_));
    memory_.nodes.view().open(tiles.index_of(root), 0, 0);
    open().push(0, 0, pack(root));
}

Work OneToMany::advance(Work budget) {
    const NodeStore::View nodes = memory_.nodes.view();
    const double price = strict_ ? static_cast<double>(estimate_.price()) : 0.625;
    WorkMeter meter(budget);
    bool resumed = true;
    for (; meter.left() && !done(); meter.spend(price)) {
        const Point end = ends_[costs_.size()];
        // Since the last call, an edit may have cut off the end that it seeks.
        if ((std::exchange(resumed, false) || !seeking_) && !has_route(end)) {
            seeking_ = false;
            costs_.push_back(no_distance);
            continue;
        }
        const NodeStore::Node node = nodes[grid_.tiles().index_of(end)];
        const bool known = node.reached() && node.closed();
        if (aimed_ && !seeking_ && !known) aim_at(end);
        seeking_ = !known && !(unsorted_.empty() && open().empty());
        if (!seeking_) {
            costs_.push_back(node.reached() ? node.g() : no_distance);
        } else if (!unsorted_.empty()) {
            sort_one_anew();
        } else {
            expand(unpack(open().pop()));
        }
    }
    return meter.spent();
}

bool OneToMany::has_route(Point end) const {
    return way_ == Way::forward ? grid_.connected(root_, end) : grid_.connected(end, root_);
}

void OneToMany::aim_at(Point end) {
    estimate_.aim(grid_, root_, {&end, 1});
    if (unsorted_.empty()) std::swap(unsorted_, memory_.heap);
    // An edit can end the last aim before its tiles are sorted.
    while (!memory_.heap.empty()) unsorted_.push(0, 0, memory_.heap.pop());
}

void OneToMany::push(Point tile, Distance cost) {
    const Distance rest = aimed_ ? estimate_(tile, 0) : 0;
    open().push(cost + rest, rest, pack(tile));
}

void OneToMany::sort_one_anew() {
    const Point tile = unpack(unsorted_.pop());
    const NodeStore::Node node = memory_.nodes.view()[grid_.tiles().index_of(tile)];
    if (!node.closed()) push(tile, node.g());
}

void OneToMany::expand(Point tile) {
    const Tiles& tiles = grid_.tiles();
    const NodeStore::View nodes = memory_.nodes.view();
    const Index index = tiles.index_of(tile);
    if (nodes[index].closed()) return;
    nodes.close(index);
    const Distance here = nodes[index].g();
    const auto offer = [&](Point next, Index next_index, Distance there) {
        if (!nodes[next_index].improved_by(there)) return;
        memory_.nodes.allow(there);
        nodes.open(next_index, there, 0);
        push(next, there);
    };
    if (way_ == Way::forward) {
        for_each_improved(tiles, nodes, index, here, [&](int d, Index next, Distance there) {
            offer(tile + steps[d], next, there);
        });
    } else {
        for_each_direction(tiles.all_moves_into(index), [&](int d) {
            offer(tile + steps[d], index + tiles.offsets[d], here + tiles.step_cost(index, d));
        });
    }
    if (!tiles.is_port(index)) return;
    for (const Hop& hop : tiles.hops.at(tile, way_))
        offer(hop.to, tiles.index_of(hop.to), here + hop.cost);
}

}  // namespace wayfare::pathing::detail
