#pragma once

// Python has text for each enumeration. These are the names that the library itself has no use for.

#include "pathing/pathing.hpp"

namespace wayfare::pathing {

template <>
struct Names<Sight> {
    static constexpr auto all = std::to_array<std::string_view>({"usual", "clear", "blocked"});
};
template <>
struct Names<Priority> {
    static constexpr auto all = std::to_array<std::string_view>({"spare", "normal", "urgent"});
};
template <>
struct Names<Afterwards> {
    static constexpr auto all =
        std::to_array<std::string_view>({"stays", "leaves", "roams", "roams_towns"});
};
template <>
struct Names<OrderType> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"stop", "go", "follow", "patrol", "hold", "flee", "wander"});
};
template <>
struct Names<PlanReason> {
    static constexpr auto all =
        std::to_array<std::string_view>({"new_goal", "blocked", "dearer", "shortcut", "settings",
                                         "woken", "displaced", "asked", "timetable"});
};
template <>
struct Names<AgentEvent::Type> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"planned", "replanned", "set_off", "unblocked", "arrived", "stranded", "woken",
         "displaced", "jammed", "lost_leader", "breaking", "broke"});
};

}  // namespace wayfare::pathing
