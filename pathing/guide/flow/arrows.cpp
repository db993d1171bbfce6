#include "pathing/guide/flow/arrows.hpp"

#include <algorithm>

#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

Arrows::Arrows(const Grid& grid) : grid_(grid) {
    clear();
}

void Arrows::clear() {
    if (size_ != tiles().size()) {
        size_ = 0;
        states_ = std::make_unique_for_overwrite<std::uint8_t[]>(tiles().size());
        labels_ = std::make_unique_for_overwrite<Distance[]>(tiles().size());
        size_ = tiles().size();
    }
    first_ = end_ = 0;
    rewind_queue();
}

void Arrows::rewind_queue() {
    // In a bucket no wider than the cheapest step, no tile can improve another.
    queue_.reset(0, cheapest_step(grid_));
}

void Arrows::add_goal(Index index) {
    cover(index);
    states_[index] = known | root;
    labels_[index] = 0;
    enqueue(index);
}

bool Arrows::improves_a_neighbour(Index index) const {
    for (unsigned moves = tiles().all_moves(index); moves != 0; moves &= moves - 1) {
        const int d = std::countr_zero(moves);
        const Index next = index + tiles().offsets[d];
        if (!is_fresh(next) || labels_[next] > labels_[index] + tiles().step_cost(index, d)) {
            return true;
        }
    }
    return false;
}

void Arrows::widen(Index first, Index end) {
    if (first_ == end_) first_ = end_ = first;
    first = std::min(first, first_);
    end = std::max(end, end_);
    std::fill(states_.get() + first, states_.get() + first_, 0);
    std::fill(states_.get() + end_, states_.get() + end, 0);
    first_ = first;
    end_ = end;
}

}  // namespace wayfare::pathing::detail
