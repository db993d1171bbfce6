#include "pathing/route/straighten.hpp"

#include <algorithm>
#include <array>

// Trying every shortcut would take time by the square of the route's length. From each corner the
// reach is doubled until a shortcut fails, and the gap is then halved, so a straight piece of
// length n takes about n log n. That can miss a long shortcut behind a short one that fails;
// further passes over the few corners that are left find most of those.

namespace wayfare::pathing::detail {
namespace {

constexpr int straightening_passes = 3;

struct Shortcut {
    std::size_t end;
    Distance cost;
};

bool goes_straight_on(Point a, Point b, Point c) {
    const Point in = b - a;
    const Point out = c - b;
    return in.x * out.y == in.y * out.x && in.x * out.x + in.y * out.y > 0;
}

Shortcut longest_shortcut(Surveyor& surveyor, std::span<const Milestone> route) {
    std::size_t end = 1;
    while (end + 1 < route.size() &&
           goes_straight_on(route[end - 1].tile, route[end].tile, route[end + 1].tile)) {
        ++end;
    }
    Shortcut best{end, route[end].paid - route[0].paid};
    std::size_t failed = route.size();
    const auto attempt = [&](std::size_t to) {
        const auto cost = surveyor.price(route[0].tile, route[to].tile);
        if (cost && *cost <= route[to].paid - route[0].paid &&
            !surveyor.meets_timed_door(
                std::array{centre_of(route[0].tile), centre_of(route[to].tile)})) {
            best = {to, *cost};
        } else {
            failed = to;
        }
    };
    while (failed == route.size() && best.end + 1 < failed) {
        attempt(std::min(2 * best.end, route.size() - 1));
    }
    while (best.end + 1 < failed) attempt((best.end + failed) / 2);
    return best;
}

std::vector<Milestone> take_shortcuts(Surveyor& surveyor, std::span<const Milestone> route) {
    std::vector<Milestone> kept{route.front()};
    while (route.size() > 1) {
        const Shortcut shortcut = longest_shortcut(surveyor, route);
        route = route.subspan(shortcut.end);
        const Milestone next{route.front().tile, kept.back().paid + shortcut.cost};
        if (next.tile != kept.back().tile) kept.push_back(next);
    }
    return kept;
}

}  // namespace

std::vector<Milestone> milestones_of(Surveyor& surveyor, std::span<const Point> path) {
    if (path.empty() || !surveyor.price(path.front(), path.front())) return {};
    std::vector<Milestone> route;
    route.reserve(path.size());
    route.push_back({path.front()});
    for (const Point tile : path.subspan(1)) {
        const auto cost = surveyor.price(route.back().tile, tile);
        if (!cost) return {};
        route.push_back({tile, route.back().paid + *cost});
    }
    return route;
}

std::vector<Milestone> straighten(Surveyor& surveyor, std::span<const Point> path) {
    std::vector<Milestone> route = milestones_of(surveyor, path);
    for (int pass = 0; pass < straightening_passes && route.size() > 1; ++pass) {
        const std::size_t before = route.size();
        route = take_shortcuts(surveyor, route);
        if (route.size() == before) break;
    }
    return route;
}

}  // namespace wayfare::pathing::detail
