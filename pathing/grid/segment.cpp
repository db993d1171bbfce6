#include "pathing/grid/segment.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing {
namespace {

/// Walks a segment from tile to tile in whole numbers, so that a corner is never missed or
/// imagined. Its ends are given in `per_tile`-ths of a tile, an even number. Time runs from 0 to
/// duration() along it.
class SegmentWalk {
public:
    SegmentWalk(Point from, Point to, int per_tile) {
        const std::int64_t across = std::max(1, std::abs(to.x - from.x));
        const std::int64_t down = std::max(1, std::abs(to.y - from.y));
        duration_ = across * down;
        x_ = Axis(from.x, to.x, per_tile, down);
        y_ = Axis(from.y, to.y, per_tile, across);
    }

    std::int64_t duration() const { return duration_; }
    Point tile() const { return {x_.tile, y_.tile}; }
    std::int64_t leaves_at() const { return std::min({x_.next, y_.next, duration_}); }

    /// Moves to the next tile, and returns whether there is one.
    bool step() {
        const std::int64_t now = leaves_at();
        if (now == duration_) return false;
        x_.cross_if_due(now);
        y_.cross_if_due(now);
        return true;
    }

private:
    struct Axis {
        Axis() = default;
        Axis(int from, int to, int per_tile, std::int64_t time_per_unit)
            : direction(to < from ? -1 : 1), period(per_tile * time_per_unit) {
            // A start on an edge belongs to the tile that the segment moves into.
            const int shifted = from + per_tile / 2 - (to < from ? 1 : 0);
            tile = (shifted - (shifted < 0 ? per_tile - 1 : 0)) / per_tile;
            const int edge = tile * per_tile + direction * per_tile / 2;
            if (from != to) next = std::abs(edge - from) * time_per_unit;
        }

        void cross_if_due(std::int64_t now) {
            if (next != now) return;
            tile += direction;
            next += period;
        }

        int tile = 0;
        int direction = 0;
        std::int64_t period = 0;
        std::int64_t next = std::numeric_limits<std::int64_t>::max();
    };

    std::int64_t duration_;
    Axis x_;
    Axis y_;
};

/// What a segment costs over tiles of one hundredth. Runs of one step cost what those steps do.
double rate_of(Point span, detail::StepPrices prices) {
    const int repeats = std::gcd(span.x, span.y);
    const int direction = detail::direction_of({span.x / repeats, span.y / repeats});
    if (direction >= 0) return static_cast<double>(prices.over_even_ground(direction, 1) * repeats);
    return std::sqrt(static_cast<double>(span.x * span.x + span.y * span.y)) *
           static_cast<double>(prices.over_even_ground(0, 1));
}

constexpr int parts_of_a_tile = 1024;

Point in_parts(Location place) {
    return {static_cast<int>(std::lround(place.x * parts_of_a_tile)),
            static_cast<int>(std::lround(place.y * parts_of_a_tile))};
}

int rounded_down(std::int64_t dividend, std::int64_t divisor) {
    return static_cast<int>((dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor);
}

int rounded_up(std::int64_t dividend, std::int64_t divisor) {
    return -rounded_down(-dividend, divisor);
}

/// A wide body between tiles covers just what it would cover standing on each of the tiles round
/// it. So along a segment it counts as standing on every tile less than 1 away, both ways. This
/// says whether `holds` for all of those. The ends are given in `per_tile`-ths of a tile.
template <typename Holds>
bool all_near(Point from, Point to, int per_tile, Holds holds) {
    if (from.y > to.y) std::swap(from, to);
    const std::int64_t down = std::max(1, to.y - from.y);
    const auto scaled_x_at = [&](int y) {
        return from.x * down + std::int64_t{to.x - from.x} * (y - from.y);
    };
    for (int y = rounded_down(from.y, per_tile); y <= rounded_up(to.y, per_tile); ++y) {
        const std::int64_t enters = scaled_x_at(std::max(from.y, (y - 1) * per_tile));
        const std::int64_t leaves =
            from.y == to.y ? to.x : scaled_x_at(std::min(to.y, (y + 1) * per_tile));
        const int last = rounded_up(std::max(enters, leaves), down * per_tile);
        for (int x = rounded_down(std::min(enters, leaves), down * per_tile); x <= last; ++x) {
            if (!holds(Point{x, y})) return false;
        }
    }
    return true;
}

bool wide_body_fits(const Grid& grid, Point from, Point to, int per_tile) {
    return all_near(from, to, per_tile, [&](Point tile) { return grid.is_open(tile); });
}

/// Whether `holds` for every tile of the map that the grid's body stands on along a segment. The
/// ends are given in `per_tile`-ths of a tile, an even number.
template <typename Holds>
bool all_stood_on(const Grid& grid, Point from, Point to, int per_tile, Holds holds) {
    const auto holds_on_map = [&](Point tile) {
        return !grid.extent().contains(tile) || holds(grid.tiles().index_of(tile));
    };
    if (grid.body_width() > 1) return all_near(from, to, per_tile, holds_on_map);
    SegmentWalk walk(from, to, per_tile);
    while (holds_on_map(walk.tile())) {
        if (!walk.step()) return true;
    }
    return false;
}

bool goes_with_arrows(const Grid& grid, Point from, Point to, int per_tile) {
    const detail::Tiles& tiles = grid.tiles();
    const unsigned parts = detail::parts_of(to - from);
    return tiles.arrows == 0 || all_stood_on(grid, from, to, per_tile, [&](detail::Index index) {
               return (tiles.bars_at(index) & parts) == 0;
           });
}

}  // namespace

std::optional<Distance> segment_cost(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(from) || !grid.is_open(to) || level_of(from) != level_of(to))
        return std::nullopt;
    if (from == to) return 0;
    const detail::Tiles& tiles = grid.tiles();
    if (tiles.wide_body && !wide_body_fits(grid, from, to, 1)) return std::nullopt;
    if (!goes_with_arrows(grid, from + from, to + to, 2)) return std::nullopt;
    SegmentWalk walk(from + from, to + to, 2);
    std::int64_t weighted_time = 0;
    for (std::int64_t entered = 0;;) {
        const Point tile = walk.tile();
        const detail::Index index = tiles.index_of(tile);
        weighted_time += (walk.leaves_at() - entered) * tiles.costs[index];
        entered = walk.leaves_at();
        if (!walk.step()) break;
        const int direction = detail::direction_of(walk.tile() - tile);
        if ((tiles.moves[index] >> direction & 1) == 0) return std::nullopt;
    }
    return std::llround(rate_of(to - from, tiles.prices()) * static_cast<double>(weighted_time) /
                        static_cast<double>(walk.duration()));
}

