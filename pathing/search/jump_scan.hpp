#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/search/jump_rules.hpp"
#include "pathing/search/open_heap.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

/// Where a jump ends.
struct Landing {
    Distance g;
    PackedPoint tile;
    std::uint8_t direction;  ///< Of the last step.
    std::uint8_t beaten;     ///< The runs from here that need no scan, as a bit for each direction.
};

/// Makes the jumps from a tile that is not rough, over ground of its cost.
///
/// Whether a run ends at a wall cannot be predicted. So every landing is written down, and only
/// their count depends on the wall.
class JumpScan {
public:
    /// The tile that jumps start from.
    struct Origin {
        Distance g;
        PackedPoint tile;
        int cost;
        unsigned beaten;
    };

    static constexpr int most_landings = 512;

    explicit JumpScan(const Grid& grid) : grid_(grid), tiles_(grid.tiles()) {}

    void aim(Point goal) {
        goal_ = goal;
        const Diagonals rule = tiles_.movement.diagonal_rule();
        diagonals_ = rule != Diagonals::never;
        sides_needed_ = allows_diagonal(rule, 0) ? 0 : allows_diagonal(rule, 1) ? 1 : 2;
        sweep_unit_ = diagonals_ ? diagonal_unit_of(tiles_.movement) : straight_unit;
        look_at_grid();
    }

    /// Must be called after the grid may have changed.
    void look_at_grid() {
        for (int direction = 0; direction < 4; ++direction)
            rows_[direction] = grid_.jump_rows().view(direction);
    }

    bool diagonals() const { return diagonals_; }
    bool rough(Point tile) const { return rows_[0].rough(tile.y, tile.x); }

    /// The landings, valid until the next call.
    std::span<const Landing> jump(const Origin& from, unsigned directions) {
        const Point tile = unpack(from.tile);
        const unsigned runs = directions & (diagonals_ ? 0b1111 : 0b0011);
        const Distance step_cost = 2 * straight_unit * from.cost;
        Landing* end = landings_.data();
        if (tile.x == goal_.x || tile.y == goal_.y) [[unlikely]]
            end = run_to_goal(tile, runs, from.g, step_cost, end);
        const unsigned promising = notable<0>(tile) | notable<1>(tile) << 1 |
                                   notable<2>(tile) << 2 | notable<3>(tile) << 3;
        for_each_direction(runs & promising, [&](int direction) {
            end = run(direction, from.tile, from.g, step_cost, end);
        });

        swept_ = 0;
        for_each_direction(directions ^ runs, [&](int direction) {
            switch (direction) {
                case 2:
                    end = sweep<2>(from, end);
                    break;
                case 3:
                    end = sweep<3>(from, end);
                    break;
                case 4:
                    end = sweep<4>(from, end);
                    break;
                case 5:
                    end = sweep<5>(from, end);
                    break;
                case 6:
                    end = sweep<6>(from, end);
                    break;
                default:
                    end = sweep<7>(from, end);
            }
        });
        return {landings_.data(), end};
    }

    /// How many tiles the sweeps of the last jump() crossed.
    int swept() const { return swept_; }

private:
    /// A longer sweep goes back on the open list, where it waits unless it leads towards the goal.
    static constexpr int longest_sweep = most_landings / 8 - 1;

    static constexpr std::array packed_steps{pack(steps[0]), pack(steps[1]), pack(steps[2]),
                                             pack(steps[3])};

    /// A tile as the lines of one direction know it: x is the place and y the line.
    static constexpr Point along(int direction, Point tile) {
        return direction < 2 ? Point{tile.x ^ -(direction % 2), tile.y}
                             : Point{tile.y ^ -(direction % 2), tile.x};
    }

    template <int direction>
    unsigned notable(Point tile) const {
        const auto [place, line] = along(direction, tile);
        return rows_[direction].notable[rows_[direction].index_of(line, place)] >> (place & 63) & 1;
    }

    template <int direction>
    int open_behind(Point tile) const {
        const auto [place, line] = along(direction, tile);
        return rows_[direction].open(line, place - 1) ? 1 : 0;
    }

    [[gnu::always_inline]] Landing* run(int direction, PackedPoint from, Distance g,
                                        Distance step_cost, Landing* end) const {
        // As along(), but with no branch on the direction.
        const Point turned = unpack(std::rotl(from, direction / 2 * 16));
        const JumpRows::Stop stop = rows_[direction].run(turned.y, turned.x ^ -(direction % 2));
        *end = {g + stop.length * step_cost, from + stop.length * packed_steps[direction],
                static_cast<std::uint8_t>(direction), 0};
        return end + (stop.open ? 1 : 0);
    }

