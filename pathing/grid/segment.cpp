#include "pathing/grid/segment.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>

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

/// A segment's length in the units of steps. Runs of one step are measured as those steps are.
double units_of(Point span, Movement movement) {
    const int repeats = std::gcd(span.x, span.y);
    const int direction = detail::direction_of({span.x / repeats, span.y / repeats});
    if (direction < 0) {
        return std::sqrt(static_cast<double>(span.x * span.x + span.y * span.y)) *
               detail::straight_unit;
    }
    const Distance unit = direction < 4   ? detail::straight_unit
                          : direction < 8 ? detail::diagonal_unit_of(movement)
                                          : 2 * detail::knight_unit;
    return static_cast<double>(unit * repeats);
}

}  // namespace

std::optional<Distance> segment_cost(const Grid& grid, Point from, Point to) {
    if (!grid.is_open(from) || !grid.is_open(to)) return std::nullopt;
    if (from == to) return 0;
    const detail::Tiles& tiles = grid.tiles();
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
    return std::llround(2 * units_of(to - from, grid.movement()) *
                        static_cast<double>(weighted_time) / static_cast<double>(walk.duration()));
}

void detail::append_crossings(Location from, Location to, std::vector<Crossing>& crossings) {
    constexpr int per_tile = 1024;
    const auto fixed = [](Location place) {
        return Point{static_cast<int>(std::lround(place.x * per_tile)),
                     static_cast<int>(std::lround(place.y * per_tile))};
    };
    const Location start{fixed(from).x / double{per_tile}, fixed(from).y / double{per_tile}};
    const double dx = fixed(to).x / double{per_tile} - start.x;
    const double dy = fixed(to).y / double{per_tile} - start.y;
    const double length = std::sqrt(dx * dx + dy * dy);
    if (length == 0) return;

    SegmentWalk walk(fixed(from), fixed(to), per_tile);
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
