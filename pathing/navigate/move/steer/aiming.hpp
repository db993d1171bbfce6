#pragma once

#include <optional>

#include "pathing/navigate/agents/move_report.hpp"
#include "pathing/navigate/move/steer/rerouting.hpp"
#include "pathing/navigate/move/steer/way_ahead.hpp"

namespace wayfare::pathing::detail {

/// Chooses where steering agents make for, and keeps their corridors' cursors with them.
///
/// The aim is the farthest point, on the line through the centres of the tiles ahead, that a
/// straight line reaches at no more cost than the tiles do. So it slides round corners, and keeps
/// to roads. An agent that has been pushed out of sight of its way searches for a detour back to
/// it.
class Aiming {
public:
    Aiming(SteeringCrowd& crowd, Rerouting& rerouting) : crowd_(crowd), rerouting_(rerouting) {}

    /// What an agent has come to.
    struct Finding {
        std::optional<MoveReport::Type> report{};
        /// The far end of a link, or of a squeeze between two corners, that it should now cross.
        std::optional<Point> crossing{};
    };
    Finding aim(AgentIndex index);
    /// Aims at the tile of a step that the TileMover has chosen.
    void aim_at_step(AgentIndex index, Point from, Point to);

private:
    using End = WayAhead::End;
    static constexpr int most_look = 64;

    // In aiming.cpp.
    SightLines sight_of(AgentIndex index, std::span<const Point> way) const;
    void catch_up(AgentIndex index, bool is_new_way);
    void follow_detour(AgentIndex index);
    void follow_route(AgentIndex index);
    void note_progress(AgentIndex index, bool is_new_way);
    std::optional<double> look_ahead(AgentIndex index, Finding& finding);
    bool is_on_another_link(AgentIndex index) const;
    void set_aim(AgentIndex index, std::optional<double> reach);
    void put_off_next_aim(AgentIndex index);
    void look_at_end(AgentIndex index, Finding& finding);
    std::optional<Point> step_if_caught(AgentIndex index) const;
    void stand(AgentIndex index);

    // In waiting.cpp.
    double wait_for_door(AgentIndex index) const;
    void stop_at_door(AgentIndex index, Finding& finding);
    void ask_for_passage(AgentIndex index);
    void join_queue(AgentIndex index);
    void hold_passage(AgentIndex index, std::span<const Point> step);

    SteeringCrowd& crowd_;
    Rerouting& rerouting_;

    // Of the agent at hand.
    WayAhead way_;
    bool had_leave_ = false;  // Whether it could enter the door ahead when it last aimed.
};

}  // namespace wayfare::pathing::detail
