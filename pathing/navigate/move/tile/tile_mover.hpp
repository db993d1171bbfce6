#pragma once

#include <queue>
#include <span>
#include <vector>

#include "pathing/navigate/move/solid_mover.hpp"
#include "pathing/navigate/move/tile/turns.hpp"
#include "pathing/navigate/move/tile/untangling.hpp"

namespace wayfare::pathing::detail {

/// Moves solid agents from tile to tile.
///
/// Time goes from one moment at which strides end or agents wake to the next. Those agents are a
/// *round*. The planner only gives them corridors: it need not know that they are pushed off them.
class TileMover final : public SolidMover {
public:
    TileMover(const Agents& agents, Walkers& walkers)
        : agents_(agents), walkers_(walkers), crowd_{agents, walkers} {}

    void begin_frame(Time until, Work budget) override;
    Work end_frame() override;
    void describe(AgentIndex index, AgentStatus& status) const override;
    WayBack way_back(AgentIndex index) const override {
        return crowd_.occupancy.is_seated(index) ? bearings_.way_back(index) : WayBack{};
    }

    void seat_all() override;
    void reseat() override;
    void notice_pace(AgentIndex index) override;
    void forget_grids() override {
        crowd_.occupancy.forget_grids();
        gatherings_.clear();
    }
    void gather(AgentIndex index) override { crowd_[index].has_gathered = true; }
    void notice_edits(const Grid& grid, Version since) override {
        bearings_.notice_edits(grid, since);
    }
    std::optional<Point> nearest_free(std::uint16_t kind, Point tile) override {
        return crowd_.occupancy.nearest_free(*walkers_.grids[kind], tile);
    }
    bool is_free(std::uint16_t kind, Point tile) const override {
        return crowd_.occupancy.is_free(walkers_.grids[kind]->body_at(tile));
    }
    std::vector<AgentIndex> agents_in(Rect area) const override;
    void list_way(AgentIndex index, std::size_t most_steps, std::vector<Point>& way) const override;
    /// The gatherings are worked out anew in each frame.
    void archive(Archive& io, std::span<const Agents::KindView> kinds) override;

    // In place of seat_all() and reseat(), a SteeringMover seats its own agents here as *guests*. A
    // guest may be pushed, but takes no step of its own unless it is taken over.
    void clear_seats();
    void make_room();
    const Occupancy& occupancy() const { return crowd_.occupancy; }
    void seat_guest(AgentIndex index, Point tile, bool has_gathered);
    void unseat_guest(AgentIndex index);
    /// Call it for one that is not seated, when its slot may go to another agent.
    void forget_guest(AgentIndex index);
    /// Unless it starts afresh, it counts as having got nowhere since its last steps.
    void take_over(AgentIndex index, bool is_afresh);
    /// The same for a guest that has just been pushed.
    void take_on_pushed(AgentIndex index, bool is_afresh);
    /// Unseats one that has been taken over or pushed.
    void hand_back(AgentIndex index);
    /// Puts off the end of its step, or its next decision.
    void delay(AgentIndex index, Time until);
    bool is_jammed(AgentIndex index) const { return crowd_[index].is_jammed; }
    /// Whether it stands in line, or in a jam.
    bool bides_its_time(AgentIndex index) const {
        return crowd_[index].place_in_line > 0 || is_jammed(index);
    }
    bool is_scripted(AgentIndex index) const { return crowd_[index].is_scripted; }
    /// Whether it has nowhere to go, or nobody has hindered it since then.
    bool walks_freely(AgentIndex index, Time since) const;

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
