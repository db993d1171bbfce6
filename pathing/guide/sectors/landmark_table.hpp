#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The distances from a few landmarks to every node of a graph: a column for each landmark, and
/// a row, within one cache line, for each node.
class LandmarkTable {
public:
    using Value = std::int32_t;
    static constexpr int most_columns = 16;
    /// Out of reach, or too far to count. Capping distances keeps them valid as bounds.
    static constexpr Value far = std::numeric_limits<Value>::max();

    LandmarkTable(std::size_t rows, int columns)
        : rows_(rows),
          columns_(columns),
          size_((rows * columns / most_columns + 2) * most_columns),
          values_(static_cast<Value*>(::operator new(memory(), cache_line))) {}

    std::size_t rows() const { return rows_; }
    int columns() const { return columns_; }
    std::size_t memory() const { return size_ * sizeof(Value); }

    /// Sets every value to `far`, a slice at a time, and returns whether that is complete.
    bool fill(WorkMeter& meter) {
        for (; meter.left() && filled_ < size_; filled_ += most_columns) {
            std::fill_n(values_.get() + filled_, most_columns, far);
            meter.spend(0.75);
        }
        return filled_ == size_;
    }

    Value& at(std::size_t row, int column) { return values_.get()[row * columns_ + column]; }
    /// A row's values. `most_columns` of them may be read, whatever columns() is.
    const Value* row(std::size_t row) const { return values_.get() + row * columns_; }

private:
    static constexpr std::align_val_t cache_line{64};

    struct Release {
        void operator()(Value* values) const { ::operator delete(values, cache_line); }
    };

    std::size_t rows_;
    int columns_;
    std::size_t size_;
    std::unique_ptr<Value, Release> values_;
    std::size_t filled_ = 0;
};

/// What a table says about the distance from any node to the nearest of some goals.
///
/// No step changes the distance to a landmark by more than it costs. So a node is at least as far
/// from the goals as its value is from the range of theirs.
class LandmarkBound {
public:
    using Value = LandmarkTable::Value;

    /// A bound of 0 everywhere.
    LandmarkBound() { highest_.fill(LandmarkTable::far); }

    void use(int column, Value lowest_at_goals, Value highest_at_goals) {
        lowest_[column] = lowest_at_goals;
        highest_[column] = highest_at_goals;
    }

    /// Whether a search should run from the goal to this row, rather than from here to the goal.
    /// A landmark behind the goal draws a search along one route, while one behind the start lets
    /// it fan out. Edges cost the same both ways, so it runs towards the one that knows most.
    bool better_backwards(const Value* row) const {
        Value forwards = 0;
        Value backwards = 0;
        for (int column = 0; column < LandmarkTable::most_columns; ++column) {
            forwards = std::max(forwards, row[column] - highest_[column]);
            backwards = std::max(backwards, lowest_[column] - row[column]);
        }
        return backwards > forwards;
    }

    /// The bound at a row.
    Value at(const Value* row) const {
        Value bound = 0;
        for (int column = 0; column < LandmarkTable::most_columns; ++column) {
            const Value below = lowest_[column] - row[column];
            const Value above = row[column] - highest_[column];
            bound = std::max(bound, std::max(below, above));
        }
        return bound;
    }

private:
    std::array<Value, LandmarkTable::most_columns> lowest_{};
    std::array<Value, LandmarkTable::most_columns> highest_{};
};

}  // namespace wayfare::pathing::detail
