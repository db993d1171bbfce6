#include "pathing/guide/flow/flow_repair.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

FlowRepair::FlowRepair(const Grid& grid, Goal goal)
    : grid_(grid),
      goal_(std::move(goal)),
      directions_(grid),
      version_(grid.version()),
      knights_(grid.movement().neighbours == Neighbours::sixteen) {
    for (std::size_t part = 0; part < goal_.parts().size(); ++part)
        unexamined_.push(goal_.bounds_of(grid, part));
}

void FlowRepair::advance(WorkMeter& meter) {
    directions_.begin_slice();
    while (meter.left() && !ready()) {
        switch (phase_) {
            case Phase::resting:
                begin_pass();
                break;
            case Phase::examining:
                examine(meter);
                break;
            case Phase::marking:
                mark(meter);
                break;
            case Phase::seeding:
                seed(meter);
                break;
            case Phase::flooding:
                flood(meter);
                break;
            case Phase::tidying:
                tidy(meter);
                break;
        }
    }
}

void FlowRepair::archive(Archive& io) {
    io(directions_);
    io.choice(phase_, Phase::tidying);
    io(has_flooded_);
    if (phase_ == Phase::flooding) {
        if (io.loading()) sweeps_.reset(grid_.tiles(), has_flooded_);
        io(sweeps_);
    }
    unexamined_.archive(io, grid_.extent().all());
    if (!io.copied(stale_)) {
        io.each(stale_, [&](Index& index) {
            io(index);
            io.require(directions_.state(index) != 0);
        });
    }
    io.index(stale_done_, stale_.size() + 1);
    io.versions(grid_, version_);
    const bool marks = phase_ == Phase::examining || phase_ == Phase::marking;
    if (!io.checks() ||
        !io.require(stale_done_ == 0 || phase_ == Phase::marking || phase_ == Phase::seeding) ||
        !io.require(stale_.empty() || phase_ != Phase::resting))
        return;
    std::vector<Index> unmarked(marks ? stale_.begin() + stale_done_ : stale_.end(), stale_.end());
    std::ranges::sort(unmarked);
    io.require(directions_.leads_downhill(marks ? &unmarked : nullptr));
}

void FlowRepair::begin_pass() {
    for (const Change& change : grid_.changes_since(version_)) {
        grid_.tiles().for_each_used_part(change.area.grown(knights_ ? 2 : 1), 0,
                                         [this](Rect part) { unexamined_.push(part); });
    }
    // An edit near a goal can change its tiles anywhere round it.
    for (std::size_t part = 0; goal_.depends_on(grid_) && part < goal_.parts().size(); ++part) {
        const Rect bounds = goal_.bounds_of(grid_, part);
        if (grid_.has_changed(bounds, version_)) unexamined_.push(bounds);
    }
    version_ = grid_.version();
    directions_.rewind_queue(cheapest_step(grid_));
    phase_ = Phase::examining;
}

void FlowRepair::examine(WorkMeter& meter) {
    const Tiles& tiles = grid_.tiles();
    const auto got_dearer = [&](Point tile, Index index) {
        const std::optional<Point> next = directions_.next(tile);
        if (!next) return false;
        const std::optional<Distance> cost = directions_.has_hop(index)
                                                 ? tiles.hops.cost_between(tile, *next)
                                                 : tiles.step_between(tile, *next);
        return !cost || directions_.label(index) < directions_.label(tiles.index_of(*next)) + *cost;
    };
    const double price_of_asking = (static_cast<double>(goal_.parts().size() - 1) +
                                    (goal_.needs_sight() ? goal_.range() : 0)) /
                                   16;
    for (; meter.left() && !unexamined_.empty(); meter.spend(0.625)) {
        const Point tile = unexamined_.pop();
        const Index index = tiles.index_of(tile);
        const bool is_goal = goal_.contains(grid_, tile);
        meter.spend(price_of_asking);
        if (is_goal && !directions_.is_goal(index)) directions_.add_goal(index);
        if (!directions_.is_fresh(index)) continue;
        if (!is_goal && (directions_.is_goal(index) || got_dearer(tile, index))) {
            make_stale(index);
        } else if (directions_.improves_a_neighbour(index)) {
            directions_.enqueue(index);
        }
    }
    if (unexamined_.empty()) phase_ = Phase::marking;
}

void FlowRepair::mark(WorkMeter& meter) {
    for (; meter.left() && stale_done_ < stale_.size(); meter.spend(0.5)) {
        const Index index = stale_[stale_done_++];
        for (int d = 0; d < (knights_ ? 16 : 8); ++d) {
            const Index next = index + grid_.tiles().offsets[d];
            const unsigned fresh_and_pointing_here = FlowDirections::known | (d ^ 1);
            if ((directions_.state(next) & ~FlowDirections::queued) == fresh_and_pointing_here)
                make_stale(next);
        }
    }
    if (stale_done_ < stale_.size()) return;
    for (const auto& [index, exit] : directions_.hops()) {
        if (directions_.is_fresh(index) && directions_.has_hop(index) &&
            !directions_.is_fresh(grid_.tiles().index_of(exit)))
            make_stale(index);
        meter.spend(0.25);
    }
    if (stale_done_ < stale_.size()) return;
    stale_done_ = 0;
    phase_ = Phase::seeding;
}

void FlowRepair::seed(WorkMeter& meter) {
    const Tiles& tiles = grid_.tiles();
    for (; meter.left() && stale_done_ < stale_.size(); meter.spend(0.375)) {
        const Index index = stale_[stale_done_++];
        for (unsigned moves = tiles.all_moves(index); moves != 0; moves &= moves - 1) {
            const Index next = index + tiles.offsets[std::countr_zero(moves)];
            if (directions_.is_fresh(next)) directions_.enqueue(next);
        }
        if (!tiles.is_port(index)) continue;
        for (const Hop& hop : tiles.hops.at(tiles.point_of(index))) {
            if (const Index next = tiles.index_of(hop.to); directions_.is_fresh(next))
                directions_.enqueue(next);
        }
    }
    if (stale_done_ < stale_.size()) return;
    stale_done_ = 0;
    sweeps_.reset(tiles, has_flooded_);
    phase_ = Phase::flooding;
}

void FlowRepair::flood(WorkMeter& meter) {
    for (; meter.left(); meter.spend(1.25)) {
        const std::optional<Index> index = directions_.dequeue();
        if (!index) {
            has_flooded_ = true;
            phase_ = Phase::tidying;
            return;
        }
        directions_.expand(*index, [](Index /*improved*/) {});
        sweeps_.follow(*index, directions_, meter);
    }
}

void FlowRepair::tidy(WorkMeter& meter) {
    for (; meter.left() && !stale_.empty(); meter.spend(0.125)) {
        if (!directions_.is_fresh(stale_.back())) directions_.forget(stale_.back());
        stale_.pop_back();
    }
    if (stale_.empty()) phase_ = Phase::resting;
}

void FlowRepair::make_stale(Index index) {
    directions_.mark_stale(index);
    stale_.push_back(index);
}

}  // namespace wayfare::pathing::detail
