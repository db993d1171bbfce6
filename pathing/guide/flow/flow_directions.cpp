#include "pathing/guide/flow/flow_directions.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

FlowDirections::FlowDirections(const Grid& grid) : grid_(grid) {
    clear();
}

void FlowDirections::clear() {
    if (size_ != tiles().size()) {
        size_ = 0;
        states_ = PagedArray<std::uint8_t>(tiles().size(), Start::anything);
        labels_ = PagedArray<Distance>(tiles().size(), Start::anything);
        size_ = tiles().size();
    }
    first_ = end_ = 0;
    hops_.clear();
    rewind_queue(cheapest_step(grid_));
}

void FlowDirections::rewind_queue(Distance bucket_width) {
    queue_.reset(0, bucket_width);
}

bool FlowDirections::lower_by_hop(const Hop& back, Distance label) {
    const Index index = tiles().index_of(back.to);
    if (is_fresh(index) && labels_[index] <= label + back.cost) return false;
    cover(index);
    labels_.touch(index) = label + back.cost;
    states_[index] = known | by_hop;
    hops_[index] = back.from;
    enqueue(index);
    return true;
}

void FlowDirections::add_goal(Index index) {
    cover(index);
    states_[index] = known | root;
    labels_.touch(index) = 0;
    enqueue(index);
}

bool FlowDirections::improves_a_neighbour(Index index) const {
    for (unsigned moves = tiles().all_moves_into(index); moves != 0; moves &= moves - 1) {
        const int d = std::countr_zero(moves);
        const Index next = index + tiles().offsets[d];
        if (!is_fresh(next) || labels_[next] > labels_[index] + tiles().step_cost(index, d)) {
            return true;
        }
    }
    const auto gains = [&](const Hop& back) {
        const Index before = tiles().index_of(back.to);
        return !is_fresh(before) || labels_[before] > labels_[index] + back.cost;
    };
    return tiles().is_port(index) &&
           std::ranges::any_of(tiles().hops.at(tiles().point_of(index), Way::backward), gains);
}

void FlowDirections::archive(Archive& io) {
    io.within(first_, 0, static_cast<Index>(size_));
    io.within(end_, first_, static_cast<Index>(size_));
    io(hops_);
    if (io.checks()) begin_slice();
    if (!states_.copied(io)) io.block(std::span(states_.data() + first_, end_ - first_));
    if (io.checks() && !io.require(!io.failed() && stays_on_the_map())) first_ = end_ = 0;
    queue_.archive(io, [&](std::uint32_t item) {
        const auto index = static_cast<Index>(item);
        return index >= first_ && index < end_;
    });
    if (labels_.copied(io)) return;
    Distance last = 0;
    for (Index index = first_; index < end_; ++index) {
        if ((states_[index] & known) == 0) continue;
        Distance rise = io.loading() ? 0 : labels_[index] - last;
        io.within(rise, -last, Archive::most_amount - last);
        last += rise;
        if (io.loading()) labels_.touch(index) = last;
    }
}

/// Whether only tiles of the map have a state, and hops lead to such tiles.
bool FlowDirections::stays_on_the_map() const {
    const Tiles& map = tiles();
    for (Index row = first_ - first_ % map.stride; row < end_; row += map.stride) {
        const bool is_on_the_map = map.extent.contains(map.point_of(row + Tiles::border));
        for (int x = 0; x < map.stride; ++x) {
            if (is_on_the_map && x == Tiles::border) x += map.extent.width;
            if (state(row + x) != 0) return false;
        }
    }
    return std::ranges::all_of(hops_, [&](const auto& hop) {
        return hop.first >= 0 && std::cmp_less(hop.first, size_) && map.extent.contains(hop.second);
    });
}

bool FlowDirections::leads_downhill(const std::vector<Index>* unmarked) const {
    const int directions = tiles().movement.neighbours == Neighbours::sixteen ? 16 : 8;
    for (Index index = first_; index < end_; ++index) {
        const unsigned bits = states_[index];
        if (bits == 0) continue;
        if ((bits & known) == 0 || (bits & (stale | queued)) == (stale | queued)) return false;
        const bool hops = has_hop(index);
        if (!hops && (bits & root) != 0) continue;
        if (hops ? !hops_.contains(index) : direction(index) >= directions) return false;

        const Index next =
            hops ? tiles().index_of(hops_.at(index)) : index + tiles().offsets[direction(index)];
        const bool is_known = (state(next) & known) != 0;
        const bool is_lower = is_known && labels_[next] < labels_[index];
        if ((bits & stale) != 0) {
            if (is_known && !is_lower && (unmarked != nullptr || !is_fresh(next))) return false;
        } else if (!is_lower ||
                   (!is_fresh(next) && (unmarked == nullptr ||
                                        (!hops && !std::ranges::binary_search(*unmarked, next))))) {
            return false;
        }
    }
    return true;
}

void FlowDirections::widen(Index first, Index end) {
    if (first_ == end_) first_ = end_ = first;
    first = std::min(first, first_);
    end = std::max(end, end_);
    std::ranges::fill(states_.touch(first, first_), 0);
    std::ranges::fill(states_.touch(end_, end), 0);
    first_ = first;
    end_ = end;
}

}  // namespace wayfare::pathing::detail
