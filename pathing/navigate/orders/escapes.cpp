#include "pathing/navigate/orders/escapes.hpp"

#include <cmath>
#include <queue>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Distance one_tile = 100;
constexpr Distance band_depth = 3 * one_tile;
/// The tiles of a band in a front that is 14 wide, which is enough to get by.
constexpr int roomy_front = 14 * 3;

Distance length_of(Point from, Point to) {
    return direction_of(to - from) / 4 == 1 ? 141 : one_tile;
}

Distance in_lengths(double tiles) {
    return static_cast<Distance>(tiles * one_tile);
}

}  // namespace

Escapes::Escapes(const Grid& grid, const Threats& threats, double speed_ratio, double margin,
                 NearFlood& flood)
    : grid_(grid), flood_(flood), speed_ratio_(speed_ratio) {
    constexpr double look_beyond = 10;
    flood_.reset(grid.extent());
    seed(threats, margin);
    spread(in_lengths(threats.distance + margin + look_beyond));
    work_ += flood_.work();

    int widest = 0;
    for (const Mark& mark : marks_) widest = std::max(widest, mark.is_near ? 0 : mark.front);
    wide_front_ = std::min(roomy_front, widest * 2 / 3);
}

/// Tiles that the threats cannot walk to are too near all the same. They count as if the threats
/// had a long way round.
void Escapes::seed(const Threats& threats, double margin) {
    double costs = 0;
    for (const Threats::Circle& circle : threats.circles) {
        const Point centre = circle.centre;
        const double at_hand = grid_.is_open(centre) ? 0 : 1 + grid_.body_width() / 2.0;
        const Rect square =
            Rect{centre.x, centre.y, 1, 1}.grown(static_cast<int>(circle.radius + margin));
        const Rect area = intersection(square, grid_.extent().bounds(level_of(centre)));
        work_ += area.area() / 8;
        for_each_tile(area, [&](Point tile) {
            if (!circle.contains(tile, margin) || !grid_.is_open(tile)) return;
            const double straight = std::sqrt(static_cast<double>(squared_distance(tile, centre)));
            const double way = threats.distance - circle.radius + straight +
                               (straight > at_hand ? threats.distance : 0);
            if (flood_.offer(tile, in_lengths(way)) < std::ssize(marks_)) return;
            marks_.push_back({.is_near = true});
            costs += grid_.walking_cost(tile).value();
        });
    }
    if (!marks_.empty()) usual_cost_ = costs / static_cast<double>(marks_.size());
}

void Escapes::spread(Distance horizon) {
    // So much narrow ground may as well lead somewhere.
    int far_tiles_left = 4000;
    std::vector<int> band;
    while (const std::optional<int> node = flood_.settle()) {
        const NearFlood::Node here = flood_[*node];
        const auto number = static_cast<int>(here.cost / band_depth);
        if (!band.empty() && marks_[band.front()].band != number) {
            measure_fronts(band);
            band.clear();
        }
        const bool is_far =
            here.cost > horizon && !marks_[*node].is_near && !marks_[here.parent].is_near;
        if (is_far && (marks_[here.parent].front >= roomy_front || --far_tiles_left < 0)) {
            marks_[*node].is_cut = true;
            continue;
        }
        marks_[*node].band = number;
        band.push_back(*node);
        for_each_move(grid_, here.tile, Way::forward, [&](Point next, Distance /*cost*/) {
            flood_.offer(next, here.cost + length_of(here.tile, next), *node);
        });
        marks_.resize(flood_.size());
    }
    measure_fronts(band);
}

void Escapes::measure_fronts(std::span<const int> band) {
    std::vector<int> joined;
    for (const int first : band) {
        if (marks_[first].front > 0) continue;
        marks_[first].front = 1;
        joined.assign(1, first);
        for (std::size_t i = 0; i < joined.size(); ++i) {
            for (const Point step : std::span(steps).first(4)) {
                const int next = flood_.find(flood_[joined[i]].tile + step);
                if (next == NearFlood::none || marks_[next].band != marks_[first].band ||
                    marks_[next].front > 0)
                    continue;
                marks_[next].front = 1;
                joined.push_back(next);
            }
        }
        for (const int node : joined) marks_[node].front = static_cast<int>(joined.size());
    }
    work_ += std::ssize(band) / 2;
}

bool Escapes::may_end_on(int node, Aim aim) const {
    const Mark& mark = marks_[node];
    return !is_in_timed_door(grid_, flood_[node].tile) && (aim == any_tile || !mark.is_near) &&
           (aim != refuge || mark.is_cut || mark.front >= wide_front_);
}

std::vector<int> Escapes::ways_to(Aim aim) {
    constexpr double quickest = 0.7;  // Roads help the threats too.
    constexpr Distance wait_at_door = 4 * one_tile;
    const auto size = static_cast<std::size_t>(flood_.size());
    std::vector<int> next(size, no_way);
    // The lead from the next tile on. An agent's own is no more than it has where it stands.
    std::vector<Distance> onward(size, std::numeric_limits<Distance>::min());
    std::vector<bool> is_done(size);
    std::priority_queue<std::pair<Distance, int>> open;
    const auto offer = [&](int node, Distance lead, int then) {
        if (is_done[node] || lead <= onward[node]) return;
        const Distance own = flood_[node].cost;
        if (std::exchange(onward[node], lead) < own) open.emplace(std::min(lead, own), node);
        next[node] = then;
    };
    for (int node = 0; node < flood_.size(); ++node) {
        if (may_end_on(node, aim)) offer(node, flood_[node].cost, way_ends);
    }
    for (; !open.empty(); work_ += 1) {
        const Distance lead = open.top().first;
        const int node = open.top().second;
        open.pop();
        if (is_done[node]) continue;
        is_done[node] = true;
        const Point tile = flood_[node].tile;
        const Distance delay = is_in_timed_door(grid_, tile) ? wait_at_door : 0;
        for_each_move(grid_, tile, Way::backward, [&](Point from, Distance cost) {
            const int before = flood_.find(from);
            if (before == NearFlood::none) return;
            const double time = std::max(to_cost(cost) / usual_cost_ * one_tile,
                                         quickest * static_cast<double>(length_of(from, tile)));
            offer(before, lead - delay - static_cast<Distance>(time * speed_ratio_), node);
        });
    }
    return next;
}

std::vector<Point> Escapes::way_from(Point tile) {
    constexpr Distance brush = 5 * one_tile / 2;
    const int start = flood_.find(tile);
    for (int aim = refuge; aim < aim_count && start != NearFlood::none; ++aim) {
        std::vector<int>& next = next_[aim];
        if (next.empty()) next = ways_to(static_cast<Aim>(aim));
        if (next[start] == no_way) continue;
        std::vector<Point> way{tile};
        Distance closest = flood_[start].cost;
        for (int node = start; next[node] != way_ends && !may_end_on(node, safe_tile);) {
            node = next[node];
            way.push_back(flood_[node].tile);
            closest = std::min(closest, flood_[node].cost);
        }
        work_ += std::ssize(way) / 8;
        if (closest >= std::min(brush, flood_[start].cost - one_tile / 2)) return way;
    }
    return {tile};
}

}  // namespace wayfare::pathing::detail
