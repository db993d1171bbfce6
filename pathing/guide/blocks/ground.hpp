#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>

#include "pathing/grid/tiles.hpp"
#include "pathing/guide/blocks/layout.hpp"
#include "pathing/search/vectors.hpp"

namespace wayfare::pathing::detail {

/// Costs inside a block are whole numbers in one of two forms. The narrow one is quicker and holds
/// most blocks. The wide one holds any: a double is exact up to 2^53, and unlike a 64-bit integer
/// it has a minimum on every vector unit.
using Narrow = std::uint32_t;
using Wide = double;

/// Stands for "no way". Two of them can be added.
template <typename Value>
inline constexpr Value far_in = std::is_same_v<Value, Narrow> ? 0x7fff'ffff : 0x1p53 - 256;

/// A copy of one block's tiles, laid out for vectors.
///
/// Its costs are divided by their greatest common divisor, the scale(). That loses nothing, and
/// lets the narrow form hold ground that is dear but has few different costs.
///
/// With 16 neighbours it allows a diagonal wherever a knight's move might pass, and has no knight's
/// moves. Its costs are then only good for bounds: see knight_discount().
class BlockGround {
public:
    /// From one row of cells to the next. There is a margin all round.
    static constexpr int stride = 48;
    static constexpr int cells = stride * (block_side + 2) + 16;
    static constexpr int cell_of(Point offset) { return (offset.y + 1) * stride + offset.x + 16; }
    static constexpr int offset_of(int direction) {
        return steps[direction].y * stride + steps[direction].x;
    }

    /// The work of load().
    static constexpr double price = 10;

    /// Copies `area`. If the scale is known it may be given, and otherwise is 0.
    void load(const Tiles& tiles, Rect area, Way way, int scale = 0);

    Way way() const { return way_; }
    int scale() const { return scale_; }
    bool is_open(int cell) const { return cells_[cell] != 0; }
    /// Whether it is a whole block of one cost with no wall.
    bool even() const;
    /// No step costs more, in units of the scale.
    Distance dearest_step() const { return prices_.diagonal(dearest_, dearest_); }
    Distance rate(int direction) const { return prices_.rate(direction); }

    /// The costs of reaching some cells of a row by a step in `direction`, or far_in. `rate` is
    /// rate(direction), times any factor. With Way::backward the step is really taken the other
    /// way.
    template <typename Value, int lanes>
    [[gnu::always_inline]] Vector<Value, lanes> steps_into(int cell, int direction,
                                                           Value rate) const {
        const int from = cell - offset_of(direction);
        const bool forward = way_ == Way::forward;
        const auto ends = (load_cells<lanes>(cell) >> 8) + (load_cells<lanes>(from) >> 8);
        const auto legal =
            load_cells<lanes>(forward ? from : cell) >> (forward ? direction : direction ^ 1) & 1;
        if constexpr (std::is_same_v<Value, Narrow>) {
            return converted<Narrow, lanes>(ends) * rate | converted<Narrow, lanes>(legal - 1) >> 1;
        } else {
            return greater(converted<Wide, lanes>(ends) * rate,
                           converted<Wide, lanes>(1 - legal) * far_in<Wide>);
        }
    }

    /// Whether the narrow form held all the final costs of a sweep. Had one been too high, the cost
    /// before it on its way would be within a step of the limit.
    template <int lanes>
    [[gnu::always_inline]] bool held_in(std::span<const Narrow> costs) const {
        Vector<Narrow, lanes> most{};
        for (std::size_t i = 0; i < costs.size(); i += lanes) {
            // This turns "far" into 0.
            most = greater(most, (detail::load<lanes>(costs.data() + i) + 1) & far_in<Narrow>);
        }
        return folded<Fold::most, Narrow>(most) + dearest_step() < far_in<Narrow>;
    }

private:
    template <int lanes>
    [[gnu::always_inline]] Vector<std::int32_t, lanes> load_cells(int cell) const {
        return detail::load<lanes>(cells_.data() + cell);
    }
    template <typename Width>
    void copy(const Tiles& tiles, Rect area);
    template <typename Width>
    bool divide_costs_by(int divisor, bool checked);
    int divisor_with_a_stray(int divisor) const;
    void allow_loose_diagonals();

    // A cost, above eight bits for the legal steps from there.
    alignas(64) std::array<std::int32_t, cells> cells_{};
    StepPrices prices_;
    Way way_ = Way::forward;
    int scale_ = 1;
    int dearest_ = 0;
};

/// A route with knight's moves costs at least this share of the best over BlockGround: such a move
/// costs that share of the mean of the two ways round it by a straight and a diagonal step.
inline double knight_discount() {
    constexpr StepPrices prices;
    return static_cast<double>(prices.over_even_ground(8, 1)) /
           static_cast<double>(prices.over_even_ground(0, 1) + prices.over_even_ground(4, 1));
}

}  // namespace wayfare::pathing::detail
