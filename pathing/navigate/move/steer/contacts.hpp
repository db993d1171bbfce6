#pragma once

#include <span>
#include <vector>

#include "pathing/navigate/move/steer/avoidance.hpp"

namespace wayfare::pathing::detail {

/// Gives bodies their velocities for one step. Each accelerates towards the velocity that was
/// chosen for it, and is then held back by whatever it is about to touch. No position is ever
/// corrected, so nothing jitters.
class Contacts {
public:
    explicit Contacts(SteeringCrowd& crowd) : crowd_(crowd) {}

    /// The pairs that may touch. It may list agents that have gone since.
    std::vector<Avoidance::Pair> close;

    void settle_velocities(std::span<const AgentIndex> awake, double seconds);

private:
    struct Contact {
        Body* one;
        Body* other;  // Null for a wall.
        Vec away;
        double
            least;  // The speed at which they should part, which is negative unless they overlap.
        double harmful;  // Below this they would overlap within the step.
        double share;
        double other_share;

        void push(double speed) const {
            one->velocity += away * (speed * share);
            if (other_share > 0) other->velocity -= away * (speed * other_share);
        }
        double parting() const {
            return dot(away, other != nullptr ? one->velocity - other->velocity : one->velocity);
        }
    };

    void list_contacts(std::span<const AgentIndex> awake, double seconds);
    void stop_short();

    SteeringCrowd& crowd_;
    std::vector<Contact> contacts_;
};

}  // namespace wayfare::pathing::detail
