#pragma once

#include <vector>

#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

/// Moves agents along their ways.
///
/// An agent is stepped only when its leg ends, and most then just begin the next. That touches
/// nothing but their own Walker, so all threads share it. The few that arrive, meet a wall or a
/// door, or pass a checkpoint are then seen to one by one, in order.
class RouteMover {
public:
    RouteMover(Agents& agents, const Kinds& kinds, const NavigatorSettings& settings,
               Planner& planner, Workers& workers)
        : agents_(agents),
          kinds_(kinds),
          settings_(settings),
          planner_(planner),
          workers_(workers) {}

    /// Walks every agent from now until `until`. Smooths the ways of crowds for about `budget`,
    /// and returns the work spent on that.
    Work walk(Time until, Work budget);

    /// Takes in where the game says that an agent is, on open ground.
    void report(AgentIndex index, Point position);

    // For TileMover, which leaves to this the agents that the game moves.
    void see_to(AgentIndex index);
    void take_checkpoint(AgentIndex index);

    /// The tiles of the steps that were begun since this was last cleared.
    std::vector<Point> entered;

    void archive(auto& io) { io(entered, smoothing_budget_, until_); }

private:
    /// One thread's part of the agents.
    struct Batch {
        std::vector<AgentIndex> due;
        std::vector<AgentIndex> to_see_to;
        std::vector<Point> entered;
    };

    void fetch_ahead(std::span<const AgentIndex> line) const;
    bool walk_alone(AgentIndex index, Time until, std::vector<Point>& tiles);

    std::optional<Time> go_on(AgentIndex index);
    std::optional<Time> step_or_wait(AgentIndex index);
    void take_piece(AgentIndex index);
    bool keep_up(AgentIndex index, Point position);
    const Grid& grid_of(const Walker& walker) const { return kinds_[walker.kind]->grid; }

    Agents& agents_;
    const Kinds& kinds_;
    const NavigatorSettings& settings_;
    Planner& planner_;
    Workers& workers_;
    std::vector<Batch> batches_;
    Work smoothing_budget_ = 0;
    Time until_ = 0;  // The end of the frame.
};

}  // namespace wayfare::pathing::detail
