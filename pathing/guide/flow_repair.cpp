#include "pathing/guide/flow_repair.hpp"

#include <utility>

namespace wayfare::pathing::detail {

FlowRepair::FlowRepair(const Grid& grid, Point goal)
    : grid_(grid), arrows_(grid), version_(grid.version()) {
    // A goal under a wall stays the root: it has no steps until it is opened again.
    if (grid.bounds().contains(goal)) arrows_.add_goal(grid.tiles().index_of(goal));
}

void FlowRepair::advance(Effort& effort) {
    if (grid_.movement().neighbours == Neighbours::sixteen) directions_ = 16;
    while (effort.left() && !ready()) {
        switch (phase_) {
            case Phase::resting:
                begin_pass();
                break;
            case Phase::examining:
                examine(effort);
                break;
            case Phase::marking:
                mark(effort);
                break;
            case Phase::seeding:
                seed(effort);
                break;
            case Phase::flooding:
                flood(effort);
                break;
            case Phase::sweeping:
                sweep(effort);
                break;
        }
    }
}

Distance FlowRepair::rank(Index index) const {
    if ((arrows_.state(index) & Arrows::known) == 0) return no_rank;
    const bool above_the_fresh = stale_tiles_all_marked() && !arrows_.is_fresh(index);
    return arrows_.label(index) + (above_the_fresh ? stale_rank : 0);
}

bool FlowRepair::is_blocked(Index index) const {
    if (!arrows_.has_arrow(index) || arrows_.is_legal(index)) return false;
    const bool about_to_be_swept = phase_ == Phase::sweeping && !arrows_.is_fresh(index);
    return grid_.tiles().moves[index] != 0 && !about_to_be_swept;
}

void FlowRepair::redirect(Index index, int direction, Distance rank) {
    // While marking, the tile pointed at may be stale and already dealt with.
    const bool marking = phase_ == Phase::examining || phase_ == Phase::marking;
    const bool is_stale = marking || rank >= stale_rank;
    if (is_stale && (arrows_.state(index) & Arrows::stale) == 0) stale_.push_back(index);
    arrows_.point(index, direction, rank % stale_rank, is_stale);
    if (is_stale) return;
    const Point tile = grid_.tiles().point_of(index);
    redirected_.push({tile.x, tile.y, 1, 1});
}

void FlowRepair::begin_pass() {
    std::swap(unexamined_, redirected_);
    for (const Change& change : grid_.changes_since(version_)) {
        unexamined_.push(stirred_by(change.area, grid_));
    }
    version_ = grid_.version();
    arrows_.rewind_queue();
    phase_ = Phase::examining;
}

void FlowRepair::examine(Effort& effort) {
    const Tiles& tiles = grid_.tiles();
    const auto got_dearer = [&](Index index) {
        if (!arrows_.is_legal(index)) return true;
        const int d = arrows_.direction(index);
        return arrows_.label(index) <
               arrows_.label(index + tiles.offsets[d]) + tiles.step_cost(index, d);
    };
    for (; effort.left() && !unexamined_.empty(); effort.spend(5)) {
        const Index index = tiles.index_of(unexamined_.pop());
        if (!arrows_.is_fresh(index)) continue;
        if (arrows_.has_arrow(index) && got_dearer(index)) {
            make_stale(index);
        } else if (arrows_.improves_a_neighbour(index)) {
            arrows_.enqueue(index);
        }
    }
    if (unexamined_.empty()) phase_ = Phase::marking;
}

void FlowRepair::mark(Effort& effort) {
    for (; effort.left() && stale_done_ < stale_.size(); effort.spend(4)) {
        const Index index = stale_[stale_done_++];
        for (int d = 0; d < directions_; ++d) {
            const Index next = index + grid_.tiles().offsets[d];
            const unsigned fresh_and_pointing_here = Arrows::known | (d ^ 1);
            if ((arrows_.state(next) & ~Arrows::queued) == fresh_and_pointing_here)
                make_stale(next);
        }
    }
    if (stale_done_ < stale_.size()) return;
    stale_done_ = 0;
    phase_ = Phase::seeding;
}

void FlowRepair::seed(Effort& effort) {
    const Tiles& tiles = grid_.tiles();
    for (; effort.left() && stale_done_ < stale_.size(); effort.spend(3)) {
        const Index index = stale_[stale_done_++];
        for (unsigned moves = tiles.all_moves(index); moves != 0; moves &= moves - 1) {
            const Index next = index + tiles.offsets[std::countr_zero(moves)];
            if (arrows_.is_fresh(next)) arrows_.enqueue(next);
        }
    }
    if (stale_done_ < stale_.size()) return;
    stale_done_ = 0;
    phase_ = Phase::flooding;
}

void FlowRepair::flood(Effort& effort) {
    for (; effort.left(); effort.spend(Effort::unit)) {
        const std::optional<Index> index = arrows_.dequeue();
        if (!index) {
            phase_ = Phase::sweeping;
            return;
        }
        arrows_.expand(*index, [](Index /*improved*/) {});
    }
}

void FlowRepair::sweep(Effort& effort) {
    for (; effort.left() && !stale_.empty(); effort.spend(1)) {
        if (!arrows_.is_fresh(stale_.back())) arrows_.forget(stale_.back());
        stale_.pop_back();
    }
    if (stale_.empty()) phase_ = Phase::resting;
}

void FlowRepair::make_stale(Index index) {
    arrows_.mark_stale(index);
    stale_.push_back(index);
}

}  // namespace wayfare::pathing::detail
