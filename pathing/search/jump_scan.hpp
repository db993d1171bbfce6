#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/jump_rows.hpp"
#include "pathing/search/jump_rules.hpp"
#include "pathing/search/open_heap.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

/// A tile of the first level as the two halves of a word. Adding two, with wrap-round, adds their
/// coordinates.
using Halves = std::uint32_t;

constexpr Halves in_halves(Point tile) {
    return static_cast<Halves>(tile.y * 0x10000 + tile.x);
}

constexpr Point from_halves(Halves tile) {
    return {static_cast<int>(tile & 0xffff), static_cast<int>(tile >> 16)};
}

/// Where a jump ends.
struct Landing {
    Distance g;
    Halves tile;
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
        Halves tile;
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
        sweep_unit_ = tiles_.prices().over_even_ground(diagonals_ ? 4 : 0, 1);
        look_at_grid();
    }

    /// Must be called after the grid may have changed.
    void look_at_grid() {
        for (int direction = 0; direction < 4; ++direction)
            rows_[direction] = grid_.jump_rows().view(direction);
        one_cost_ =
            grid_.count(grid_.cheapest()) + grid_.count(Cost::wall()) == grid_.bounds().area();
        hindrances_end_sweeps_ = one_cost_ && diagonals_ && sides_needed_ == 2;
    }

    bool diagonals() const { return diagonals_; }
    bool rough(Point tile) const { return !one_cost_ && rows_[0].rough(tile.y, tile.x); }

    /// The landings, valid until the next call.
    std::span<const Landing> jump(const Origin& from, unsigned directions) {
        const Point tile = from_halves(from.tile);
        const unsigned runs = directions & (diagonals_ ? 0b1111 : 0b0011);
        const Distance step_cost = StepPrices::straight(from.cost, from.cost);
        Landing* end = landings_.data();
        if (tile.x == goal_.x || tile.y == goal_.y) [[unlikely]]
            end = run_to_goal(tile, runs, from.g, step_cost, end);
        const unsigned promising =
            lands<0>(tile) | lands<1>(tile) << 1 | lands<2>(tile) << 2 | lands<3>(tile) << 3;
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

    /// How many tiles of a sweep are read at once.
    static constexpr int stretch = JumpRows::lines_in_reach;

    static constexpr std::array packed_steps{in_halves(steps[0]), in_halves(steps[1]),
                                             in_halves(steps[2]), in_halves(steps[3])};

    /// A tile as the lines of one direction know it: x is the place and y the line.
    static constexpr Point along(int direction, Point tile) {
        return direction < 2 ? Point{tile.x ^ -(direction % 2), tile.y}
                             : Point{tile.y ^ -(direction % 2), tile.x};
    }

    /// The words that hold the next tiles of a sweep, in the lines of the runs to one `side`.
    template <int direction, int side>
    struct Stretch {
        static constexpr Point step = steps[direction];
        static constexpr bool ascending = (side < 2 ? step.y : step.x) > 0;
        static constexpr auto bit_of_word = [] {
            std::array<std::uint64_t, stretch> bits{};
            for (int i = 0; i < stretch; ++i) bits[i] = 1U << (ascending ? i : stretch - 1 - i);
            return bits;
        }();

        Stretch(const JumpRows::View& rows, Point tile) {
            const auto [place, line] = along(side, tile);
            const std::ptrdiff_t index =
                rows.index_of(ascending ? line : line - (stretch - 1), place);
            hinders = rows.hinders + index;
            lands = rows.lands + index;
            shift = place & 63;
        }

        /// The sweep's tile in one word, as the bit for its distance from the first.
        std::uint64_t bit(const std::uint64_t* words, int i) const {
            // A diagonal moves one place along each next line, and a vertical sweep stays put.
            const std::uint64_t word = words[i] >> shift;
            return (step.x != 0 ? word : 0 - (word & 1)) & bit_of_word[i];
        }

        const std::uint64_t* hinders;
        const std::uint64_t* lands;
        int shift;
    };

    template <int direction>
    unsigned lands(Point tile) const {
        const auto [place, line] = along(direction, tile);
        return rows_[direction].lands[rows_[direction].index_of(line, place)] >> (place & 63) & 1;
    }

    template <int direction>
    int open_behind(Point tile) const {
        const auto [place, line] = along(direction, tile);
        return rows_[direction].open(line, place - 1) ? 1 : 0;
    }

    [[gnu::always_inline]] Landing* run(int direction, Halves from, Distance g, Distance step_cost,
                                        Landing* end) const {
        // As along(), but with no branch on the direction.
        const Point turned = from_halves(std::rotl(from, direction / 2 * 16));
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
                *end++ = {g + ahead.x * step_cost, in_halves(goal_),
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

    /// Tells of the next `stretch` tiles of a sweep, from `tile` on, in three groups of as many
    /// bits: which hinder it, from which its first run lands, and from which its second does.
    /// These bits lie in neighbouring words, so the loop becomes a few vector instructions.
    template <int direction>
    std::uint64_t look_ahead(Point tile) const {
        constexpr auto sides = branches_of(direction);
        const Stretch<direction, sides[0]> first(rows_[sides[0]], tile);
        const Stretch<direction, sides[1]> second(rows_[sides[1]], tile);
        std::uint64_t bits = 0;
        for (int i = 0; i < stretch; ++i) {
            bits |= first.bit(first.hinders, i) | second.bit(second.hinders, i) |
                    first.bit(first.lands, i) << stretch |
                    second.bit(second.lands, i) << 2 * stretch;
        }
        return bits;
    }

    /// Sweeps on from the tile at `length`, making only the runs that land. It stops with `length`
    /// at `limit` or at a tile that hinders it, and returns whether that one does.
    template <int direction>
    bool cruise(const Origin& from, int& length, int limit, Landing*& end) const {
        constexpr Point step = steps[direction];
        constexpr int first = branches_of(direction)[0];
        constexpr int second = branches_of(direction)[1];
        const Distance run_cost = StepPrices::straight(from.cost, from.cost);
        const Distance sweep_cost = sweep_unit_ * from.cost;
        for (;;) {
            const Point tile = from_halves(from.tile) + Point{step.x * length, step.y * length};
            const int in_word = std::max(along(first, tile).x & 63, along(second, tile).x & 63);
            const int seen = step.x != 0 ? std::min(stretch, 64 - in_word) : stretch;
            const std::uint64_t ahead = look_ahead<direction>(tile);
            const int clear = std::countr_zero(ahead | 1U << std::min(seen, limit - length));
            const std::uint64_t passed = ((1U << clear) - 1) * (1U << stretch | 1U);
            for_each_direction(ahead >> stretch & passed, [&](unsigned bit) {
                const int swept = length + static_cast<int>(bit % stretch);
                end = run(first + static_cast<int>(bit / stretch) * (second - first),
                          from.tile + swept * in_halves(step), from.g + swept * sweep_cost,
                          run_cost, end);
            });
            length += clear;
            if (clear < seen) return (ahead >> clear & 1) != 0;
        }
    }

    template <int direction>
    Landing* sweep(const Origin& from, Landing* end) {
        constexpr Point step = steps[direction];
        constexpr int first = branches_of(direction)[0];
        constexpr int second = branches_of(direction)[1];
        constexpr unsigned sides = 1U << first | 1U << second;
        const Distance run_cost = StepPrices::straight(from.cost, from.cost);
        const Point start = from_halves(from.tile);
        const auto tile_at = [&](int length) {
            return start + Point{step.x * length, step.y * length};
        };
        const int limit = limit_of_sweep(step, start);
        unsigned beaten = from.beaten & sides;
        int length = 1;
        for (;; ++length) {
            const bool hindered = beaten == 0 && cruise<direction>(from, length, limit, end);
            if (hindered && hindrances_end_sweeps_) break;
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
            const Distance g = from.g + sweep_unit_ * from.cost * length;
            const bool forces_a_turn = open_sides < 2;
            if (length == limit || forces_a_turn ||
                rows_[first].rough(tile.y, along(first, tile).x)) {
                *end++ = {g, in_halves(tile), direction, static_cast<std::uint8_t>(beaten)};
                break;
            }
            if ((beaten >> first & 1) == 0) end = run(first, in_halves(tile), g, run_cost, end);
            if ((beaten >> second & 1) == 0) end = run(second, in_halves(tile), g, run_cost, end);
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
    bool one_cost_ = false;
    bool hindrances_end_sweeps_ = false;  // None is rough, and no corner may be cut.
    Distance sweep_unit_ = 0;
    int swept_ = 0;
    std::array<Landing, most_landings> landings_{};
};

}  // namespace wayfare::pathing::detail
