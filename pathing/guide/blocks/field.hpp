#pragma once

#include <array>
#include <vector>

#include "pathing/guide/blocks/ground.hpp"
#include "pathing/guide/blocks/rows_to_sweep.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The cost from some seeds to every tile of one block, by sweeps that take a row at a stroke.
/// Costs are in units of the ground's scale, times a factor.
template <typename Value>
class BlockField {
public:
    static constexpr Value far = far_in<Value>;

    explicit BlockField(const BlockGround& ground) : ground_(ground) {}

    /// Forgets every cost.
    void clear(Value factor = 1);
    void seed(Point offset, Value cost);
    /// A row's costs, for a caller that writes many at once. It must then name the rows from which
    /// any other cost may fall, by a bit for each.
    Value* row(int y) { return &costs_[BlockGround::cell_of({0, y})]; }
    void seed_rows(std::uint32_t rows) { seeded_rows_ |= rows; }

    /// Sweeps until every cost is final.
    void solve(WorkMeter& meter) { solve_until({}, -1, meter); }
    /// Sweeps only until `target` costs no more than `enough`.
    void solve_until(Point target, double enough, WorkMeter& meter);

    Value at(Point offset) const { return costs_[BlockGround::cell_of(offset)]; }
    /// Whether this form held every cost. If not, those that are too high read as `far`.
    bool held() const;

    /// Appends the way back from a tile that was reached, without that tile, to a seed of cost 0.
    void trace_back(Point offset, Point corner, std::vector<Point>& path) const;

private:
    template <typename Width>
    void sweep(int target, double enough, WorkMeter& meter);
    template <int lanes, int step>
    bool lower_from_row_before(int row);
    template <int lanes>
    bool lower_along(int row);

    const BlockGround& ground_;
    alignas(64) std::array<Value, BlockGround::cells> costs_;
    std::array<Value, 2> rates_{};  // Straight and diagonal.
    std::uint32_t seeded_rows_ = 0;
};

extern template class BlockField<Narrow>;
extern template class BlockField<Wide>;

}  // namespace wayfare::pathing::detail
