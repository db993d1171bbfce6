#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/trip.hpp"
#include "pathing/search/goals.hpp"

namespace wayfare::pathing::detail {

/// The tile on which a trip ends.
struct Target {
    Point tile;
    bool falls_short = false;  ///< Whether that is only as near as the agent can get.
};

/// Turns goals into tiles that an agent can reach. It reads the grid's regions, and does no search.
/// What it remembers only saves time, since a crowd asks the same.
class Targets {
public:
    explicit Targets(const Grid& grid) : grid_(grid) {}

    /// Where an agent at `from` should head for, if anywhere. Among several tiles it is `usual` if
    /// that is one of them, and otherwise the nearest.
    std::optional<Target> choose(const Goal& goal, bool nearest, Point from,
                                 std::optional<Point> usual = std::nullopt);
    /// The tiles on which a best route from outside the goal can end, until the next call.
    const Goals& ends(const Goal& goal, bool nearest, Point from);
    /// The first stop of a patrol, from the one that it is bound for, that is worth going to.
    std::optional<std::uint32_t> stop_in_reach(const Trip& patrol, Point from);

private:
    struct Rim {
        Version version;
        std::vector<Point> tiles;
    };
    struct Answer {
        Version version;
        Goal goal;
        bool nearest;
        Point from;
        Goals ends;
    };

    const std::vector<Point>& rim(const Goal& goal);

    const Grid& grid_;
    std::map<Goal, Rim> rims_;
    std::optional<Answer> last_;
};

}  // namespace wayfare::pathing::detail
