#pragma once

#include <optional>
#include <vector>

#include "pathing/navigate/move/mover.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// Moves agents exactly along their corridors, and through each other.
///
/// An agent is stepped only when its leg ends, and most then just begin the next. That touches
/// nothing but their own Walker, so all threads share it.
///
/// A driven agent begins legs too, so that it has a waypoint to be steered to. They end when
/// the game says that it has passed them.
class RouteMover final : public Mover {
public:
    RouteMover(const Agents& agents, Walkers& walkers, Workers& workers)
        : agents_(agents), walkers_(walkers), workers_(workers) {}

    void begin_frame(Time until, Work budget) override;
    Work end_frame() override { return 0; }
    void describe(AgentIndex index, AgentStatus& status) const override;
    WayBack way_back(AgentIndex index) const override;

    /// Where a position lies, for an agent that the game moves.
    enum class Tracking { off_corridor, on_leg, past_leg };
    Tracking track(AgentIndex index, Point position) const;
    /// Ends the leg of such an agent, and reports that.
    void pass_waypoint(AgentIndex index);

private:
    /// One thread's part of the agents.
    struct Batch {
        std::vector<AgentIndex> due;
        std::vector<MoveReport> reports;
        std::vector<Point> entered;
    };

    void go_on() override;
    void resume(const MoveReport& answered) override;

    void fetch_ahead(std::span<const AgentIndex> line) const;
    std::optional<MoveReport> walk(AgentIndex index, std::vector<Point>& entered);
    double wait_at_door(AgentIndex index) const;
    bool step_or_wait(AgentIndex index, std::vector<Point>& entered);

    const Agents& agents_;
    Walkers& walkers_;
    Workers& workers_;
    std::vector<Batch> batches_;
    Time until_ = 0;  // The end of the frame.
    bool has_walked_ = true;
};

}  // namespace wayfare::pathing::detail
