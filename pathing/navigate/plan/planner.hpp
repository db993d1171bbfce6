#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>

#include "pathing/navigate/agents/move_report.hpp"
#include "pathing/navigate/plan/field_refiner.hpp"
#include "pathing/navigate/plan/kind.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/schedule/dispatcher.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

class PlanJob;
enum class PlanTask;

/// Gets agents their corridors: a shared field where there is one, and otherwise a route. It alone
/// changes their states.
///
/// Nothing that merely changes the question cancels a request: not an edit, a goal that shifts or
/// a new setting. The agent takes the answer when it comes, and then asks again. That is why no
/// stream of changes can keep it standing.
class Planner final : Requester {
public:
    Planner(Agents& agents, const Kinds& kinds, const NavigatorSettings& settings, Workers& workers,
            Extent map);

    /// Gives an agent a trip. The same trip again changes nothing.
    void send(AgentIndex index, Trip trip);
    /// Sets an agent off along a path that is known, from its own tile or the start of its corridor
    /// to the end of its trip. It looks for no better route, unless that is blocked.
    void lead(AgentIndex index, std::span<const Point> path);
    /// Moves the goals of followers and patrols on.
    void carry_on_standing_trips();

    /// Decides what an agent with an order does next: it arrives, is stranded, or gets a request.
    void plan(AgentIndex index, PlanRequest request);
    /// Like plan(), but one whose target is as before goes on as it was.
    void retarget(AgentIndex index);
    /// Drops its request, and plans with one like it.
    void ask_again(AgentIndex index);
    /// Like plan(), for a gain or a preference. A committed agent does without.
    void reconsider(AgentIndex index, PlanRequest request);
    /// Reconsiders if `changes` could give a way that beats its route by more than its tolerance.
    /// Those that only made tiles dearer count if `dearer_too`.
    void seek_gain(AgentIndex index, std::span<const Change> changes, bool dearer_too);
    /// Like plan(), before the others, and even for a committed agent.
    void insist(AgentIndex index);
    /// Plans for an agent whose corridor has a wall after waypoint `after`.
    void blocked(AgentIndex index, int after);
    /// Closes an agent's corridor, and drops any search that was to be joined to it.
    void close_corridor(AgentIndex index);
    /// Closes its corridor, and plans another.
    void start_over(AgentIndex index);
    /// Puts an agent on a leg that is off its corridor, and plans from there.
    void displace(AgentIndex index, const Leg& leg, PlanReason reason = PlanReason::displaced);

    /// Answers a mover. Its agent then has a corridor that leads on, or is not moving.
    void take_in(const MoveReport& report);

    /// Tells of the frame that is beginning.
    void next_frame(Time duration, Work budget);
    Spent search(Budget budget) { return dispatcher_.advance(budget); }
    /// Whether the guides that check routes should be left alone, as few routes are being checked.
    bool puts_off_checks(const Kind& kind) const;
    /// Sets off agents that would stand for long before their searches.
    Spent give_head_starts(Kind& kind, Budget budget);
    /// Sets off the agents that the fields have reached.
    Work admit_to_fields(Kind& kind, Work budget);
    /// Allows so much work for refining the ways of crowds while they move. Returns the work that
    /// it did outside search() and admit_to_fields(), since this was last called.
    Work allow_refining(Work allowance) {
        return refiner_.refill(allowance) + std::exchange(unbudgeted_work_, 0);
    }

    /// Has each kind use the guides of one whose grid is like its own, and no longer once they
    /// differ.
    void share_guides();
    /// Gives those that use a kind's guides their own.
    void stop_lending(const Kind& lender);

    /// Restarts a kind's searches, and lets go of its grid.
    void forget(Kind& kind);
    /// The same for a copy of its grid, which it also frees.
    void drop(std::unique_ptr<MapCopy>& copy);
    /// Has a kind's obstacle map take in the edits that the kind has not seen, with no reset.
    void edit_obstacle_map(Kind& kind);
    /// Has agents look ahead again, if the Obstacles have changed.
    void notice_obstacles();

    /// After the kinds and the agents.
    void archive(Archive& io);

private:
    Kind& kind_of(AgentIndex index) const { return *kinds_[agents_.walker(index).kind]; }
    Smoothing smoothing_for(AgentIndex index) const;

    // In planner.cpp.
    bool is_at_goal(AgentIndex index) const;
    bool choose_target(AgentIndex index);
    void ask(AgentIndex index, PlanRequest request);
    void submit(Ticket ticket);
    void beware_dead_end(AgentIndex index, Point end);
    void prepare_steady_map(AgentIndex index);
    void reach_milestone(AgentIndex index);
    void meet_end_of_corridor(AgentIndex index);
    void meet_shut_door(AgentIndex index);
    void note_progress(AgentIndex index);

    // In trips.cpp.
    void follow_leader(AgentIndex index);
    void go_to_next_stop(AgentIndex index);

    // In sharing.cpp.
    Goal field_goal(AgentIndex index) const;
    bool ask_for_field(AgentIndex index, PlanRequest request);
    void admit(AgentIndex index);
    void leave_field(AgentIndex index, std::vector<Point> path = {});
    bool wants_stretches(AgentIndex index) const;
    void refine_ahead(AgentIndex index);
    void look_at_doors(AgentIndex index);

    // In sharing_guides.cpp.
    void stop_borrowing(Kind& kind);
    void archive_loans(Archive& io);

    // In setting_off.cpp.
    struct HeadStart;
    Work frames_in_queue(Work work_for_each) const;
    bool is_overloaded(const Kind& kind) const;
    void follow_guides(Kind& kind);
    bool needs_head_start(AgentIndex index) const;
    void find_head_start(HeadStart& start, bool keeps_bound, WorkMeter& meter) const;

    // In going_round.cpp.
    void look_for_obstacles(AgentIndex index);
    std::vector<Point> ends_round_obstacles(AgentIndex index);

    // In searching.cpp.
    std::optional<Priority> priority_of(Ticket ticket) const override;
    std::unique_ptr<Job> job_for(Ticket ticket) override;
    Work deliver(Job& job) override;
    void take_route(AgentIndex index, const Leg& leg, Survey& survey,
                    const RouteEstimate& estimate);
    void follow_up(AgentIndex index, const PlanJob& job);
    std::vector<Point> ends_for(AgentIndex index);
    bool may_end_on(AgentIndex index, Point tile);
    bool has_many_blocked() const;
    PlanTask task_for(AgentIndex index) const;
    Distance lead_for(AgentIndex index) const;

    Agents& agents_;
    const Kinds& kinds_;
    const NavigatorSettings& settings_;
    Workers& workers_;
    Dispatcher dispatcher_;
    FieldRefiner refiner_;

    Time frame_ = 0;
    Work budget_ = 0;
    Work unbudgeted_work_ = 0;
    Work usual_search_work_ = 0;
    Work rough_lead_ = 0;  // How much more has lately gone on rough routes than on whole plans.
    std::array<Time, 3> latency_{};  // How long the last search took, by priority.
    Time steady_map_life_ = StallGuard::least_patience;
};

}  // namespace wayfare::pathing::detail
