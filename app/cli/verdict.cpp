#include "app/cli/verdict.hpp"

#include <fmt/core.h>

#include <cmath>

#include "pathing/route/price.hpp"

namespace wayfare::cli {

Verdict judge(const pathing::Grid& grid, const ScenarioTrip& trip, const pathing::Result& result,
              pathing::Promise promise) {
    if (result.status != pathing::Status::found) {
        if (!trip.best) return {};
        return {fmt::format("the answer is {}, but a route costs {}", name_of(result.status),
                            *trip.best)};
    }
    const auto cost = promise.any_angle ? pathing::price_segments(grid, result.path)
                                        : pathing::price_steps(grid, result.path);
    if (!cost) return {"the path is not walkable"};
    if (result.path.front() != trip.from || result.path.back() != trip.to) {
        return {"the path does not join the start and the goal"};
    }
    if (!trip.best) return {fmt::format("the path costs {:.4f}, but there should be none", *cost)};

    // Within the digits that the file keeps, a cost is the best one.
    const double best = *trip.best;
    if (std::abs(*cost - best) <= trip.tolerance() || best == 0) return {.excess = 0};
    Verdict verdict{.excess = *cost / best - 1};
    const bool too_cheap = *cost < best && !promise.any_angle;
    if (too_cheap || *cost > promise.bound * (best + trip.tolerance())) {
        verdict.fault = fmt::format("the path costs {:.4f}, but the best is {}", *cost, best);
    }
    return verdict;
}

}  // namespace wayfare::cli
