#pragma once

#include <array>
#include <utility>

#include "pathing/navigate/plan/kind.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/schedule/dispatcher.hpp"

namespace wayfare::pathing::detail {

class PlanJob;

/// Gets agents their ways: a shared field where there is one, and otherwise a route.
///
/// Nothing that merely changes the question cancels a request: not an edit, a goal that shifts or
/// a new setting. The agent takes the answer when it comes, and then asks again. That is why no
/// stream of changes can keep it standing.
class Planner final : Requester {
public:
    Planner(Agents& agents, const Kinds& kinds, const NavigatorSettings& settings, Workers& workers,
            Extent map);

    /// Decides what an agent with an order does next: it arrives, is stranded, or gets a request.
    void plan(AgentIndex index, Need need);
    /// Like plan(), but one whose target is as before goes on as it was.
    void retarget(AgentIndex index);
    /// Drops its request, and plans with the same need.
    void ask_again(AgentIndex index);
    /// Like plan(), for a gain or a preference. A committed agent does without.
    void reconsider(AgentIndex index, Need need);
    /// Plans for an agent whose way has a wall after waypoint `after`.
    void blocked(AgentIndex index, int after);
    /// Takes an agent's way away, and with it any search that was to be joined to that way.
    void drop_way(AgentIndex index);
    /// Takes its way away, and plans another.
    void start_over(AgentIndex index);
    /// Notes how one that follows a field is getting on. Once committed, it keeps to the way that
    /// the field shows now.
    void note_progress_on_field(AgentIndex index);

    /// Tells of the frame that is beginning.
    void next_frame(Time duration, Work budget);
    Spent search(Budget budget) { return dispatcher_.advance(budget); }
    /// Sets off the agents that the fields have reached.
    Work admit_to_fields(Kind& kind, Work budget);
    /// The work that it did outside those two, since this was last called.
    Work take_unbudgeted_work() { return std::exchange(unbudgeted_work_, 0); }

    /// Restarts a kind's searches, and lets go of its grid.
    void forget(Kind& kind);
    void drop_steady_map(Kind& kind);
    void restart_refused() { dispatcher_.restart_refused(); }

    /// After the kinds and the agents.
    void archive(Archive& io);

private:
    std::optional<Priority> priority_of(Ticket ticket) const override;
    std::unique_ptr<Job> job_for(Ticket ticket) override;
    Work deliver(Job& job) override;

    Kind& kind_of(AgentIndex index) const { return *kinds_[agents_.walker(index).kind]; }
    bool choose_target(AgentIndex index);
    void ask(AgentIndex index, Need need);
    bool ask_for_field(AgentIndex index, Need need);
    std::shared_ptr<const SharedField> field_to_mend(AgentIndex index) const;
    void beware_dead_end(AgentIndex index, Point end);
    void leave_field(AgentIndex index);
    void admit(AgentIndex index);
    void take_route(AgentIndex index, PlanJob& job);
    SearchOptions options_for(AgentIndex index, const Guides& guides, bool minds_doors) const;
    void follow_up(AgentIndex index, const PlanJob& job);
    bool should_mend(AgentIndex index) const;
    bool should_start_ahead(AgentIndex index) const;
    Distance lead_for(AgentIndex index) const;
    void prepare_steady_map(AgentIndex index);

    Agents& agents_;
    const Kinds& kinds_;
    const NavigatorSettings& settings_;
    Dispatcher dispatcher_;

    std::size_t frames_ = 0;
    Time frame_ = 0;
    Work budget_ = 0;
    Work unbudgeted_work_ = 0;
    Work usual_search_work_ = 0;
    std::array<Time, 3> latency_{};  // How long the last search took, by priority.
    Time steady_map_life_ = StallGuard::least_patience;
};

}  // namespace wayfare::pathing::detail
