#pragma once

#include <span>
#include <utility>
#include <vector>

#include "pathing/navigate/agents/move_report.hpp"

namespace wayfare::pathing::detail {

/// Moves the agents of one MoverType along their corridors. It sees corridors, bodies and grids,
/// and nothing of how a route was found. It changes only the Walkers, and never calls the planner.
///
///     mover.begin_frame(until, budget);
///     for (auto reports = mover.move(); !reports.empty(); reports = mover.move())
///         for (const MoveReport& report : reports) planner.take_in(report);
///     mover.end_frame();
///
/// So an agent that is reported goes on in the same frame, and its trip takes the same time at any
/// frame rate.
class Mover {
public:
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;
    virtual ~Mover() = default;

    /// Readies it to move its agents from now until `until`, with about `budget` for any searches.
    virtual void begin_frame(Time until, Work budget) = 0;
    /// Goes on with the agents that it last reported, and then with the others, until it has more
    /// to report. It has nothing once the frame is done, and moves nobody outside a frame.
    std::span<const MoveReport> move() {
        for (const MoveReport& answered : handed_out_) resume(answered);
        if (reports_.empty()) go_on();
        handed_out_.swap(reports_);
        reports_.clear();
        return handed_out_;
    }
    /// Returns the work spent.
    virtual Work end_frame() = 0;

    /// Adds what only it knows of one of its agents.
    virtual void describe(AgentIndex index, AgentStatus& status) const = 0;

    /// How an agent will get back to its route.
    struct WayBack {
        std::vector<Point> tiles;  ///< From its own. Empty if it knows no way.
        int waypoint = 0;          ///< The one that they end at.
    };
    virtual WayBack way_back(AgentIndex index) const = 0;

protected:
    Mover() = default;

    void report(const MoveReport& report) { reports_.push_back(report); }
    bool has_reports() const { return !reports_.empty(); }

private:
    /// Goes on with an agent whose report the planner has taken in.
    virtual void resume(const MoveReport& answered) = 0;
    /// Moves agents until it has reports, or the frame is done.
    virtual void go_on() = 0;

    std::vector<MoveReport> reports_;
    std::vector<MoveReport> handed_out_;
};

}  // namespace wayfare::pathing::detail
