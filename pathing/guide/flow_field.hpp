#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "pathing/grid/grid.hpp"
#include "pathing/search/goal.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

namespace detail {
class FlowDirections;
}

/// The best direction towards one goal from every tile, which any number of agents can follow. It
/// is one search that grows outwards from the goal, and it repairs itself after edits. It ignores
/// turn costs and doors' timetables. It must not outlive its grid.
class FlowField {
public:
    /// A field to one tile, which has done no work yet.
    FlowField(const Grid& grid, Point goal) : FlowField(grid, Goal(goal)) {}
    /// A field to whichever tile of a goal is cheapest to reach. Throws std::invalid_argument if
    /// the goal has more than one tile and refusal() rejects it.
    FlowField(const Grid& grid, const Goal& goal);
    /// Deleted, because a temporary grid would be destroyed while still in use.
    FlowField(const Grid&& grid, Point goal) = delete;
    /// Deleted, because a temporary grid would be destroyed while still in use.
    FlowField(const Grid&& grid, const Goal& goal) = delete;
    /// Moves from another field, which may then only be assigned to or destroyed.
    FlowField(FlowField&& other) noexcept;
    /// Moves from another field, which may then only be assigned to or destroyed.
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    /// Where it leads: the tile, or the Goal::anchor().
    Point goal() const;

    /// Grows and repairs until ready() or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether the field covers every tile that can reach the goal, and is up to date with the
    /// grid.
    bool ready() const;

    /// The tile to go to from `tile`, by a step or a link. Returns nothing at the goal, or where
    /// the field has no route yet. The step is always legal on the grid as it is now, and following
    /// the steps never leads in a circle. Once the field is ready(), the step is part of a best
    /// route.
    std::optional<Point> next(Point tile) const;

    /// The cost from `tile` to the goal, or nothing if the field has no route from there. It is
    /// exact once the field is ready(). Until then it may be the cost from before an edit.
    std::optional<double> cost_from(Point tile) const;

    /// The memory that a field on this grid takes, in bytes.
    static std::size_t memory_on(const Grid& grid);

    /// @cond
    // For the library's own walkers. Null if the grid has been reset since.
    const detail::FlowDirections* directions() const;
    void archive(detail::Archive& io);
    /// @endcond

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
