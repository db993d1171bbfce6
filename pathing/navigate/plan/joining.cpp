#include "pathing/navigate/plan/joining.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "pathing/grid/segment.hpp"

#include "pathing/route/surveyor.hpp"

namespace wayfare::pathing::detail {
namespace {

Route plain_route(const Waypoint& start, std::span<const Point> path) {
    Route route;
    route.push_back(start);
    if (!start.centred()) route.push_back(start.to_centre());
    route.append(path.subspan(1));
    return route;
}

/// The steps through the tiles that the segments between `corners` cross.
std::vector<Point> steps_along(const Grid& grid, std::span<const Point> corners) {
    std::vector<Point> path{corners.front()};
    std::vector<Crossing> crossings;
    for (const Point corner : corners.subspan(1)) {
        crossings.clear();
        if (!grid.step_cost(path.back(), corner))
            append_crossings(centre_of(path.back()), centre_of(corner), crossings);
        for (const Crossing& crossing : crossings) {
            if (crossing.tile != path.back()) path.push_back(crossing.tile);
        }
        if (corner != path.back()) path.push_back(corner);
    }
    return path;
}

/// Whether finishing a leg would take a walker farther from where `path` goes next.
bool leads_away(const Leg& leg, std::span<const Point> path) {
    const Point next = Waypoint{path[std::min<std::size_t>(1, path.size() - 1)]}.position();
    return squared_distance(leg.position(), next) < squared_distance(leg.to.position(), next);
}

/// Has a curve start at `start`, and not go by the centre of that tile unless it must.
void start_at(const Grid& grid, Location start, std::vector<Location>& points) {
    if (start == points.front()) return;
    if (points.size() > 1) {
        Surveyor surveyor(grid);
        const std::array straight{start, points[1]};
        const auto direct =
            surveyor.meets_timed_door(straight) ? std::nullopt : surveyor.price(straight);
        const auto by_centre = surveyor.price(std::array{start, points[0], points[1]});
        constexpr double rounding = 1e-6;
        if (direct && (!by_centre || *direct <= *by_centre + rounding)) {
            points.front() = start;
            return;
        }
    }
    points.insert(points.begin(), start);
}

/// Shapes a path that takes no link.
Route smoothed(const Grid& grid, const Waypoint& start, std::span<const Point> path,
               Smoothing smoothing, Work& work) {
    Curve curve = smooth(grid, path, smoothing);
    start_at(grid, to_location(start.position()), curve.points);
    Route route(start, curve.points);
    work += curve.work + route.size() / 2;

    // A start on a corner may slip round it against the rules, and where a wide body only just
    // clears one, rounding a waypoint can make it touch.
    const int doubtful = grid.body_width() > 1 ? route.last() : std::min(1, route.last());
    work += doubtful;
    if (route.walk(grid, 0, doubtful).reaches == doubtful) return route;
    return plain_route(start, steps_along(grid, path));
}

}  // namespace

int waypoint_after(const Grid& grid, const Walker& walker, Distance lead) {
    const Route& route = *walker.corridor.route();
    Leg leg = walker.leg;
    for (int index = walker.corridor.cursor();; ++index) {
        const Distance spent = std::min(lead, leg.left());
        leg.spent += spent;
        lead -= spent;
        if (!leg.finished()) {
            // A step that is barely begun is cheap to take back.
            const bool stays = leg.before_edge() && leg.can_reverse(grid) &&
                               leg.spent < leg.cost / 8 && index > 0 &&
                               route.tile(index - 1) == leg.tile();
            return stays ? index - 1 : index;
        }
        if (index == route.last()) return index;
        const std::optional<Leg> next =
            Leg::between(grid, route[index], route[index + 1], leg.heading);
        if (!next) return index;
        leg = *next;
    }
}

std::optional<Joined> join(const Grid& grid, const Walker& walker, int origin,
                           std::span<const Point> fresh) {
    if (!walker.keeps_to_route()) {
        Joined joined{walker.leg, steps_along(grid, fresh)};
        const auto gap = [&](Point tile) { return squared_tiles_apart(walker.tile(), tile); };
        joined.path.erase(joined.path.begin(), std::ranges::min_element(joined.path, {}, gap));
        return joined;
    }
    // The two ways often share tiles near the origin. Changing over at the first of them that the
    // walker meets saves it from walking there and back.
    const Route* const old = walker.corridor.route();
    const int cursor = walker.corridor.cursor();
    const int apart = old != nullptr ? std::abs(origin - cursor) : 0;
    std::map<Point, std::size_t> on_fresh;
    for (std::size_t i = 0; i < std::min<std::size_t>(fresh.size(), 2 * apart + 4); ++i) {
        on_fresh[fresh[i]] = i;
    }

    const Leg& leg = walker.leg;
    Joined joined{leg, {}};
    const auto changes_over_at = [&](Point tile) {
        if (joined.path.empty() || joined.path.back() != tile) joined.path.push_back(tile);
        const auto met = on_fresh.find(tile);
        if (met == on_fresh.end()) return false;
        const auto rest = fresh.subspan(met->second + 1);
        joined.path.insert(joined.path.end(), rest.begin(), rest.end());
        return true;
    };

    const bool can_turn = leg.can_reverse(grid) && on_fresh.contains(leg.from.tile());
    const bool leads_back = can_turn && on_fresh.contains(leg.to.tile()) &&
                            on_fresh[leg.from.tile()] > on_fresh[leg.to.tile()];
    if (!leads_back) {
        if (!grid.is_open(leg.to.tile())) return std::nullopt;
        if (changes_over_at(leg.to.tile())) {
            if (leg.to.within && leads_away(leg, joined.path))
                joined.leg = Leg::standing_at(leg.place());
            return joined;
        }
        for (int i = cursor + 1; old != nullptr && i <= origin; ++i) {
            const Point tile = old->tile(i);
            if (tile != joined.path.back() && !grid.step_cost(joined.path.back(), tile)) break;
            if (changes_over_at(tile)) return joined;
        }
    }
    if (!can_turn) return std::nullopt;
    joined = {leg.reversed(), {}};
    changes_over_at(leg.from.tile());
    return joined;
}

Route shape(const Grid& grid, const Waypoint& start, int heading, std::span<const Point> path,
            Smoothing smoothing, Work& work) {
    // Copying a waypoint takes far less than walking it.
    work += Route::price(static_cast<int>(path.size()) / 4);
    Route route;
    if (smoothing == Smoothing::none || !grid.is_open(path.front())) {
        route = plain_route(start, path);
    } else {
        const auto is_link = [&](Point from, Point to) { return grid.takes_link(from, to); };
        for (const std::span<const Point> part : split_between(path, is_link))
            route.append(smoothed(grid, route.size() == 0 ? start : Waypoint{part.front()}, part,
                                  smoothing, work));
    }
    route.set_first_heading(heading);
    return route;
}

}  // namespace wayfare::pathing::detail
