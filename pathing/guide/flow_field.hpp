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

/// The best way to one goal from everywhere: one reverse search that any number of agents follow.
/// It grows outwards from the goal, and repairs itself after edits. It takes no account of turn
/// costs or timetables. It must not outlive its grid.
class FlowField {
public:
    /// A field to one tile, which has done no work yet.
    FlowField(const Grid& grid, Point goal) : FlowField(grid, Goal(goal)) {}
    /// A field to whichever tile of a goal is cheapest to reach. Throws std::invalid_argument if
    /// the goal is more than one tile, and has a refusal().
    FlowField(const Grid& grid, const Goal& goal);
    /// A temporary grid would be gone before it was used.
    FlowField(const Grid&& grid, Point goal) = delete;
    /// A temporary grid would be gone before it was used.
    FlowField(const Grid&& grid, const Goal& goal) = delete;
    /// Takes over another field, which may then only be assigned to or destroyed.
    FlowField(FlowField&& other) noexcept;
    /// Takes over another field, which may then only be assigned to or destroyed.
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    /// Where it leads: the tile, or the Goal::anchor().
    Point goal() const;

    /// Grows and repairs until ready() or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether it covers all that can reach the goal, and matches the grid.
    bool ready() const;

    /// The tile to go to from `tile`, by a step or a link; nothing at the goal, or where the field
    /// knows no way yet. The step is always legal on the grid as it is now, and following steps
    /// never leads in a circle. Once ready(), it is a step of a best route.
    std::optional<Point> next(Point tile) const;

    /// The cost from `tile` to the goal, where the field knows a way. It is exact once ready(), and
    /// until then may be the cost before an edit.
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
