#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// How each steering agent would go if nobody were in its way, and how much it insists.
class Wishes {
public:
    explicit Wishes(SteeringCrowd& crowd) : crowd_(crowd) {}

    /// The other calls are for the agents that this was last given.
    void update(std::span<const AgentIndex> awake);

    Vec wish_of(AgentIndex index) const;
    /// Of two that meet, each gives way in proportion to this.
    double lightness_of(AgentIndex index) const;
    double speed_limit_of(AgentIndex index) const { return rights_[index].speed_limit; }
    bool has_precedence(AgentIndex index) const { return rights_[index].precedence > 1; }

private:
    struct Rights {
        double speed_limit;
        double precedence;  // What its weight is multiplied by.
    };

    std::optional<double> lot_when_wedged(AgentIndex index) const;
    double precedence_of(AgentIndex index) const;
    std::optional<Point> entrance_ahead_of(AgentIndex index) const;
    void merge_at_entrances(std::span<const AgentIndex> awake);
    Vec wish_of_lent(AgentIndex index) const;

    SteeringCrowd& crowd_;
    std::vector<Rights> rights_;  // By agent.
};

}  // namespace wayfare::pathing::detail
