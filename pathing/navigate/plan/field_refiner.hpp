#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/shared_fields.hpp"
#include "pathing/search/search.hpp"
#include "pathing/search/search_base.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// Adds to a flow field's way what the field knows nothing of: smoothing, turn costs and
/// timetables. It does so only for the stretch ahead of an agent.
///
/// Turns and waits only add to a route's cost. So the field's cost to go is a lower bound, and so
/// tight a one that a search which it guides stays close to the field's own way.
class FieldRefiner {
public:
    /// Gives it work to spend, and returns what it spent since the last call. With none left, it
    /// only hands out what it has made before.
    Work refill(Work allowance);
    bool has_work_left() const { return spent_ < allowance_; }

    /// The next stretch from `tile`, smoothed, or else with the cheapest turns. It ends just inside
    /// a block of the map, where the ways of a crowd have mostly merged, so few stretches serve
    /// them all. Null if there is no work left, or no way on.
    std::shared_ptr<const Route> stretch(SharedField& shared, const Grid& grid, Point tile,
                                         int heading, Smoothing smoothing);

    /// What a look along a field's way has shown of timed doors.
    struct DoorLook {
        Distance seen = 0;            ///< The cost of the stretch that needs no other look.
        std::vector<Point> detour{};  ///< The start of a way that beats waiting, if there is one.
        bool needs_search = false;  ///< Whether it must wait long, and a way round may lie far off.
    };
    /// Looks so many steps ahead of an agent that sets out from `tile`.
    DoorLook look_at_doors(const FlowField& field, const Grid& grid, Point tile,
                           const Departure& departure, int most_steps);

private:
    template <typename IsEnd>
    std::optional<std::vector<Point>> search(const FlowField& field, const Grid& grid, Point tile,
                                             const Departure& departure, IsEnd is_end);

    Workspace workspace_;
    Work allowance_ = 0;
    Work spent_ = 0;
};

}  // namespace wayfare::pathing::detail
