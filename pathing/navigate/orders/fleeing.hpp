#pragma once

#include <span>

#include "pathing/navigate/orders/duty.hpp"

namespace wayfare::pathing::detail {

/// Leads agents away from what they flee, whenever that is too near. All agents of a kind that flee
/// the same share one set of Escapes, which is made anew when the threats have moved.
class Fleeing {
public:
    explicit Fleeing(Orders& all) : all_(all) {}

    void look_soon() { next_look_ = 0; }
    /// It stops once it has spent `allowance`, and goes on with the other herds next time.
    void carry_on(Work allowance);

    void archive(Archive& io);

private:
    void see_to(std::span<const AgentIndex> herd);

    Orders& all_;
    Time next_look_ = 0;
    std::uint32_t turn_ = 0;  // The first herd to be seen to.
};

}  // namespace wayfare::pathing::detail
