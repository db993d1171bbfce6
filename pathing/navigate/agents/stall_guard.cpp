#include "pathing/navigate/agents/stall_guard.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

Distance StallGuard::check(Distance progress, Distance to_go, std::int64_t apart, Time now) {
    const auto next_milestone = [&] { return progress_ + longest_ / 4 + 1; };
    if (to_go_ >= 0) {
        if (progress < next_milestone()) return next_milestone();
        if (apart < nearest_ - nearest_ / 4) {
            has_got_nearer_ = committed();
            if (!committed()) setbacks_ = 0;
        } else if (to_go > to_go_ - (progress - progress_) / 2) {
            set_back(now);
        }
    }
    nearest_ = to_go_ >= 0 ? std::min(nearest_, apart) : apart;
    progress_ = progress;
    to_go_ = to_go;
    longest_ = std::max(longest_, to_go);
    return next_milestone();
}

void StallGuard::blocked(Distance paid, Time now) {
    // One that is stopped before it can take a step would never reach a milestone.
    if (paid == blocked_at_) set_back(now);
    blocked_at_ = paid;
}

bool StallGuard::is_calm(Time last_change, Time now) const {
    if (has_got_nearer_ && !wary()) return true;
    const Time patience =
        std::max(least_patience, 2 * std::min(last_setback_ - first_setback_, never / 2));
    return now - std::max(last_change, last_setback_) >= patience;
}

void StallGuard::set_back(Time now) {
    if (setbacks_ == 0) first_setback_ = now;
    setbacks_ = std::min(setbacks_ + 1, wary_after);
    last_setback_ = now;
}

}  // namespace wayfare::pathing::detail
