#include "engine/study/flood.hpp"

#include <algorithm>

namespace wayfare {

LinkEnds::LinkEnds(const pathing::Grid& grid) {
    for (const pathing::Link& link : grid.links()) {
        ends_.push_back({link.from, link.to, true});
        ends_.push_back({link.to, link.from, !link.one_way});
    }
    std::ranges::stable_sort(ends_, {}, &End::tile);
}

std::span<const LinkEnds::End> LinkEnds::at(Point tile) const {
    const auto found = std::ranges::equal_range(ends_, tile, {}, &End::tile);
    return {found.begin(), found.end()};
}

bool Flood::start_at(Point tile) {
    if (!grid_.is_open(tile) || has(tile)) return false;
    marks_[tile] = 1;
    queue_.push_back(tile);
    return true;
}

bool Flood::leads(Point from, Point to) const {
    if (!grid_.is_open(to)) return false;
    const auto can_move = [this](Point a, Point b) { return grid_.step_cost(a, b).has_value(); };
    if (way_ == Way::forwards) return can_move(from, to);
    if (way_ == Way::backwards) return can_move(to, from);
    if (way_ == Way::either) return can_move(from, to) || can_move(to, from);
    return can_move(from, to) && can_move(to, from);
}

}  // namespace wayfare
