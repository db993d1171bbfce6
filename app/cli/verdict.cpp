#include "app/cli/verdict.hpp"

#include <fmt/format.h>

#include <cmath>

#include "pathing/route/price.hpp"

namespace wayfare::cli {

Verdict judge(const Audit& audit, std::optional<double> best, double tolerance,
              pathing::Promise promise) {
    if (audit.status != pathing::Status::found) {
        if (!best) return {};
        return {
            fmt::format("the answer is {}, but a route costs {}", name_of(audit.status), *best)};
    }
    if (!audit.cost) return {"the path is not walkable"};
    if (!audit.joins_the_ends) return {"the path does not join the start and the goal"};
    const double cost = *audit.cost;
    if (!best) return {fmt::format("the path costs {:.4f}, but there should be none", cost)};

    // Within the digits that the file keeps, a cost is the best one.
    if (std::abs(cost - *best) <= tolerance || best == 0) return {.excess = 0};
    Verdict verdict{.excess = cost / *best - 1};
    const bool too_cheap = cost < best && !promise.any_angle;
    if (too_cheap || cost > promise.bound * (*best + tolerance)) {
        verdict.fault = fmt::format("the path costs {:.4f}, but the best is {}", cost, *best);
    }
    return verdict;
}

Verdict judge(const pathing::Grid& grid, const ScenarioTrip& trip, const pathing::Result& result,
              pathing::Promise promise) {
    const std::vector<Point>& path = result.path;
    const Audit audit{
        result.status,
        promise.any_angle ? pathing::price_segments(grid, path) : pathing::price_steps(grid, path),
        !path.empty() && path.front() == trip.from && path.back() == trip.to};
    return judge(audit, trip.best, trip.tolerance(), promise);
}

}  // namespace wayfare::cli
