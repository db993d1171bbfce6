#pragma once

#include "pathing/guide/blocks/ground.hpp"

namespace wayfare::pathing::detail {

/// The costs of one row of a block, held in vectors. A load that overlaps two recent stores has to
/// wait for both, so a sweep moves its rows sideways in registers.
template <typename Value, int lanes>
struct VectorRow {
    static constexpr int count = block_side / lanes;

    [[gnu::always_inline]] static VectorRow at(const Value* costs) {
        VectorRow row;
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) row.parts[i] = load<lanes>(costs + i * lanes);
        return row;
    }

    /// See BlockGround::steps_into().
    [[gnu::always_inline]] static VectorRow steps_into(const BlockGround& ground, int first_cell,
                                                       int direction, Value rate) {
        VectorRow row;
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i)
            row.parts[i] = ground.steps_into<Value, lanes>(first_cell + i * lanes, direction, rate);
        return row;
    }

    [[gnu::always_inline]] void write(Value* costs) const {
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) store(costs + i * lanes, parts[i]);
    }

    /// Each cost, so many tiles farther east. What comes in is far_in.
    template <int tiles>
    [[gnu::always_inline]] VectorRow moved() const {
        constexpr int first = (block_side - tiles) % lanes;
        constexpr int ahead = (-tiles - first) / lanes;
        VectorRow row;
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i)
            row.parts[i] = straddling<first, lanes, Value>(part(i + ahead), part(i + ahead + 1));
        return row;
    }

    /// Takes the sum of two rows wherever that is lower.
    [[gnu::always_inline]] void lower(const VectorRow& from, const VectorRow& by) {
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) parts[i] = lesser(parts[i], from.parts[i] + by.parts[i]);
    }

    /// `before` is nowhere lower than this.
    [[gnu::always_inline]] bool fell_from(const VectorRow& before) const {
        Vector<Value, lanes> fall{};
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) fall = greater(fall, before.parts[i] - parts[i]);
        return folded<Fold::most, Value>(fall) != 0;
    }

    /// Lowers each cost by runs of any length eastward, or westward for a `stride` of -1. Those up
    /// to the stride are done, and `by` holds the costs of such runs. Each round doubles it.
    template <int stride>
    [[gnu::always_inline]] void run_on(const VectorRow& by) {
        if constexpr (2 * stride < block_side && -2 * stride < block_side) {
            VectorRow twice;
#pragma GCC unroll 8
            for (auto& part : twice.parts) part = in_every_lane<lanes>(far_in<Value>);
            twice.lower(by.template moved<stride>(), by);
            lower(moved<2 * stride>(), twice);
            run_on<2 * stride>(twice);
        }
    }

    [[gnu::always_inline]] Vector<Value, lanes> part(int i) const {
        return i >= 0 && i < count ? parts[i] : in_every_lane<lanes>(far_in<Value>);
    }

    Vector<Value, lanes> parts[count];
};

}  // namespace wayfare::pathing::detail
