#include "pathing/navigate/move/steer/headway.hpp"

#include <cmath>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void Headway::note(const Agent& agent, double to_go) {
    if (!is_of(agent)) {
        ordered_at_ = agent.ordered_at;
        goal_ = agent.trip.goal.anchor();
        setback_ = least_setback;
        in_vain_ = 0;
    } else if (to_go < least_to_go_ - 0.5) {
        in_vain_ = 0;
    } else if (to_go > least_to_go_ + setback_) {
        setback_ *= 2;
    } else {
        return;
    }
    least_to_go_ = to_go;
}

bool Headway::has_given_up() const {
    return is_jammed() && std::fmod(in_vain_, 4 * patience) < 3.5 * patience;
}

void Headway::archive(Archive& io, Time now) {
    constexpr double most = 1e18;
    io.within(ordered_at_, 0, now);
    io.points(goal_);
    io.within(least_to_go_, -most, most);
    io.within(setback_, least_setback, most);
    io.within(in_vain_, 0, most);
}

}  // namespace wayfare::pathing::detail
