#pragma once

// In C, a navigator is a Stage.

#include <optional>
#include <utility>

#include "bindings/c/values.hpp"
#include "pathing/stage/stage.hpp"

namespace wayfare::pathing::detail::c {

/// Keeps what the pointers in a list that was read point to.
class Loans {
public:
    /// Returns the items as C has them.
    template <typename Items, typename Convert>
    const auto* lend(const Items& items, Convert convert) {
        auto kept = std::make_shared<std::vector<decltype(convert(items[0]))>>();
        for (const auto& item : items) kept->push_back(convert(item));
        kept_.push_back(kept);
        return kept->data();
    }

private:
    std::vector<std::shared_ptr<const void>> kept_;
};

/// A snapshot that did not fit, and how to tell that its grids have not been edited since.
struct SpareSnapshot {
    std::tuple<Plans, std::uint64_t, Version> of;
    std::string bytes;
};

struct HeldStage {
    Stage stage;
    Work work = 0;  ///< That of the last frame.
    std::optional<SpareSnapshot> spare_snapshot{};
    Loans loans{};
};

Handles<HeldStage>& stages();

template <typename Call>
wayfare_status reading(wayfare_navigator navigator, const Call& call) {
    return guarded([&] { call(std::as_const(stages()[navigator]->stage)); });
}

/// For a list with pointers in it. The call also gets the Loans.
template <typename Call>
wayfare_status lending(wayfare_navigator navigator, const Call& call) {
    return guarded([&] {
        const auto held = stages()[navigator];
        held->loans = {};
        call(std::as_const(held->stage), held->loans);
    });
}

std::shared_ptr<HeldStage> stage_to_change(wayfare_navigator navigator);

template <typename Call>
wayfare_status changing(wayfare_navigator navigator, const Call& call) {
    return guarded([&] { call(stage_to_change(navigator)->stage); });
}

AgentHandle agent_in(const Stage& stage, wayfare_agent handle);
std::vector<AgentHandle> agents_in(const Stage& stage, const wayfare_agent* handles,
                                   std::size_t count);

Order order_of(const Stage& stage, const wayfare_order& order);
wayfare_order c_order(const Order& order, Loans& loans);
wayfare_goal c_goal(const Goal& goal, Loans& loans);

}  // namespace wayfare::pathing::detail::c
