#pragma once

#include <algorithm>

#include "pathing/grid/cost.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// Turns g and h into f, the key of the open list.
///
/// Under dynamic weighting, each unit of h counts by a rate that falls from the weight, as far
/// out as the start, to 1 at the goal. No rate is above the weight, so the weight still bounds
/// the route's cost, with no tile reopened.
class Ranking {
public:
    Ranking() = default;
    Ranking(const SearchOptions& options, Distance estimate_at_start)
        : greedy_(options.algorithm == Algorithm::greedy),
          plain_(!greedy_ && options.weight == 1),
          weight_(options.weight),
          fades_within_(options.weighting == Weighting::dynamic
                            ? static_cast<double>(estimate_at_start)
                            : 0) {}

    /// Whether f never falls along a path, given a consistent estimate.
    bool monotone() const { return !greedy_ && weight_ <= 1; }

    Distance operator()(Distance g, Distance h) const {
        if (plain_) [[likely]]
            return g + h;
        if (greedy_) return h;
        const double near = std::min(static_cast<double>(h), fades_within_);
        const double near_rate = near > 0 ? 1 + (weight_ - 1) * near / (2 * fades_within_) : 0;
        const double weighted = near * near_rate + (static_cast<double>(h) - near) * weight_;
        return g + static_cast<Distance>(std::min(weighted, 0x1p61));
    }

    void archive(auto& io) {
        io(greedy_, plain_);
        io.within(weight_, 0, 1000);
        io.within(fades_within_, 0, 0x1p60);
    }

private:
    bool greedy_ = false;
    bool plain_ = true;
    double weight_ = 1;
    double fades_within_ = 0;
};

}  // namespace wayfare::pathing::detail
