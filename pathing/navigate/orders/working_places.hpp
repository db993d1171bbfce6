#pragma once

#include <set>
#include <span>
#include <vector>

#include "pathing/navigate/orders/duty.hpp"

namespace wayfare::pathing::detail {

/// Gives each of the agents that have the same goal a tile of its own: builders round a house, or
/// archers at the edge of their range.
///
/// They all plan for the goal as a whole. On coming near, each takes the free tile that is cheapest
/// for it to reach, as its Trip::place. Tiles on the goal's rim go first. With none left, an agent
/// ends its trip as it would have anyway.
class WorkingPlaces {
public:
    explicit WorkingPlaces(Orders& all) : all_(all) {}

    /// Takes in an agent that has a new trip, if that Trip::spreads.
    void enrol(AgentIndex index);
    void carry_on();

    void archive(Archive& io);

private:
    using Tiles = std::set<Point>;

    void see_to(std::span<const AgentIndex> crew, const std::set<AgentIndex>& just_arrived);
    bool is_near_goal(AgentIndex index) const;
    bool take(AgentIndex index, Point tile, Tiles& taken) const;
    bool find_place(AgentIndex index, Tiles& taken);

    Orders& all_;
    std::vector<AgentHandle> listed_;  // It may list others too.
    Time next_look_ = 0;
};

}  // namespace wayfare::pathing::detail
