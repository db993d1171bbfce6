#pragma once

#include <map>
#include <span>
#include <vector>

#include "pathing/navigate/move/solid_mover.hpp"
#include "pathing/navigate/move/steer/aiming.hpp"
#include "pathing/navigate/move/steer/contacts.hpp"
#include "pathing/navigate/move/steer/placing.hpp"
#include "pathing/navigate/move/steer/streams.hpp"
#include "pathing/navigate/move/steer/tile_steps.hpp"

namespace wayfare::pathing::detail {

/// Moves solid agents as discs that steer freely.
///
/// A frame is cut into steps, and each step is a flat list of passes: see go_on(). Velocities are
/// chosen only every few steps. To the planner, an agent stands on the centre of the tile under it.
class SteeringMover final : public SolidMover {
public:
    SteeringMover(const Agents& agents, Walkers& walkers, Workers& workers)
        : agents_(agents), walkers_(walkers), crowd_{agents, walkers, workers} {}

    void begin_frame(Time until, Work budget) override;
    Work end_frame() override;
    void describe(AgentIndex index, AgentStatus& status) const override;
    WayBack way_back(AgentIndex index) const override;

    void seat_all() override;
    void reseat() override;
    void notice_pace(AgentIndex index) override;
    void forget_grids() override;
    void gather(AgentIndex index) override { crowd_.courses[index].has_gathered = true; }
    void notice_edits(const Grid& grid, Version since) override;
    std::optional<Point> nearest_free(std::uint16_t kind, Point tile) override {
        return placing_.nearest_free(kind, tile);
    }
    bool is_free(std::uint16_t kind, Point tile) const override {
        return placing_.is_free(kind, vec_of(tile));
    }
    void archive(Archive& io, std::span<const Agents::KindView> kinds) override;
    std::vector<AgentIndex> agents_in(Rect area) const override;
    void list_way(AgentIndex index, std::size_t most_steps, std::vector<Point>& way) const override;
    std::optional<Location> aim_of(AgentIndex index) const override;

private:
    enum class Phase : std::uint8_t { idle, aiming, lending, stepping, moving };

    void go_on() override;
    void resume(const MoveReport& answered) override;

    // In steering_seats.cpp.
    void make_room();
    void seat(AgentIndex index);
    void seat_fixed(AgentIndex index, Vec position);
    void put_down(AgentIndex index, Vec position);

    // In steering_crossings.cpp.
    void begin_crossing(AgentIndex index, Point from, Point to);
    void go_on_crossing(AgentIndex index);
    void land_in_a_crowd(AgentIndex index);
    void land(AgentIndex index, Vec position);

    // In steering_mover.cpp.
    bool begin_step();
    void list_awake();
    void take_aim(AgentIndex index);
    void begin_tile_steps();
    void end_tile_steps();
    void choose_velocities();
    void move_body(AgentIndex index);

    // In steering_reports.cpp.
    void report_progress(AgentIndex index, bool has_new_tile);
    void watch_headway(AgentIndex index, double beats);
    std::optional<double> tiles_to_go(AgentIndex index) const;
    void count_loss(AgentIndex index, double seconds);
    bool rests_at_goal_of(AgentIndex index, AgentIndex other) const;
    void report_gatherings();

    const Agents& agents_;
    Walkers& walkers_;
    SteeringCrowd crowd_;
    BodyIndex index_;
    Placing placing_{crowd_, index_};
    Rerouting rerouting_{crowd_};
    Aiming aiming_{crowd_, rerouting_};
    Streams streams_{crowd_};
    Avoidance avoidance_{crowd_, index_};
    Contacts contacts_{crowd_};
    TileSteps tile_steps_{crowd_, index_};
    std::vector<AgentHandle> homeless_;  // Those for whom there was no room.
    Time choose_again_at_ = 0;
    Time swerve_again_at_ = 0;

    // Of the frame.
    Phase phase_ = Phase::idle;
    Time until_ = 0;
    Work budget_ = 0;
    Work spent_ = 0;

    // Of the step.
    Time step_end_ = 0;
    double seconds_ = 0;
    double fastest_ = 0;
    double period_ = 0;  // Until the next choice, if velocities are chosen in this step; or 0.
    std::vector<AgentIndex> awake_;
    std::vector<AgentIndex> crossing_;
};

}  // namespace wayfare::pathing::detail
