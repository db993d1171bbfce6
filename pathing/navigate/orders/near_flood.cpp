#include "pathing/navigate/orders/near_flood.hpp"

#include <algorithm>
#include <functional>

namespace wayfare::pathing::detail {

void NearFlood::reset(Extent map) {
    for (const Node& node : nodes_) numbers_[map_.number_of(node.tile)] = 0;
    map_ = map;
    if (std::cmp_less(numbers_.size(), map.area()))
        numbers_ = ZeroedArray<int>(static_cast<std::size_t>(map.area()));
    nodes_.clear();
    heap_.clear();
    settled_ = 0;
}

int NearFlood::offer(Point tile, Distance cost, int parent) {
    int& number = numbers_[map_.number_of(tile)];
    if (number == 0) {
        nodes_.push_back({tile, cost, parent});
        number = size();
    } else if (Node& node = nodes_[number - 1]; !node.is_settled && cost < node.cost) {
        node = {tile, cost, parent};
    } else {
        return number - 1;
    }
    heap_.emplace_back(cost, number - 1);
    std::ranges::push_heap(heap_, std::greater<>());
    return number - 1;
}

std::optional<int> NearFlood::settle() {
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, std::greater<>());
        const int node = heap_.back().second;
        heap_.pop_back();
        if (std::exchange(nodes_[node].is_settled, true)) continue;
        ++settled_;
        return node;
    }
    return std::nullopt;
}

std::vector<Point> NearFlood::way_to(int node) const {
    std::vector<Point> way;
    for (; node != none; node = nodes_[node].parent) way.push_back(nodes_[node].tile);
    std::ranges::reverse(way);
    return way;
}

}  // namespace wayfare::pathing::detail
