#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "pathing/navigate/agents/shared_fields.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare::pathing::detail {

/// An agent's wish for a plan.
struct PlanRequest {
    /// The request that a reason leads to. One that has to stand meanwhile is never `spare`.
    PlanRequest(PlanReason why = PlanReason::new_goal) : reason(why) {
        struct Rule {
            Priority priority;
            bool replaces;
        };
        constexpr std::array<Rule, 9> rules{{
            {Priority::normal, true},  // new_goal
            {Priority::urgent, true},  // blocked
            {Priority::spare, false},  // dearer
            {Priority::spare, false},  // shortcut
            {Priority::spare, true},   // settings
            {Priority::normal, true},  // woken
            {Priority::urgent, true},  // displaced
            {Priority::urgent, true},  // asked
            {Priority::spare, true},   // timetable
        }};
        priority = rules[static_cast<std::size_t>(why)].priority;
        replaces = rules[static_cast<std::size_t>(why)].replaces;
    }

    PlanReason reason;
    Priority priority;
    bool replaces;  ///< Whether the new route is to be taken even if it is no cheaper.
    /// How often its answer was of no use, mostly because it had walked past the start.
    std::uint8_t misses = 0;
    static constexpr int most_misses = 30;

    /// The field that it waits to be reached by, and its target when it began to. With no field, it
    /// waits for a search.
    std::shared_ptr<SharedField> field{};
    Point target{};

    bool is_for_a_wall() const {
        return reason == PlanReason::blocked || reason == PlanReason::displaced;
    }
};

}  // namespace wayfare::pathing::detail
