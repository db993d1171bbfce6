#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/failure.hpp"
#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing {

namespace detail {
/// The length of a step of 1 along each of so many axes.
double diagonal_across(std::size_t axes);
}  // namespace detail

/// A cell in N dimensions, counted from 0 along each.
template <std::size_t N>
using PointN = std::array<int, N>;

/// Which cells of a Lattice are one step away.
enum class LatticeSteps {
    straight,  ///< Along one axis.
    diagonal,  ///< Along any axes at once, if all of the box that the step spans is open.
};

/// Weighted cells in any number of dimensions, such as voxels. It is a NumberedGraph, for
/// GraphSearch. As on a Grid, a step costs its length times the mean cost of its ends, and all
/// outside is wall.
template <std::size_t N>
class Lattice {
public:
    static_assert(N >= 1);

    using Node = PointN<N>;  ///< A cell.

    static constexpr std::int64_t max_cells = std::int64_t{1} << 29;  ///< The most cells.
    /// The most dimensions for diagonal steps, of which a cell has 3^N - 1.
    static constexpr std::size_t max_diagonal_dimensions = 8;

    /// Cells of one cost, which take 2 bytes each once they are changed. Throws
    /// std::invalid_argument past either limit, or if a side is less than 1.
    explicit Lattice(const Node& size, Cost cost = Cost{1},
                     LatticeSteps steps = LatticeSteps::diagonal)
        : size_(size),
          usual_(cost.hundredths()),
          cheapest_(usual_),
          is_diagonal_(steps == LatticeSteps::diagonal) {
        std::int64_t cells = 1;
        for (std::size_t axis = 0; axis < N; ++axis) {
            strides_[axis] = cells;
            cells *= size[axis];
            if (size[axis] < 1 || cells > max_cells)
                detail::refuse("each side must be 1 or more, with at most 536870912 cells in all");
        }
        if (is_diagonal_ && N > max_diagonal_dimensions)
            detail::refuse("diagonal steps are limited to 8 dimensions: use straight ones");
        differences_ = detail::ZeroedArray<std::uint16_t>(cells);
        counts_[usual_] = static_cast<std::uint32_t>(cells);
        list_steps();
    }

    /// The number of cells along each axis.
    const Node& size() const { return size_; }

    /// Whether a cell lies inside.
    bool contains(const Node& cell) const {
        return std::ranges::equal(cell, size_,
                                  [](int place, int side) { return place >= 0 && place < side; });
    }

    /// The cost of a cell.
    Cost cost(const Node& cell) const {
        return Cost::from_hundredths(contains(cell) ? hundredths_at(number_of(cell)) : 0);
    }

    /// Whether a cell can be entered.
    bool is_open(const Node& cell) const { return !cost(cell).is_wall(); }

    /// Changes a cell. One outside is ignored.
    void set(const Node& cell, Cost cost) {
        if (!contains(cell)) return;
        const int after = cost.hundredths();
        --counts_[hundredths_at(number_of(cell))];
        ++counts_[after];
        differences_.set(number_of(cell), static_cast<std::uint16_t>(after ^ usual_));
        if (after != 0 && (cheapest_ == 0 || after < cheapest_)) cheapest_ = after;
        if (counts_[0] == node_count()) cheapest_ = 0;
        while (counts_[cheapest_] == 0) ++cheapest_;
    }

    /// The cost of a step, or nothing if it is not a legal one.
    std::optional<double> step_cost(const Node& from, const Node& to) const {
        std::optional<double> found;
        for_each_neighbour(from, [&](const Node& next, double price) {
            if (next == to) found = price;
        });
        return found;
    }

    /// Calls `visit` with the end and the cost of each legal step from a cell.
    template <typename Visit>
    void for_each_neighbour(const Node& cell, Visit&& visit) const {
        if (contains(cell))
            for_each_edge(cell, [&](std::size_t end, double price) { visit(node_at(end), price); });
    }

    /// A faster for_each_neighbour() for a cell inside the lattice, which gives each neighbour's
    /// number.
    template <typename Visit>
    void for_each_edge(const Node& cell, Visit&& visit) const {
        const auto here = static_cast<std::int64_t>(number_of(cell));
        const std::uint16_t* const around = differences_.data() + here;
        const int usual = usual_;
        const int own = *around ^ usual;
        if (own == 0) return;

        const bool is_inland = std::ranges::equal(
            cell, size_, [](int place, int side) { return place > 0 && place < side - 1; });
        const std::span<const Step> all = steps_;
        const auto take = [&](const Step& step, int other) {
            visit(here + step.stride, step.rate * (own + other));
        };
        // Until a wall is met, no step's box need be looked at.
        std::size_t number = 0;
        for (; is_inland && number < all.size() && around[all[number].stride] != usual; ++number)
            take(all[number], around[all[number].stride] ^ usual);
        if (number == all.size()) return;

        std::array<bool, most_steps + 1> legal;
        std::fill_n(legal.begin(), number + 1, true);
        for (const Step& step : all.subspan(number)) {
            Node next;
            bool is_clear = true;
            for_each_axis([&](std::size_t axis) {
                next[axis] = cell[axis] + step.offset[axis];
                is_clear &= legal[step.parts[axis]];
            });
            const int other =
                is_clear && (is_inland || contains(next)) ? around[step.stride] ^ usual : 0;
            legal[++number] = other != 0;
            if (other != 0) take(step, other);
        }
    }