bool detail::body_fits_along(const Grid& grid, Location from, Location to) {
    const Point start = in_parts(from);
    const Point end = in_parts(to);
    const auto is_clear = [&](Index index) { return !grid.tiles().is_breakable(index); };
    if (grid.body_width() > 1)
        return wide_body_fits(grid, start, end, parts_of_a_tile) &&
               (grid.tiles().breakables == 0 ||
                all_stood_on(grid, start, end, parts_of_a_tile, is_clear));
    SegmentWalk walk(start, end, parts_of_a_tile);
    if (!grid.is_open(walk.tile())) return false;
    for (Point tile = walk.tile(); walk.step(); tile = walk.tile()) {
        if (!grid.tiles().step_between(tile, walk.tile())) return false;
    }
    return true;
}

bool detail::keeps_to_arrows(const Grid& grid, Location from, Location to) {
    return goes_with_arrows(grid, in_parts(from), in_parts(to), parts_of_a_tile);
}

bool detail::keeps_out_of_timed_doors(const Grid& grid, Location from, Location to) {
    return all_stood_on(grid, in_parts(from), in_parts(to), parts_of_a_tile, [&](Index index) {
        return (grid.tiles().marks[index] & Tiles::timed) == 0;
    });
}

void append_crossings(Location from, Location to, std::vector<Crossing>& crossings) {
    constexpr double per_tile = parts_of_a_tile;
    const Location start{in_parts(from).x / per_tile, in_parts(from).y / per_tile};
    const double dx = in_parts(to).x / per_tile - start.x;
    const double dy = in_parts(to).y / per_tile - start.y;
    const double length = std::sqrt(dx * dx + dy * dy);
    if (length == 0) return;

    SegmentWalk walk(in_parts(from), in_parts(to), parts_of_a_tile);
    double entered = 0;
    do {
        const double left =
            static_cast<double>(walk.leaves_at()) / static_cast<double>(walk.duration());
        crossings.push_back(
            {walk.tile(), {start.x + dx * left, start.y + dy * left}, (left - entered) * length});
        entered = left;
    } while (walk.step());
}

}  // namespace wayfare::pathing
