#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "pathing/navigate/move/steer/body_index.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {

/// Lends steering agents that have stalled to the TileMover, which is sure where steering is
/// smooth.
///
/// While anybody is lent, every body is matched with a tile, so that the tile solver can push it.
/// Whoever it pushes is lent too. The solver only moves an agent's tile, and the body steers after
/// that. A step whose body lags is held up, and an agent is handed back once it walks freely.
///
/// Discs pack tighter than one to a tile, and the solver cannot see a body that has none. So where
/// such a crush gets nowhere, its bodies are shifted outwards until each has a tile.
class TileSteps {
public:
    TileSteps(SteeringCrowd& crowd, const BodyIndex& index)
        : crowd_(crowd), index_(index), solver_(crowd.agents, crowd.walkers) {}

    TileMover& solver() { return solver_; }
    const TileMover& solver() const { return solver_; }
    /// Whether anybody is lent.
    bool is_busy() const { return !lent_.empty(); }
    std::span<const AgentIndex> lent() const { return lent_; }

    bool is_stalled(AgentIndex index) const;
    /// Lends those that have stalled. The index must be fresh.
    void lend_stalled(std::span<const AgentIndex> awake);
    /// Before the solver runs until then: holds up steps, and hands agents back. One that cannot
    /// reach its tile loses it only if bodies `will_match` first, or the solver would let another
    /// in.
    void keep_in_step(Time until, bool will_match);
    /// After it has run: lends those that it has pushed.
    void lend_pushed();
    /// Ends any loan, and frees the agent's tile.
    void release(AgentIndex index);

    void archive(Archive& io, std::span<const Agents::KindView> kinds);

private:
    /// A body's move on to a tile, as the last of a chain.
    struct Shift {
        AgentIndex taker = nobody;
        double cost = 1e300;
        bool is_done = false;
    };
    using Shifts = std::unordered_map<PackedPoint, Shift>;

    // In tile_steps.cpp.
    void lend_neighbours(AgentIndex index);
    void keep_lent(AgentIndex index, double lends_until);
    void take_over(AgentIndex index);
    void lend(AgentIndex index);
    bool walks_freely(AgentIndex index, Time now) const;
    bool may_hand_back(AgentIndex index, Time until) const;
    void hand_back(AgentIndex index);
    void drop(AgentIndex index);

    // In tile_matching.cpp.
    void match_tiles(std::span<const AgentIndex> stalled);
    void seat(AgentIndex index, Point tile);
    bool is_in_crush(AgentIndex index) const;
    void unseat_lighter(AgentIndex index);
    double misfit(AgentIndex index, Point tile) const;
    void seat_wide(AgentIndex index);
    std::optional<Point> find_shifts(AgentIndex index, bool is_crush, Shifts& shifts) const;
    void make_shifts(Point free, bool is_crush, const Shifts& shifts);

    SteeringCrowd& crowd_;
    const BodyIndex& index_;
    TileMover solver_;
    std::vector<AgentIndex> lent_;  // In order.
};

}  // namespace wayfare::pathing::detail
