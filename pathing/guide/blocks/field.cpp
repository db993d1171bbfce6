#include "pathing/guide/blocks/field.hpp"

#include "pathing/guide/blocks/vector_row.hpp"

namespace wayfare::pathing::detail {

template <typename Value>
void BlockField<Value>::clear(Value factor) {
    with_vectors([&]<typename Width>(Width) {
        constexpr int lanes = Width::template lanes<Value>;
        for (int cell = 0; cell < BlockGround::cells; cell += lanes) {
            store(&costs_[cell], in_every_lane<lanes>(far));
        }
    });
    rates_ = {static_cast<Value>(ground_.rate(0)) * factor,
              static_cast<Value>(ground_.rate(4)) * factor};
    seeded_rows_ = 0;
}

template <typename Value>
void BlockField<Value>::seed(Point offset, Value cost) {
    Value& known = costs_[BlockGround::cell_of(offset)];
    known = std::min(known, cost);
    seeded_rows_ |= 1U << offset.y;
}

template <typename Value>
template <int lanes, int step>
[[gnu::always_inline]] inline bool BlockField<Value>::lower_from_row_before(int row) {
    using Row = VectorRow<Value, lanes>;
    constexpr auto directions = RowsToSweep::directions(step);
    const int first = BlockGround::cell_of({0, row});
    const Row before = Row::at(&costs_[first]);
    const Row from = Row::at(&costs_[first - step * BlockGround::stride]);
    Row least = before;
    least.lower(from, Row::steps_into(ground_, first, directions[0], rates_[0]));
    least.lower(from.template moved<steps[directions[1]].x>(),
                Row::steps_into(ground_, first, directions[1], rates_[1]));
    least.lower(from.template moved<steps[directions[2]].x>(),
                Row::steps_into(ground_, first, directions[2], rates_[1]));
    least.write(&costs_[first]);
    return least.fell_from(before);
}

// One step each way tells whether any more are needed, and mostly they are not.
template <typename Value>
template <int lanes>
[[gnu::always_inline]] inline bool BlockField<Value>::lower_along(int row) {
    using Row = VectorRow<Value, lanes>;
    const int first = BlockGround::cell_of({0, row});
    Value* const costs = costs_.data() + first;
    const Row east = Row::steps_into(ground_, first, 0, rates_[0]);
    const Row west = Row::steps_into(ground_, first, 1, rates_[0]);
    const Row before = Row::at(costs);
    Row least = before;
    least.lower(before.template moved<1>(), east);
    least.lower(before.template moved<-1>(), west);
    if (!least.fell_from(before)) return false;

    if constexpr (lanes >= 8) {
        Row westward = least;
        least.template run_on<1>(east);
        westward.template run_on<-1>(west);
        least.lower(westward, {});
        least.write(costs);
        return true;
    }
    // Narrow vectors are slower at that than going tile by tile.
    std::array<Value, block_side> eastward;
    std::array<Value, block_side> westward;
    east.write(eastward.data());
    west.write(westward.data());
    Value from_west = far;
    Value from_east = far;
#pragma GCC unroll 8
    for (int x = 0, back = block_side - 1; x < block_side; ++x, --back) {
        costs[x] = from_west = lesser(costs[x], from_west + eastward[x]);
        costs[back] = from_east = lesser(costs[back], from_east + westward[back]);
    }
    return true;
}

template <typename Value>
template <typename Width>
[[gnu::always_inline]] inline void BlockField<Value>::sweep(int target, double enough,
                                                            WorkMeter& meter) {
    constexpr int lanes = Width::template lanes<Value>;
    constexpr double work_per_pass = sizeof(Value) / 8.0;
    RowsToSweep rows(target >= BlockGround::cell_of({0, std::countr_zero(seeded_rows_)}));
    int passes = 0;
    for (; seeded_rows_ != 0; seeded_rows_ &= seeded_rows_ - 1) {
        passes += lower_along<lanes>(std::countr_zero(seeded_rows_)) ? 3 : 1;
        rows.note_change(std::countr_zero(seeded_rows_));
    }
    for (int row = rows.next(); row >= 0 && costs_[target] > enough; row = rows.next()) {
        ++passes;
        if (rows.step() > 0 ? lower_from_row_before<lanes, 1>(row)
                            : lower_from_row_before<lanes, -1>(row)) {
            passes += lower_along<lanes>(row) ? 3 : 1;
            rows.note_change(row);
        }
    }
    meter.spend(work_per_pass * passes);
}

template <typename Value>
void BlockField<Value>::solve_until(Point target, double enough, WorkMeter& meter) {
    with_vectors(
        [&]<typename Width>(Width) { sweep<Width>(BlockGround::cell_of(target), enough, meter); });
}

template <typename Value>
bool BlockField<Value>::held() const {
    if constexpr (std::is_same_v<Value, Narrow>) {
        return with_vectors([&]<typename Width>(Width) {
            return ground_.held_in<Width::template lanes<Narrow>>(costs_);
        });
    }
    return true;
}

// Going on in the same direction is tried first, which is quicker and makes for fewer turns.
template <typename Value>
void BlockField<Value>::trace_back(Point offset, Point corner, std::vector<Point>& path) const {
    int cell = BlockGround::cell_of(offset);
    const auto leads_here = [&](int d) {
        const Value step = ground_.steps_into<Value, 1>(cell, d, rates_[d / 4]);
        return costs_[cell - BlockGround::offset_of(d)] + step <= costs_[cell];
    };
    for (int direction = 0; costs_[cell] != 0; path.push_back(corner + offset)) {
        if (!leads_here(direction)) {
            unsigned leading = 0;
#pragma GCC unroll 8
            for (int d = 0; d < 8; ++d) leading |= (leads_here(d) ? 1U : 0U) << d;
            direction = std::countr_zero(leading);
        }
        cell -= BlockGround::offset_of(direction);
        offset = offset - steps[direction];
    }
}

template class BlockField<Narrow>;
template class BlockField<Wide>;

}  // namespace wayfare::pathing::detail