    /// The cost of the shortest run of steps, if every cell had the lowest cost.
    double estimate(const Node& from, const Node& to) const {
        Node apart;
        for_each_axis([&](std::size_t axis) { apart[axis] = std::abs(to[axis] - from[axis]); });
        double length = 0;
        for_each_axis([&](std::size_t rank) {
            // The longest that is left comes to the front, without a branch.
            for_each_axis([&](std::size_t later) {
                if (later <= rank) return;
                const int shorter = std::min(apart[rank], apart[later]);
                apart[rank] = std::max(apart[rank], apart[later]);
                apart[later] = shorter;
            });
            length += apart[rank] * added_length_[rank];
        });
        return length * (cheapest_ * 0.01);
    }

    /// The number of cells.
    std::size_t node_count() const { return differences_.size(); }

    /// The number of a cell inside the lattice. The first axis counts fastest.
    std::size_t number_of(const Node& cell) const {
        std::int64_t number = 0;
        for_each_axis([&](std::size_t axis) { number += cell[axis] * strides_[axis]; });
        return static_cast<std::size_t>(number);
    }

    /// The cell with a number.
    Node node_at(std::size_t number) const {
        Node cell;
        auto rest = static_cast<int>(number);
        for_each_axis([&](std::size_t axis) {
            cell[axis] = axis + 1 < N ? rest % size_[axis] : rest;
            rest /= size_[axis];
        });
        return cell;
    }

private:
    static constexpr std::size_t most_steps = [] {
        std::size_t cells = 1;
        for (std::size_t axis = 0; axis < std::min(N, max_diagonal_dimensions); ++axis) cells *= 3;
        return std::max(cells - 1, 2 * N);
    }();

    struct Step {
        Node offset{};
        std::int64_t stride = 0;
        double rate = 0;  ///< What each hundredth at either end adds to its cost.
        /// By axis: the number, from 1, of the step without that axis. A step's box is open if
        /// theirs are, and its end.
        std::array<std::uint16_t, N> parts{};
    };

    /// A loop that is sure to be unrolled.
    template <typename Visit>
    static void for_each_axis(Visit visit) {
        [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
            (visit(Axis), ...);
        }(std::make_index_sequence<N>{});
    }

    int hundredths_at(std::size_t number) const { return differences_[number] ^ usual_; }

    /// Each step comes after its parts.
    void list_steps() {
        for (std::size_t axis = 0; axis < N; ++axis) {
            added_length_[axis] =
                is_diagonal_ ? detail::diagonal_across(axis + 1) - detail::diagonal_across(axis)
                             : 1;
            const std::size_t known = is_diagonal_ ? steps_.size() : 0;
            for (const int sign : {1, -1}) {
                const std::size_t alone = steps_.size() + 1;
                for (std::size_t base = 0; base <= known; ++base) {
                    Step step = base == 0 ? Step{} : steps_[base - 1];
                    for (std::size_t other = 0; other < axis; ++other) {
                        if (step.offset[other] != 0)
                            step.parts[other] += static_cast<std::uint16_t>(alone);
                    }
                    step.parts[axis] = static_cast<std::uint16_t>(base);
                    step.offset[axis] = sign;
                    step.stride += sign * strides_[axis];
                    step.rate =
                        detail::diagonal_across(N - std::ranges::count(step.offset, 0)) / 200;
                    steps_.push_back(step);
                }
            }
        }
    }

    Node size_;
    std::array<std::int64_t, N> strides_{};
    int usual_;
    int cheapest_;
    bool is_diagonal_;
    detail::ZeroedArray<std::uint16_t>
        differences_;  // The bits in which a cell's cost is not the usual.
    std::vector<std::uint32_t> counts_ =
        std::vector<std::uint32_t>(Cost{Cost::highest}.hundredths() + 1);
    std::vector<Step> steps_;
    std::array<double, N> added_length_{};  // What the nth axis adds to a step.
};

}  // namespace wayfare::pathing
