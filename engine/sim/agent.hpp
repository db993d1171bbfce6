#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/sim/agent_view.hpp"
#include "engine/sim/leg.hpp"
#include "engine/world/random.hpp"
#include "pathing/guide/flow_field.hpp"
#include "pathing/schedule/scheduler.hpp"

namespace wayfare {

/// A plan that an agent is waiting for.
struct Need {
    pathing::Priority priority;
    PlanReason reason;
    bool replaces;             ///< Whether the new route is to be taken even if it is no cheaper.
    pathing::Ticket ticket{};  ///< Void until it is handed to the scheduler.
    int origin = 0;            ///< The waypoint of the old route that the search starts at.
    int misses = 0;            ///< How often the agent walked past that before the answer came.
    std::int64_t asked_at = 0;

    bool dispatched() const { return ticket.generation != 0; }
};

/// What an agent knows of its trip. Only planning and reviewing read it.
struct Journal {
    static constexpr std::size_t plans_kept = 4;

    Random random;
    std::optional<double> own_speed{};
    std::optional<Need> need{};
    std::uint32_t route_serial = 0;  ///< Changes with the route.
    Distance paid_on_arrival = 0;    ///< At most this, unless tiles get dearer.
    Distance tolerance = 0;          ///< How far the route may fall behind the best.
    Distance rise = 0;               ///< How much dearer edits have made the route.
    pathing::Version planned_on = 0;
    pathing::Version reviewed_to = 0;
    std::int64_t waiting_since = 0;
    std::optional<std::int64_t> blocked_since{};
    bool planned_for_goal = false;
    int replans = 0;
    pathing::SearchOptions planned_with{};
    std::vector<PlanRecord> plans{};
};

/// What every tick reads of an agent, kept small so that a hundred thousand pass quickly.
/// It follows its `route` or a shared `field`, never both.
struct Agent {
    Leg leg;
    Distance pace = 0;  ///< What it spends in a tick.
    Distance paid = 0;
    const pathing::FlowField* field = nullptr;
    std::unique_ptr<Route> route;
    int cursor = 0;  ///< The waypoint of `route` that the leg ends at.
    AgentId id = 0;
    ShortPoint goal;
    ShortPoint jostle;  ///< Its offset in the crowd, in fixed point.
    KindId kind = 0;
    AgentState state = AgentState::waiting;
    Roaming roam = Roaming::no;
    bool outdated = false;  ///< Whether its way was planned under other settings.
    std::unique_ptr<Journal> journal;
};

}  // namespace wayfare
