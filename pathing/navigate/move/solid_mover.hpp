#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/mover.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// A Mover whose agents take up room. So do those of other movers, though it never pushes them. It
/// lasts while its setting is on, and no grid is reset. Once made, it must seat_all(), or be
/// loaded.
class SolidMover : public Mover {
public:
    // Each of these two may leave reports.
    virtual void seat_all() = 0;
    /// Seats anew the agents that something else has added, moved or removed.
    virtual void reseat() = 0;

    /// Takes in that an agent has a new speed, or has been paused or let go on.
    virtual void notice_pace(AgentIndex index) = 0;

    /// Drops what it knows by a grid's address, which another may come to have.
    virtual void forget_grids() = 0;
    /// Has an agent that has arrived stay where it is, as one of the crowd round its goal.
    virtual void gather(AgentIndex index) = 0;
    virtual void notice_edits(const Grid& grid, Version since) = 0;
    /// The nearest tile to `tile` where an agent of a kind can stand at once, if any.
    virtual std::optional<Point> nearest_free(std::uint16_t kind, Point tile) = 0;
    virtual bool is_free(std::uint16_t kind, Point tile) const = 0;

    /// At least the agents whose bodies reach into an area, some of them twice.
    virtual std::vector<AgentIndex> agents_in(Rect area) const = 0;
    /// Lists the tile that an agent is on, and about so many that it means to go to next. If it has
    /// been pushed off its way, the second need not adjoin the first.
    virtual void list_way(AgentIndex index, std::size_t most_steps,
                          std::vector<Point>& way) const = 0;
    /// Where one that is off its leg is making for.
    virtual std::optional<Location> aim_of(AgentIndex /*index*/) const { return std::nullopt; }

    /// Between two frames. `kinds` are by slot.
    virtual void archive(Archive& io, std::span<const Agents::KindView> kinds) = 0;
};

/// Whether `other`, which rests on the tiles of `ground`, is where an agent is bound for. The agent
/// may then gather beside it.
bool is_on_goal_of(const Agents& agents, AgentIndex index, AgentIndex other, Rect ground);

/// One of the type that the Walkers name.
std::unique_ptr<SolidMover> make_solid_mover(const Agents& agents, Walkers& walkers,
                                             Workers& workers);

}  // namespace wayfare::pathing::detail
