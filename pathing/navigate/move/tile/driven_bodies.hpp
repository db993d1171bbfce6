#pragma once

#include <map>
#include <vector>

#include "pathing/navigate/move/tile/tile_crowd.hpp"

namespace wayfare::pathing::detail {

/// Keeps solid agents away from those that the game drives, which may be anywhere between tiles.
///
/// For the length of a frame, each is lent the free tiles under it and on its *course*: where it
/// will soon be if it goes on as in the last frame. Agents that are already there are told to
/// leave.
class DrivenBodies {
public:
    explicit DrivenBodies(TileCrowd& crowd) : crowd_(crowd) {}

    /// Takes in an agent that is driven. It is forgotten when that ends.
    void add(AgentIndex index);
    /// Returns the agents that are on a course.
    std::vector<AgentIndex> begin_frame();
    void end_frame();

    /// The driven agent on whose course an agent is, or nobody.
    AgentIndex bearing_down_on(AgentIndex index) const;
    /// How much a body of this grid's on `tile` is in a driven agent's way, in fixed point.
    int intrusion(AgentIndex driven, const Grid& grid, Point tile) const;
    bool is_moving(AgentIndex index) const {
        return all_.contains(index) && all_.at(index).course != Point{};
    }

    void archive(Archive& io, Time now);

private:
    struct Body {
        Point position;  // In fixed point, at the start of the last frame.
        Point course{};
    };

    void claim(AgentIndex index, const Body& body);

    TileCrowd& crowd_;
    std::map<AgentIndex, Body> all_;
    Time seen_at_ = 0;

    // Of the frame.
    std::vector<Point> lent_;
    std::map<AgentIndex, AgentIndex> in_the_way_;  // And whose way that is.
};

}  // namespace wayfare::pathing::detail
