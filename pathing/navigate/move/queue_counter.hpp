#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/wait_chains.hpp"

namespace wayfare::pathing::detail {

/// Turns the Delays that solid movers note into queues and holdups. It only watches: nothing that
/// plans or moves an agent reads what it finds.
class QueueCounter {
public:
    explicit QueueCounter(Agents& agents) : agents_(agents), delays_(agents.walkers().delays) {}

    /// Counts the queues if that is due, and publishes the frame's holdups. `mover` may be null.
    void end_frame(const SolidMover* mover);
    /// Ends an agent's holdup, before it is removed.
    void forget(AgentIndex index);
    /// Ends every holdup, when the solid mover changes.
    void start_over();

    const QueueCount& latest() const { return latest_; }
    std::span<const Holdup> holdups() const { return holdups_; }

    /// After the agents. They have Delays only while they `are_solid`.
    void archive(Archive& io, Extent map, bool are_solid);

private:
    /// The holdup that an agent is in.
    struct Wait {
        Time lost = 0;
        Time unplaced = 0;  ///< The part of that which is in no queue's figures yet.
        std::optional<Bottleneck> blamed{};
        int nearest = 0;  ///< How near to that the agent has come, in tiles.
    };

    void count(const SolidMover& mover);
    void collect_loss(AgentIndex index);
    std::optional<Waiter> look_at(AgentIndex index, const SolidMover& mover);
    void blame(const Waiter& waiter, const std::optional<Bottleneck>& bottleneck,
               const SolidMover& mover);
    bool is_past_place(AgentIndex index, const SolidMover& mover) const;
    void end_wait(AgentIndex index, bool has_moved_on);
    Queue& queue_at(const Bottleneck& bottleneck);

    const Agents& agents_;
    std::vector<Delay>& delays_;
    std::vector<Wait> waits_;  // By agent.
    Time counted_at_ = 0;
    QueueCount next_;  // What has happened since.
    QueueCount latest_;
    std::vector<Holdup> ended_;  // Since the last frame.
    std::vector<Holdup> holdups_;
};

}  // namespace wayfare::pathing::detail
