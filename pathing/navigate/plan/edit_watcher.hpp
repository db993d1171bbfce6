#pragma once

#include <functional>
#include <utility>

#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// Decides, after edits and new settings, which agents plan again.
///
/// Only two things can leave a route worse than the best. Its own tiles can get dearer: the
/// RouteIndex finds those routes, and they re-plan once the rise passes their tolerance. Or other
/// tiles can get cheaper, and a slow round of all the agents asks whether each could gain. The
/// same round wakes the stranded.
class EditWatcher {
public:
    /// Whether an agent that is put on a tile will find room there, or on one that it leads to.
    using FindsRoom = std::function<bool(AgentIndex, Point)>;

    EditWatcher(Agents& agents, const Kinds& kinds, Planner& planner, FindsRoom finds_room)
        : agents_(agents), kinds_(kinds), planner_(planner), finds_room_(std::move(finds_room)) {}

    /// Takes in a kind's edits. Agents that they painted over, or whose very step they closed, are
    /// dealt with at once.
    void notice_edits(Kind& kind);
    /// Notes that every way was planned under other settings or rules.
    void notice_settings();
    /// Notes a change that can lead an agent to and fro.
    void notice_disturbance() { last_change_ = agents_.now(); }
    /// Frees committed agents, once all has been calm for long enough.
    void relax();
    /// Has walled-in agents look for a way out again, since others may have made room.
    void try_exits();

    /// Each works until `budget` is spent, and returns the work spent.
    Work check_routes(Kind& kind, Work budget);
    Work go_round(Work budget);

    void archive(auto& io) {
        io.within(last_change_, 0, agents_.now());
        io(next_, round_again_);
    }

private:
    void leave_lost_levels(Kind& kind);
    void check_ground(AgentIndex index, Kind& kind);
    void leave_wall(AgentIndex index, Kind& kind, std::shared_ptr<WallEscape> escape);
    /// Returns the work, in quarters.
    Work look_at(AgentIndex index);
    void start_round();

    Agents& agents_;
    const Kinds& kinds_;
    Planner& planner_;
    FindsRoom finds_room_;
    Time last_change_ = 0;
    std::optional<AgentIndex> next_;  // Nothing between rounds.
    bool round_again_ = false;
};

}  // namespace wayfare::pathing::detail
