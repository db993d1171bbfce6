#pragma once

#include <optional>
#include <vector>

#include "pathing/navigate/orders/duty.hpp"
#include "pathing/navigate/orders/group_route.hpp"

namespace wayfare::pathing::detail {

/// Agents on their way together. One of them, the scout, asks the planner for a route. All are then
/// led along it, a few tiles at a time, each at its own offset: see GroupRoute. They keep together
/// by going no faster than the hindmost.
struct Group {
    enum class Mode : std::uint8_t {
        waits,   ///< For the route.
        led,     ///< Beside the route.
        alone,   ///< To its place by the planner, as it found no way beside the route.
        placed,  ///< On the last stretch, or there.
    };

    struct Member {
        static constexpr int most_exchanges = 4;

        AgentHandle agent;
        Point offset;
        std::optional<Point> place{};  ///< Where it is to stand, if the goal is one tile.
        Mode mode = Mode::waits;
        GroupRoute::Progress led_to{};
        double best = 0;   ///< The farthest that it has been along the route, in its tiles.
        Time best_at = 0;  ///< When that was; or for one that is alone, when it last tried to join.
        int exchanges = 0;  ///< Of its place, on the last stretch.
    };

    std::uint32_t number = 0;
    std::vector<Member> members{};
    int reach = 0;  ///< The longest offset.

    std::vector<Point> route{};  ///< Empty while there is none that can be walked.
    Arrival arrival{};           ///< What its end is to the goal.
    std::uint16_t kind = 0;      ///< The one that it was planned for.
    Version checked_on = 0;
    bool may_gain = false;  ///< Whether an edit may have opened a better route.
    Time planned_at = 0;

    std::optional<AgentHandle> scout{};  ///< While it waits for a route.
    Time scouts_since = 0;
    /// How often in a row a wall has turned it back without its getting nearer.
    int setbacks = 0;
    Distance least_cost = std::numeric_limits<Distance>::max();
    bool is_broken_up = false;  ///< Whether each goes on by itself.

    Time next_look = 0;
};

}  // namespace wayfare::pathing::detail
