#include "pathing/guide/flow/flow_directions.hpp"

#include <algorithm>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

FlowDirections::FlowDirections(const Grid& grid) : grid_(grid) {
    clear();
}

void FlowDirections::clear() {
    if (size_ != tiles().size()) {
        size_ = 0;
        states_ = std::make_unique_for_overwrite<std::uint8_t[]>(tiles().size());
        labels_ = std::make_unique_for_overwrite<Distance[]>(tiles().size());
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
    labels_[index] = label + back.cost;
    states_[index] = known | by_hop;
    hops_[index] = back.from;
    enqueue(index);
    return true;
}

void FlowDirections::add_goal(Index index) {
    cover(index);
    states_[index] = known | root;
    labels_[index] = 0;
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
    io(first_, end_, queue_, hops_);
    io.block(std::span(states_.get() + first_, end_ - first_));
    Distance last = 0;
    for (Index index = first_; index < end_; ++index) {
        if ((states_[index] & known) == 0) continue;
        last = labels_[index] = last + io.pass(io.loading() ? 0 : labels_[index] - last);
    }
}

void FlowDirections::widen(Index first, Index end) {
    if (first_ == end_) first_ = end_ = first;
    first = std::min(first, first_);
    end = std::max(end, end_);
    std::fill(states_.get() + first, states_.get() + first_, 0);
    std::fill(states_.get() + end_, states_.get() + end, 0);
    first_ = first;
    end_ = end;
}

}  // namespace wayfare::pathing::detail
