#include "pathing/navigate/orders/group_route.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

int sign_of(int number) {
    return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0);
}

bool is_within(Point from, Point to, int tiles) {
    return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= tiles;
}

}  // namespace

Footing Footing::beside(const Grid& grid, std::span<const Point> route, int index) {
    constexpr int thereabouts = 12;
    Footing footing{.toll = grid.toll(route[index])};
    for (int i = std::max(0, index - thereabouts);
         i <= index + thereabouts && i < std::ssize(route); ++i)
        footing.hundredths =
            std::max(footing.hundredths, grid.walking_cost(route[i]).hundredths() * 3 / 2);
    return footing;
}

/// A member at the front of the group starts from a tile farther along the route. So the group
/// keeps its order from front to back where it is narrow.
int GroupRoute::anchor_for(int station) const {
    const int span = std::max(stride, reach_);
    const int first = std::max(0, station - span);
    const int end = std::min(last(), station + span);
    const Point way = span_between(tiles_[first], tiles_[end]);
    const auto squared = static_cast<double>(squared_distance(way, {}));
    const double along = (1.0 * way.x * offset_.x + 1.0 * way.y * offset_.y) * (end - first) /
                         std::max(squared, 1.0);
    return std::clamp(
        station + static_cast<int>(std::lround(std::clamp<double>(along, -reach_, reach_))), 0,
        last());
}

/// One that is on worse ground may go on over such ground.
bool GroupRoute::may_step(Point from, Point to, Footing footing) const {
    if (!grid_.is_open(to) || !grid_.tiles().step_between(from, to) ||
        meets_timed_door(grid_, from, to) || obstacles_.bar(grid_, from, to))
        return false;
    footing.hundredths = std::max<int>(footing.hundredths, grid_.walking_cost(from).hundredths());
    footing.toll = std::max(footing.toll, grid_.toll(from));
    return footing.allows(grid_, to);
}

/// Goes as far as it can, by diagonal steps and then straight ones, or the other way round.
void GroupRoute::walk_towards(std::vector<Point>& way, Point to, Footing footing,
                              bool slants_first) {
    const bool has_diagonals = grid_.tiles().movement.diagonal_rule() != Diagonals::never;
    for (Point here = way.back(); here != to && grid_.is_open(here); way.push_back(here)) {
        const Point left = to - here;
        Point step{sign_of(left.x), sign_of(left.y)};
        if (step.x != 0 && step.y != 0) {
            const int excess = std::abs(left.x) - std::abs(left.y);
            if (!has_diagonals) (slants_first ? step.x : step.y) = 0;
            if (has_diagonals && !slants_first && excess != 0) (excess > 0 ? step.y : step.x) = 0;
        }
        if (!may_step(here, here + step, footing)) return;
        here = here + step;
    }
}

bool GroupRoute::append_line(std::vector<Point>& way, Point to, Footing footing) {
    constexpr int longest = 64;
    const std::size_t size = way.size();
    for (const bool slants_first : {true, false}) {
        if (!is_within(way.back(), to, longest + 2 * reach_)) break;
        walk_towards(way, to, footing, slants_first);
        if (way.back() == to) return true;
        way.resize(size);
    }
    return false;
}

bool GroupRoute::finish(std::vector<Point>& way, Point place) {
    Footing footing = Footing::beside(grid_, tiles_, last());
    footing.hundredths = std::max<int>(footing.hundredths, grid_.walking_cost(place).hundredths());
    return append_line(way, place, footing);
}

Point GroupRoute::station_at(int station, int anchor, Footing footing) {
    const Point start = tiles_[anchor];
    const Point wanted = tiles_[station] + offset_;
    Point best = start;
    if (!is_within(start, wanted, 2 * reach_ + 2)) return best;
    for (const bool slants_first : {true, false}) {
        std::vector<Point> way{start};
        if (best != wanted) walk_towards(way, wanted, footing, slants_first);
        const bool leads_on = !grid_.tiles().directed() || grid_.connected(way.back(), start);
        if (leads_on && squared_distance(way.back(), wanted) < squared_distance(best, wanted))
            best = way.back();
    }
    return best;
}

bool GroupRoute::extend(std::vector<Point>& way, Progress& progress) {
    const int station = std::min(last(), progress.station + stride);
    const int anchor = std::max(progress.anchor, anchor_for(station));
    const Footing footing = Footing::beside(grid_, tiles_, anchor);
    const Point target = station_at(station, anchor, footing);
    const std::size_t size = way.size();
    // A line that is much longer than the route's stretch would pass by a link.
    const auto has_link_after = [&](int first) {
        for (int i = first; i < anchor; ++i) {
            if (grid_.takes_link(tiles_[i], tiles_[i + 1])) return true;
        }
        return false;
    };
    bool has_way = !has_link_after(progress.anchor) && append_line(way, target, footing);
    // Otherwise it gets on to the route as late as it can, and follows that.
    for (int first = anchor; !has_way && first >= std::max(0, progress.anchor - stride); --first) {
        if ((first > progress.anchor && has_link_after(progress.anchor)) ||
            !append_line(way, tiles_[first], footing))
            continue;
        for (int i = first + 1; i <= anchor; ++i) {
            if (!grid_.step_cost(way.back(), tiles_[i]) ||
                obstacles_.bar(grid_, way.back(), tiles_[i]))
                break;
            way.push_back(tiles_[i]);
        }
        has_way = way.back() == tiles_[anchor];
        if (!has_way) way.resize(size);
    }
    if (has_way) progress = {station, anchor};
    return has_way;
}

std::optional<GroupRoute::Progress> GroupRoute::join(std::vector<Point>& way, NearFlood* flood) {
    constexpr int most_flooded = 1500;
    constexpr int farthest = 20;
    const Point start = way.front();
    int nearest = 0;
    for (int station = 0; station <= last(); ++station) {
        if (squared_tiles_apart(tiles_[station] + offset_, start) <
            squared_tiles_apart(tiles_[nearest] + offset_, start))
            nearest = station;
    }
    Progress progress{nearest, anchor_for(nearest)};
    if (extend(way, progress)) return progress;
    if (flood == nullptr || !grid_.is_open(start) ||
        !is_within(start, tiles_[nearest] + offset_, farthest))
        return std::nullopt;

    std::map<Point, int> on_route;
    for (int i = 0; i <= last(); ++i) on_route[tiles_[i]] = i;
    flood->reset(grid_.extent());
    flood->offer(start, 0);
    std::optional<Progress> joined;
    for (int count = 0; count < most_flooded && !joined; ++count) {
        const std::optional<int> node = flood->settle();
        if (!node) break;
        const NearFlood::Node here = (*flood)[*node];
        if (const auto met = on_route.find(here.tile); met != on_route.end()) {
            way = flood->way_to(*node);
            const int ahead = anchor_for(met->second) - met->second;
            joined = {std::clamp(met->second - ahead, 0, last()), met->second};
        }
        for_each_move(grid_, here.tile, Way::forward, [&](Point next, Distance cost) {
            if (!obstacles_.bar(grid_, here.tile, next))
                flood->offer(next, here.cost + cost, *node);
        });
    }
    work_ += flood->work();
    return joined;
}

}  // namespace wayfare::pathing::detail
