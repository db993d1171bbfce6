#pragma once

#include <cstdint>
#include <span>

#include "pathing/navigate/navigator.hpp"
#include "pathing/stage/queue_tolls.hpp"
#include "pathing/stage/traffic.hpp"

namespace wayfare::pathing::detail {

/// Lays tolls on the tiles that agents crowd, so that others go another way. For solid agents they
/// follow the queues, and for the others the traffic. Any of a list of grids may be null.
class Congestion {
public:
    explicit Congestion(Rect bounds) : traffic_(bounds) {}

    double share() const { return share_; }
    bool counts_queues() const { return share_ > 0 && solid_; }
    const Traffic& traffic() const { return traffic_; }
    void record_traffic() { always_records_ = true; }

    /// See Settings::congestion. Any tolls that no longer apply are taken off.
    void set(double share, bool solid, std::span<Grid* const> grids);
    /// Gives a grid that joins the others their tolls.
    void lay_on(Grid& grid) const;

    // Before and after the navigator's part of a frame that has these ticks.
    void begin_frame(std::int64_t first_tick, std::int64_t end_tick, std::span<Grid* const> grids);
    void end_frame(std::int64_t first_tick, std::int64_t end_tick, const Navigator& navigator,
                   std::span<const AgentHandle> agents, std::span<Grid* const> grids);

    /// Part of the lasting layout of a snapshot. Returns whether what it has loaded is sound.
    bool archive(Archive& io);

private:
    bool follows_traffic() const { return share_ > 0 && !solid_; }
    void lay_queue_tolls(const std::vector<Point>& tiles, std::span<Grid* const> grids) const;

    double share_ = 0;
    bool solid_ = false;
    bool always_records_ = false;
    Traffic traffic_;
    QueueTolls queues_;
};

}  // namespace wayfare::pathing::detail
