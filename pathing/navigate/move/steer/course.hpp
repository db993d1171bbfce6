#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/agents.hpp"
#include "pathing/navigate/move/passages.hpp"
#include "pathing/navigate/move/queue_time.hpp"
#include "pathing/navigate/move/steer/headway.hpp"
#include "pathing/navigate/move/steer/vec.hpp"

namespace wayfare::pathing::detail {

/// A step that no disc can walk, such as a link.
struct Traversal {
    Point from;
    Point to;
    bool slides = false;
    double cost_left = 0;
};

/// Where a steering agent is making for, and how it is getting on. Times are in seconds on the
/// navigator's clock.
struct Course {
    static constexpr double long_ago = -1e9;

    // Its aim.
    Vec aim;               ///< The farthest point on its way that it can walk straight to.
    Vec direction;         ///< A unit vector to the aim, or zero if it wishes to stand.
    double swerve = 0;     ///< How far it bears to the right of that, for each tile ahead.
    double cornering = 1;  ///< The share of its pace at which it can take the bend at the aim.
    bool stops_at_aim = false;
    bool waits = false;  ///< Whether it wishes to stand, wherever its aim is.
    bool at_door = false;
    bool may_enter_door = false;
    bool has_gathered = false;     ///< It rests near its goal, and one spot is as good as another.
    bool is_hindered = false;      ///< Whether others have slowed it.
    State state = State::arrived;  ///< The one that the aim was chosen in.
    std::uint32_t way_serial = 0;  ///< That of the corridor that it was chosen on.
    int look = 0;                  ///< How many tiles of its way it looks along.
    double aimed_at = 0;
    double aim_again_at = 0;
    double door_opens_at = long_ago;  ///< For it, if it has stood at one.
    Time shut_out_on = -1;  ///< Agent::ordered_at, when a door last proved too quick for it.

    // How it is getting on.
    Headway headway{};
    double least_to_go = 0;       ///< Less some constant.
    double progress_at = 0;       ///< When that last fell, plus the time that it has waited since.
    double queue_at = 0;          ///< The latest such time of those that it follows.
    double astray_at = long_ago;  ///< When it was last at rest and off its place.

    // What its neighbours have done.
    double stirred_at = 0;        ///< When one last might have pushed it.
    double passed_at = long_ago;  ///< When one that is under way last came at it.
    double pushes_until = 0;   ///< It has been held up, and no longer goes round those that rest.
    double leaves_until = 0;   ///< It has come through a passage that others wait for.
    double hurries_until = 0;  ///< It is at the head of a crowd at a passage.
    double creep = 1;          ///< The share of its pace that the line ahead of it allows.
    /// The claim that it waits to have granted, or that of one that it queues behind.
    std::optional<Passages::Claim> queue;
    std::optional<Passages::Claim> queue_met;  ///< That of a neighbour, since it last aimed.

    /// A way of its own, last tile first, that leads to its place or to a waypoint of its route.
    std::vector<Point> detour;
    int rejoins_at = 0;  ///< That waypoint.
    double review_again_at = 0;

    Traversal crossing{};  ///< While it crosses.

    // For TileSteps.
    double late_since = -1;       ///< Negative unless it lags behind its step.
    double lent_until = 0;        ///< At the least; or when its last loan ended.
    double stays_lent_until = 0;  ///< For a neighbour's sake.
    double lends_until = 0;       ///< Until then its neighbours are lent too, while it is hindered.
    int loans_in_vain = 0;        ///< Since it last got on by itself.

    QueueTime queue_time{};
    double slowed_at = 0;   ///< When it was last slow or hindered in that.
    double counted_at = 0;  ///< Up to when that and its headway have been counted.
};

}  // namespace wayfare::pathing::detail
