#pragma once

#include <deque>

#include "pathing/guide/area_queue.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/guide/flow/flow_sweeps.hpp"
#include "pathing/search/goal.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// Grows a flow field and brings it back to exact after edits, while its directions stay in use.
///
/// It works in passes. A pass examines the edits made before it began, marks as stale every tile
/// whose way got dearer or that has left the goal, and floods from the tiles around those and from
/// any that got cheaper. Edits that come meanwhile wait for the next pass, so painting cannot keep
/// one from ending.
///
/// A stale tile keeps its direction until the flood reaches it. Directions never form a circle,
/// because each leads to a tile with a lower label or from a stale tile to a fresh one, and once
/// the marking is complete no fresh tile points at a stale one.
class FlowRepair {
public:
    FlowRepair(const Grid& grid, Goal goal);

    const Goal& goal() const { return goal_; }

    void advance(WorkMeter& meter);
    bool ready() const { return phase_ == Phase::resting && version_ == grid_.version(); }
    const FlowDirections& directions() const { return directions_; }
    /// Whether a known tile's way is fit to set out on. The first flood's sweeps run ahead of it,
    /// and leave ways that may be far from the best.
    bool has_reached(Index index) const {
        return has_flooded_ || directions_.label(index) <= directions_.frontier();
    }

    void archive(Archive& io);

private:
    enum class Phase { resting, examining, marking, seeding, flooding, tidying };

    void begin_pass();
    void examine(WorkMeter& meter);
    void mark(WorkMeter& meter);
    void seed(WorkMeter& meter);
    void flood(WorkMeter& meter);
    void tidy(WorkMeter& meter);
    void make_stale(Index index);

    const Grid& grid_;
    Goal goal_;
    FlowDirections directions_;
    FlowSweeps sweeps_;
    bool has_flooded_ = false;
    Phase phase_ = Phase::examining;
    Version version_;
    bool knights_;
    AreaQueue unexamined_;
    std::deque<Index> stale_;
    std::size_t stale_done_ = 0;
};

}  // namespace wayfare::pathing::detail
