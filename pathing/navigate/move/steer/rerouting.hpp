#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// Finds steering agents short ways of their own, which lead back to their routes.
///
/// One that has been pushed out of sight of its route needs one. Any other takes one if it would
/// otherwise meet much traffic in a passage. For that, each agent *books* the steps through
/// passages that it will soon take, and a step costs more for each booking the other way. So a
/// level with several doors comes to use each in one direction.
class Rerouting {
public:
    explicit Rerouting(SteeringCrowd& crowd) : crowd_(crowd) {}

    /// Gives the searches so much work to spend. It returns what they spent since the last call.
    Work refill(Work allowance);
    bool has_work_left() const { return allowance_ > 0; }

    /// The next tiles of an agent's detour, and then of its corridor.
    std::vector<Point> tiles_ahead(AgentIndex index, int most) const;
    /// Gives it a detour to a waypoint `lead` ahead, or to its place. Returns whether it found one.
    bool find(AgentIndex index, int lead);
    /// Books its way, or its place. It first looks for a better way if this one is busy.
    void review(AgentIndex index);
    void cancel_bookings(AgentIndex index);

    /// After the crowd.
    void archive(Archive& io);

private:
    /// A tile, and a straight direction out of it or `parked`.
    using Booking = std::uint64_t;
    static constexpr int parked = 4;

    static Booking booking(Point tile, int direction) {
        return std::uint64_t{pack(tile)} << 3 | direction;
    }
    int count_of(Booking booking) const;
    /// In steps.
    double toll_for(const Tiles& tiles, Point from, Point to) const;

    SteeringCrowd& crowd_;
    std::vector<std::vector<Booking>> bookings_;  // By agent.
    std::unordered_map<Booking, int> counts_;
    Work given_ = 0;
    Work allowance_ = 0;
};

}  // namespace wayfare::pathing::detail
