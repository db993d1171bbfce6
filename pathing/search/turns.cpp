#include "pathing/search/turns.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

namespace {

/// Steps in one direction over tiles of one cost.
struct Run {
    int direction;
    int first;  // The place in the path that it starts from.
};

class ZigZags {
public:
    ZigZags(const Grid& grid, std::span<Point> path)
        : tiles_(grid.tiles()),
          path_(path),
          has_marks_(!tiles_.hops.empty() || grid.has_timed_doors()),
          runs_(std::make_unique_for_overwrite<Run[]>(path.size())) {}

    /// Gathers the runs of each stretch, and straightens those that have more than two.
    void remove() {
        const int last = static_cast<int>(path_.size()) - 1;
        for (int place = 0; place < last;) {
            const Index start = tiles_.index_of(path_[place]);
            cost_ = tiles_.costs[start];
            count_ = 0;
            if (is_even(start)) place = gather(place, last);
            if (count_ == 0) ++place;
            if (count_ > 2) {
                runs_[count_] = {-1, place};
                straighten();
            }
        }
    }

private:
    bool is_even(Index index) const {
        return tiles_.costs[index] == cost_ &&
               !(has_marks_ && (tiles_.marks[index] & (Tiles::port | Tiles::timed)) != 0);
    }

    /// Lists the runs from `place` to where the ground changes, and returns that place.
    int gather(int place, int last) {
        Index index = tiles_.index_of(path_[place]);
        // Where a run ends cannot be predicted, so every step is written down as if it began one.
        std::size_t count = 0;
        for (int before = -1; place < last; ++place) {
            const int direction = direction_of(path_[place + 1] - path_[place]);
            const Index next = index + tiles_.offsets[direction];
            if (!is_even(next) || (direction >= 8 && !is_even_step(index, direction))) break;
            runs_[count] = {direction, place};
            count += direction != before ? 1 : 0;
            before = direction < 8 ? direction : -1;
            index = next;
        }
        count_ = static_cast<int>(count);
        return place;
    }

    void straighten() {
        const int count = count_;
        for (int first = 0; first + 2 < count;) {
            const int one = runs_[first].direction;
            int other = one;
            int end = first + 1;
            for (; end < count &&
                   (other == one || runs_[end].direction == one || runs_[end].direction == other);
                 ++end) {
                if (other == one) other = runs_[end].direction;
            }
            const int sorted = other == one ? first : sort_longest(first, end, {one, other});
            first = std::max(first + 1, sorted - 1);
        }
    }

    /// Sorts as many of these runs as it can, and returns the first that it left.
    int sort_longest(int first, int end, std::array<int, 2> directions) {
        if (end - first < 3) return first;
        std::optional<Corner> best = corner_for(first, end, directions);
        int reached = end;
        if (!best) {
            // The reach doubles until it fails, and the gap is then halved.
            int failed = end;
            reached = first + 2;
            for (bool doubling = true; reached + 1 < failed;) {
                const int tried = doubling ? std::min(2 * reached - first - 1, failed - 1)
                                           : (reached + failed) / 2;
                const std::optional<Corner> corner = corner_for(first, tried, directions);
                doubling = doubling && corner;
                (corner ? reached : failed) = tried;
                if (corner) best = corner;
            }
        }
        if (!best) return first;
        int place = runs_[first].first;
        for (const auto [direction, length] : *best) {
            runs_[reached - 1] = {direction, place};
            for (int i = 0; i < length; ++i, ++place)
                path_[place + 1] = path_[place] + steps[direction];
        }
        return reached;
    }

    struct Leg {
        int direction;
        int length;
    };
    using Corner = std::array<Leg, 2>;

    std::optional<Corner> corner_for(int first, int end, std::array<int, 2> directions) const {
        Corner corner{{{directions[0], 0}, {directions[1], 0}}};
        for (int run = first; run < end; ++run)
            corner[runs_[run].direction == directions[0] ? 0 : 1].length +=
                runs_[run + 1].first - runs_[run].first;
        // The first run need not be walked again.
        const int known = runs_[first + 1].first - runs_[first].first;
        if (can_walk(runs_[first + 1].first,
                     {{{directions[0], corner[0].length - known}, corner[1]}}))
            return corner;
        std::swap(corner[0], corner[1]);
        return can_walk(runs_[first].first, corner) ? std::optional(corner) : std::nullopt;
    }

    bool can_walk(int place, const Corner& corner) const {
        Index index = tiles_.index_of(path_[place]);
        for (const auto [direction, length] : corner) {
            const Index offset = tiles_.offsets[direction];
            for (int i = 0; i < length; ++i, index += offset) {
                const bool legal = direction < 8 ? (tiles_.moves[index] >> direction & 1) != 0
                                                 : is_even_step(index, direction);
                if (!legal || !is_even(index + offset)) return false;
            }
        }
        return true;
    }

    bool is_even_step(Index index, int direction) const {
        return (tiles_.all_moves(index) >> direction & 1) != 0 &&
               tiles_.step_cost(index, direction) ==
                   tiles_.prices().over_even_ground(direction, cost_);
    }

    const Tiles& tiles_;
    std::span<Point> path_;
    bool has_marks_;
    int cost_ = 0;
    std::unique_ptr<Run[]> runs_;  // With room for one at each place.
    int count_ = 0;
};

}  // namespace

Distance cost_of_turns(const Grid& grid, std::span<const Point> path) {
    const TurnPrices turns(grid.movement());
    Distance cost = 0;
    int heading = -1;
    for (std::size_t i = 1; i < path.size() && !turns.free(); ++i) {
        if (grid.takes_link(path[i - 1], path[i])) continue;
        const int direction = direction_of(path[i] - path[i - 1]);
        cost += turns.between(heading, direction);
        heading = direction;
    }
    return cost;
}

void remove_zig_zags(const Grid& grid, std::span<Point> path) {
    ZigZags(grid, path).remove();
}

}  // namespace wayfare::pathing::detail
