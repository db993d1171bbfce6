#include "pathing/route/cost_matrix.hpp"

#include <array>
#include <memory>

#include "pathing/search/vectors.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Rows are aligned and padded for the widest vectors, so no loop over one has a remainder.
constexpr int most_lanes = 8;

/// So many nodes are taken out in one pass over the rows.
constexpr int nodes_a_pass = 4;

constexpr int padded_length(int cells) {
    return (cells + most_lanes - 1) & -most_lanes;
}

}  // namespace

void CostMatrix::reshape(Shape shape) {
    shape_ = shape;
    rows_done_ = 0;
    const int rows = shape.starts + shape.nodes;
    std::size_t size = most_lanes;
    for (int number = 0; number < rows; ++number) size += padded_length(length_of(number));
    if (size > cells_.size()) {
        cells_ = {};
        cells_ = ZeroedArray<double>(size + size / 2);
    }
    void* first = cells_.data();
    std::size_t room = size * sizeof(double);
    auto* next = static_cast<double*>(std::align(most_lanes * sizeof(double), 0, first, room));
    rows_.resize(rows);
    for (int number = 0; number < rows; ++number) {
        rows_[number] = next;
        next += padded_length(length_of(number));
    }
}

/// Calls `job` with each row from the last to the first. It returns its effort.
template <typename Job>
[[gnu::always_inline]] inline bool CostMatrix::by_rows(Effort& effort, Job job) {
    const int rows = shape_.starts + shape_.nodes;
    int left = rows - rows_done_;
    Effort spare = effort;
    while (left > 0 && spare > 0) spare -= job(--left);
    effort = spare;
    rows_done_ = left > 0 ? rows - left : 0;
    return left == 0;
}

bool CostMatrix::clear(Effort& effort) {
    return by_rows(effort, [&](int number) {
        const int length = padded_length(length_of(number));
        double* const cells = row(number);
        for (int x = 0; x < length; x += most_lanes) std::fill_n(cells + x, most_lanes, far);
        return 8 + length;
    });
}

bool CostMatrix::eliminate(int kept, Effort& effort) {
    return with_vectors([&]<typename Width>(Width) {
        constexpr int lanes = Width::template lanes<double>;
        while (shape_.nodes > kept) {
            const int count = std::min(nodes_a_pass, shape_.nodes - kept);
            if (!eliminate_last<lanes>(count, effort)) return false;
            shape_.nodes -= count;
        }
        return true;
    });
}

/// Offers every row the ways through the last few nodes. Their own rows come first, and each gets
/// the ways through the nodes after it, so they are complete before another row reads them.
template <int lanes>
[[gnu::always_inline]] inline bool CostMatrix::eliminate_last(int count, Effort& effort) {
    const auto [starts, goals, nodes, symmetric] = shape_;
    const int last_row = starts + nodes - 1;
    const int last_column = goals + nodes - 1;
    const int first_short_row = symmetric ? starts : last_row + 1;
    const int shift = goals - starts;  // From a node's row to its column.
    std::array<const double*, nodes_a_pass> onward;
    for (int i = 0; i < nodes_a_pass; ++i) onward[i] = row(last_row - std::min(i, count - 1));

    // Not by_rows(): a lambda might not be inlined, and so not be compiled for wide vectors.
    int number = last_row - rows_done_;
    Effort spare = effort;
    for (; number >= 0 && spare > 0; --number) {
        double* const cells = row(number);
        const int through = std::min(count, last_row - number);
        const bool is_short = number >= first_short_row;
        std::array<double, nodes_a_pass> there;  // The cost of getting to each of those nodes.
        double least = far;
#pragma GCC unroll 4
        for (int i = 0; i < nodes_a_pass; ++i) {
            if (i >= through) {
                there[i] = far;
            } else if (is_short) {
                there[i] = onward[i][number + shift];
            } else {
                there[i] = cells[last_column - i];
#pragma GCC unroll 4
                for (int j = 0; j < i; ++j)
                    there[i] = lesser(there[i], there[j] + onward[j][last_column - i]);
            }
            least = lesser(least, there[i]);
        }
        spare -= 12;
        if (least >= far) continue;

        const int length = is_short ? number + shift : last_column + 1 - through;
        for (int x = 0; x < length; x += lanes) {
            auto best = load<lanes>(cells + x);
#pragma GCC unroll 4
            for (int i = 0; i < nodes_a_pass; ++i)
                best = lesser(best, load<lanes>(onward[i] + x) + there[i]);
            store(cells + x, best);
        }
        spare -= 12 + length * 3 / 4;
    }
    effort = spare;
    rows_done_ = number >= 0 ? last_row - number : 0;
    return number < 0;
}

bool CostMatrix::merge_into(CostMatrix& whole, std::span<const int> rows,
                            std::span<const int> columns, Effort& effort) {
    return by_rows(effort, [&](int number) {
        const double* const own = row(number);
        double* const theirs = whole.row(rows[number]);
        const int length = length_of(number);
        for (int x = 0; x < length; ++x) theirs[columns[x]] = lesser(theirs[columns[x]], own[x]);
        return 12 + 2 * length;
    });
}

}  // namespace wayfare::pathing::detail
