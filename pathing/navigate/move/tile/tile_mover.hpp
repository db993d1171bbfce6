#pragma once

#include <queue>
#include <span>
#include <vector>

#include "pathing/navigate/move/mover.hpp"
#include "pathing/navigate/move/tile/turns.hpp"
#include "pathing/navigate/move/tile/untangling.hpp"

namespace wayfare::pathing::detail {

/// Moves solid agents from tile to tile. It lasts while that setting is on, and no grid is reset.
/// The agents of other movers take up room too, and are never pushed.
///
/// Time goes from one moment at which strides end or agents wake to the next. Those agents are a
/// *round*. The planner only gives them corridors: it need not know that they are pushed off them.
class TileMover final : public Mover {
public:
    /// It must then seat_all(), or be loaded.
    TileMover(const Agents& agents, Walkers& walkers)
        : agents_(agents), walkers_(walkers), crowd_{agents, walkers} {}

    void begin_frame(Time until, Work budget) override;
    Work end_frame() override;
    void describe(AgentIndex index, AgentStatus& status) const override;
    WayBack way_back(AgentIndex index) const override {
        return crowd_.occupancy.is_seated(index) ? bearings_.way_back(index) : WayBack{};
    }

    // Each of these two may leave reports.
    void seat_all();
    /// Seats anew the agents that something else has added, moved or removed.
    void reseat();
    /// Takes in that an agent has a new speed, or has been paused or let go on.
    void notice_pace(AgentIndex index);

    /// Drops what it knows by a grid's address, which another may come to have.
    void forget_grids() {
        crowd_.occupancy.forget_grids();
        gatherings_.clear();
    }
    /// Has an agent that has arrived stay where it is, as one of the crowd round its goal.
    void gather(AgentIndex index) { crowd_[index].has_gathered = true; }
    void notice_edits(const Grid& grid, Version since) { bearings_.notice_edits(grid, since); }
    std::optional<Point> nearest_free(const Grid& grid, Point tile) {
        return crowd_.occupancy.nearest_free(grid, tile);
    }
    bool is_free(Rect body) const { return crowd_.occupancy.is_free(body); }

    /// Between two frames. The gatherings are worked out anew in each. `kinds` are by slot.
    void archive(Archive& io, std::span<const Agents::KindView> kinds);

private:
    using Waking = std::pair<Time, AgentIndex>;
    enum class Phase { idle, between_rounds, deciding };

    static constexpr std::size_t batch = 12;  // Of agents whose memory is asked for together.

    void go_on() override;
    void resume(const MoveReport& answered) override;

    void seat(AgentIndex index);
    void list_due();
    void warm_up(std::span<const AgentIndex> soon) const;
    void for_each_in_round(void (TileMover::*act)(AgentIndex));
    void end_strides();
    void end_stride(AgentIndex index);
    void check_corridor(AgentIndex index);
    void rank(AgentIndex index);
    void take_decisions();
    void decide(AgentIndex index);
    void join_gathering(AgentIndex index);
    void report_hindrances();

    const Agents& agents_;
    Walkers& walkers_;
    TileCrowd crowd_;
    Bearings bearings_{crowd_};
    Turns turns_{crowd_, bearings_};
    Striding striding_{crowd_, bearings_};
    DrivenBodies driven_{crowd_};
    Gatherings gatherings_{crowd_, driven_};
    GivingWay giving_way_{crowd_, bearings_, striding_, gatherings_, driven_};
    Untangling untangling_{crowd_, bearings_, striding_, giving_way_};
    std::vector<AgentHandle> homeless_;  // Those for whom there was no room.

    // Of the frame.
    Phase phase_ = Phase::idle;
    Time until_ = 0;
    Work searching_ = 0;
    std::vector<Waking> due_;  // At its start, the latest first.
    std::priority_queue<Waking, std::vector<Waking>, std::greater<>> due_again_;
    std::vector<AgentIndex> round_;
    std::vector<std::pair<Rank, AgentIndex>> ranked_;
};

}  // namespace wayfare::pathing::detail