    Landing* run_to_goal(Point from, unsigned runs, Distance g, Distance step_cost,
                         Landing* end) const {
        for_each_direction(runs, [&](int direction) {
            const Point here = along(direction, from);
            const Point ahead = along(direction, goal_) - here;
            if (ahead.y == 0 && ahead.x > 0 &&
                ahead.x < rows_[direction].run(here.y, here.x).length) {
                *end++ = {g + ahead.x * step_cost, pack(goal_),
                          static_cast<std::uint8_t>(direction), 0};
            }
        });
        return end;
    }

    /// A sweep stops where it comes level with the goal, so its own runs need not look for it.
    int limit_of_sweep(Point step, Point from) const {
        const int down = (goal_.y - from.y) * step.y;
        const int level = step.x == 0 ? down : std::min(down, (goal_.x - from.x) * step.x);
        return static_cast<int>(std::min<unsigned>(level - 1, longest_sweep - 1)) + 1;
    }

    /// How many tiles from `tile` on, up to `most`, a sweep can simply pass. It may say fewer.
    template <int direction>
    [[gnu::always_inline]] int clear_tiles(Point tile, int most) const {
        constexpr auto sides = branches_of(direction);
        constexpr Point step = steps[direction];
        const Point a = along(sides[0], tile);
        const Point b = along(sides[1], tile);
        const std::uint64_t* word_a = rows_[sides[0]].notable + rows_[sides[0]].index_of(a.y, a.x);
        const std::uint64_t* word_b = rows_[sides[1]].notable + rows_[sides[1]].index_of(b.y, b.x);
        std::uint64_t bit_a = std::uint64_t{1} << (a.x & 63);
        std::uint64_t bit_b = std::uint64_t{1} << (b.x & 63);
        if (step.x != 0) most = std::min(most, 64 - std::max(a.x & 63, b.x & 63));
        // A diagonal moves one place along both lines, and a vertical sweep along neither.
        constexpr int shift = step.x != 0 ? 1 : 0;
        int count = 0;
        for (; count < most && ((*word_a & bit_a) | (*word_b & bit_b)) == 0; ++count) {
            word_a += step.y;
            word_b += step.x != 0 ? step.x : step.y;
            bit_a <<= shift;
            bit_b <<= shift;
        }
        return count;
    }

    template <int direction>
    Landing* sweep(const Origin& from, Landing* end) {
        constexpr Point step = steps[direction];
        constexpr int first = branches_of(direction)[0];
        constexpr int second = branches_of(direction)[1];
        constexpr unsigned sides = 1U << first | 1U << second;
        const Distance run_cost = 2 * straight_unit * from.cost;
        const Point start = unpack(from.tile);
        const auto tile_at = [&](int length) {
            return start + Point{step.x * length, step.y * length};
        };
        const int limit = limit_of_sweep(step, start);
        unsigned beaten = from.beaten & sides;
        int length = 1;
        for (;; ++length) {
            if (beaten == 0) length += clear_tiles<direction>(tile_at(length), limit - length);
            const Point tile = tile_at(length);
            const int open_sides =
                direction < 4 ? 2 : open_behind<first>(tile) + open_behind<second>(tile);
            if ((rows_[first].open(tile.y, along(first, tile).x) ? open_sides : -1) < sides_needed_)
                break;
            for_each_direction(beaten, [&](int side) {
                if ((tiles_.moves[tiles_.index_of(tile - step + steps[side])] >> direction & 1) ==
                    0)
                    beaten ^= 1U << side;
            });
            const Distance g = from.g + 2 * sweep_unit_ * from.cost * length;
            const bool forces_a_turn = open_sides < 2;
            if (length == limit || forces_a_turn ||
                rows_[first].rough(tile.y, along(first, tile).x)) {
                *end++ = {g, pack(tile), direction, static_cast<std::uint8_t>(beaten)};
                break;
            }
            if ((beaten >> first & 1) == 0) end = run(first, pack(tile), g, run_cost, end);
            if ((beaten >> second & 1) == 0) end = run(second, pack(tile), g, run_cost, end);
        }
        swept_ += length;
        return end;
    }

    const Grid& grid_;
    const Tiles& tiles_;
    std::array<JumpRows::View, 4> rows_{};
    Point goal_;
    bool diagonals_ = true;
    int sides_needed_ = 2;  // How many of the tiles beside a sweep's step must be open.
    Distance sweep_unit_ = 0;
    int swept_ = 0;
    std::array<Landing, most_landings> landings_{};
};

}  // namespace wayfare::pathing::detail
