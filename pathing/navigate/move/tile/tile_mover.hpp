#pragma once

#include <queue>
#include <vector>

#include "pathing/navigate/move/route/route_mover.hpp"
#include "pathing/navigate/move/tile/untangling.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// Moves solid agents, in place of RouteMover. It lasts while the setting is on, and no grid is
/// reset.
///
/// Time goes from one moment at which strides end or agents wake to the next. Those agents are a
/// *round*. The planner only gives them ways: it need not know that they are pushed off them.
class TileMover {
public:
    /// It must then seat_all(), or be loaded.
    TileMover(Agents& agents, const Kinds& kinds, Planner& planner, RouteMover& walking)
        : agents_(agents), planner_(planner), walking_(walking), crowd_{agents, kinds} {}

    void seat_all();

    /// Seats anew the agents that something else has added, moved or removed.
    void reseat();
    /// Drops what it knows by a grid's address, which another may come to have.
    void forget_grids() {
        crowd_.occupancy.forget_grids();
        gatherings_.clear();
    }
    /// Has an agent that has arrived stay where it is, as one of the crowd round its goal.
    void gather(AgentIndex index) { crowd_[index].has_gathered = true; }
    void notice_edits(const Kind& kind, std::span<const Change> changes) {
        bearings_.notice_edits(kind, changes);
    }
    std::optional<Point> nearest_free(const Grid& grid, Point tile) {
        return crowd_.occupancy.nearest_free(grid, tile);
    }

    bool is_free(Rect body) const { return crowd_.occupancy.is_free(body); }

    /// Walks every agent from now until `until`. It spends about `budget` on searches, and returns
    /// that work.
    Work walk(Time until, Work budget);

    /// Adds what it knows to what the planner does.
    void report(AgentIndex index, AgentStatus& status) const;
    void report(AgentCounts& counts) const;
    std::pair<std::vector<Point>, int> way_back(AgentIndex index) const {
        return crowd_.occupancy.is_seated(index) ? bearings_.way_back(index)
                                                 : std::pair<std::vector<Point>, int>{};
    }

    /// What has happened since these were last cleared.
    std::vector<Point>& entered() { return striding_.entered; }
    std::vector<Holdup>& holdups() { return striding_.holdups; }

    /// Between two frames. The gatherings are worked out anew in each.
    void archive(auto& io) {
        io(crowd_.occupancy, crowd_.all, crowd_.now, bearings_, striding_, giving_way_, untangling_,
           homeless_, unsettled_);
    }

private:
    using Waking = std::pair<Time, AgentIndex>;

    static constexpr std::size_t batch = 12;  // Of agents whose memory is asked for together.

    void seat(AgentIndex index);
    void list_due(Time until);
    void warm_up(std::span<const AgentIndex> soon) const;
    void for_each_in_round(void (TileMover::*act)(AgentIndex));
    void take_round(Time until);
    void end_stride(AgentIndex index);
    void rank(AgentIndex index);
    void decide(AgentIndex index);
    void settle(AgentIndex index);
    void count_unsettled();

    Agents& agents_;
    Planner& planner_;
    RouteMover& walking_;
    TileCrowd crowd_;
    Bearings bearings_{crowd_};
    Striding striding_{crowd_, bearings_};
    Gatherings gatherings_{crowd_};
    GivingWay giving_way_{crowd_, bearings_, striding_, gatherings_};
    Untangling untangling_{crowd_, bearings_, striding_, giving_way_};

    std::vector<Waking> due_;  // At the start of the frame, the latest first.
    std::priority_queue<Waking, std::vector<Waking>, std::greater<>> due_again_;
    std::vector<AgentIndex> round_;
    std::vector<AgentHandle> homeless_;   // Those for whom there was no room.
    std::vector<AgentHandle> unsettled_;  // Those that are astray or jammed, and perhaps others.
};

}  // namespace wayfare::pathing::detail
