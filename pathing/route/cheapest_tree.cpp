#include "pathing/route/cheapest_tree.hpp"

#include <algorithm>
#include <bit>

namespace wayfare::pathing::detail {

CheapestTree::CheapestTree(const Grid& grid, std::span<const Point> points, Distance ceiling)
    : grid_(grid), points_(points.begin(), points.end()), ceiling_(ceiling) {
    for (std::size_t point = 0; point < points.size(); ++point) sets_.push_back(1U << point);
    for (Set set = 1; set < 1U << (points.size() - 1); ++set) {
        if (!std::has_single_bit(set)) sets_.push_back(set);
    }
}

Work CheapestTree::step() {
    const Set set = sets_[turn_];
    if (!floods_[set]) return begin_set(set);
    if (next_seed_.y < grid_.height()) return seed_some(set);

    constexpr Work work_of_bounding = 1;
    Flood& flood = *floods_[set];
    const std::optional<Point> tile = flood.settle();
    if (!tile) {
        ++turn_;
    } else if (promising(set, *tile, flood.cost(*tile))) {
        flood.spread(*tile);
    }
    return flood.price() + work_of_bounding;
}

Work CheapestTree::begin_set(Set set) {
    constexpr int tiles_cleared_per_work = 64;
    floods_[set] = std::make_unique<Flood>(grid_, Flood::Order::nearly);
    floods_[set]->reset();
    next_seed_ = {0, 0};
    if (std::has_single_bit(set)) {
        floods_[set]->seed(points_[std::countr_zero(set)], 0);
        next_seed_.y = grid_.height();
    }
    return 1 + grid_.bounds().area() / tiles_cleared_per_work;
}

Work CheapestTree::seed_some(Set set) {
    constexpr int tiles_at_once = 16;
    Work work = std::popcount(set);
    const int end = std::min(next_seed_.x + tiles_at_once, grid_.width());
    for (Point tile = next_seed_; tile.x < end; ++tile.x) {
        const Distance cost = cheapest_fork(set, tile).cost;
        if (promising(set, tile, cost)) {
            floods_[set]->seed(tile, cost);
            ++work;
        }
    }
    next_seed_ = end < grid_.width() ? Point{end, next_seed_.y} : Point{0, next_seed_.y + 1};
    return work;
}

CheapestTree::Fork CheapestTree::cheapest_fork(Set set, Point tile) const {
    Fork cheapest;
    const Set all_but_one = set & (set - 1);
    for (Set part = all_but_one; part != 0; part = (part - 1) & all_but_one) {
        const Distance cost = floods_[part]->cost(tile) + floods_[set ^ part]->cost(tile);
        if (cost < cheapest.cost) cheapest = {cost, part};
    }
    return cheapest;
}

bool CheapestTree::promising(Set set, Point tile, Distance cost) const {
    if (cost >= ceiling_) return false;
    if (std::has_single_bit(set)) return true;
    // A tree that joins three tiles costs at least half the round trip through them.
    const Set others = ((1U << points_.size()) - 1) ^ set;
    for (Set firsts = others; firsts != 0; firsts &= firsts - 1) {
        const Flood& first = *floods_[1U << std::countr_zero(firsts)];
        for (Set seconds = firsts; seconds != 0; seconds &= seconds - 1) {
            const int second = std::countr_zero(seconds);
            const Distance round_trip =
                first.cost(tile) + first.cost(points_[second]) + floods_[1U << second]->cost(tile);
            if (cost + round_trip / 2 >= ceiling_) return false;
        }
    }
    return true;
}

std::optional<Tree> CheapestTree::tree() const {
    Tree cheapest{.cost = floods_[sets_.back()]->cost(points_.back())};
    if (cheapest.cost >= ceiling_) return std::nullopt;
    trace(sets_.back(), points_.back(), cheapest.edges);
    return cheapest;
}

void CheapestTree::trace(Set set, Point tile, std::vector<Edge>& edges) const {
    const Flood& flood = *floods_[set];
    for (; flood.cost(tile) > 0; tile = flood.parent(tile)) {
        if (const Fork fork = cheapest_fork(set, tile); fork.cost == flood.cost(tile)) {
            trace(fork.part, tile, edges);
            trace(set ^ fork.part, tile, edges);
            return;
        }
        edges.push_back({tile, flood.parent(tile)});
    }
}

}  // namespace wayfare::pathing::detail
