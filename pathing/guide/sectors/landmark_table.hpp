#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "pathing/grid/pages.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The distances from a few landmarks to every node of a graph: a column for each landmark, and
/// a row, within one cache line, for each node.
class LandmarkTable {
public:
    using Value = std::int32_t;
    static constexpr int most_columns = 16;
    /// Out of reach, or too far to count. Capping distances keeps them valid as bounds. It is 0, so
    /// that rows which are never used take no memory.
    static constexpr Value far = 0;

    /// The value of a landmark itself. Distances count up from it.
    static constexpr Value origin = -std::numeric_limits<Value>::max();

    LandmarkTable(std::size_t rows, int columns)
        : rows_(rows),
          columns_(columns),
          values_((rows * columns / most_columns + 2) * most_columns) {}

    LandmarkTable(const LandmarkTable&) = delete;
    LandmarkTable& operator=(const LandmarkTable&) = delete;

    std::size_t rows() const { return rows_; }
    int columns() const { return columns_; }
    std::size_t memory() const { return values_.size() * sizeof(Value); }

    /// Whoever writes must touch() the rows before the next checkpoint.
    Value& at(std::size_t row, int column) { return values_[row * columns_ + column]; }
    /// A row's values. `most_columns` of them may be read, whatever columns() is.
    const Value* row(std::size_t row) const { return values_.data() + row * columns_; }
    void touch(std::size_t first_rows) { values_.touch(0, first_rows * columns_); }

    void archive(auto& io) {
        if (values_.copied(io)) return;
        if (io.loading()) touch(rows_);
        io.sparse_block({values_.data(), rows_ * columns_}, origin, far);
    }

private:
    std::size_t rows_;
    int columns_;
    PagedArray<Value> values_;
};

/// What a table says about the distance from any node to the nearest of some goals.
///
/// No step changes the distance to a landmark by more than it costs. So a node is at least as far
/// from the goals as its value is from the range of theirs.
class LandmarkBound {
public:
    using Value = LandmarkTable::Value;

    /// A bound of 0 everywhere.
    LandmarkBound() {
        lowest_.fill(LandmarkTable::origin);
        highest_.fill(LandmarkTable::far);
    }

    void use(int column, Value lowest_at_goals, Value highest_at_goals) {
        lowest_[column] = lowest_at_goals;
        highest_[column] = highest_at_goals;
    }

    /// Two bounds for one node. The landmarks beyond the goal draw a search along one route. Those
    /// behind the node let it fan out, since every step away from them looks as good as another.
    struct Pair {
        Value beyond = 0;
        Value behind = 0;
    };
    Pair at(const Value* row) const {
        Value beyond = 0;
        Value behind = 0;
        for (int column = 0; column < LandmarkTable::most_columns; ++column) {
            beyond = std::max(beyond, row[column] - highest_[column]);
            behind = std::max(behind, lowest_[column] - row[column]);
        }
        return {beyond, behind};
    }

    void archive(auto& io) {
        for (Value& value : lowest_) io.within(value, LandmarkTable::origin, LandmarkTable::far);
        for (Value& value : highest_) io.within(value, LandmarkTable::origin, LandmarkTable::far);
    }

private:
    std::array<Value, LandmarkTable::most_columns> lowest_{};
    std::array<Value, LandmarkTable::most_columns> highest_{};
};

}  // namespace wayfare::pathing::detail
