#pragma once

#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"
#include "app/cli/verdict.hpp"

namespace wayfare::cli {

/// What `bench` finds, on tiles or on voxels.
struct BenchTotals {
    int queries = 0;
    int wrong = 0;
    int routes = 0;
    std::int64_t edits = 0;
    std::int64_t expanded = 0;
    double query_ms = 0;
    double prepare_ms = 0;
    double edit_ms = 0;
    double excess = 0;
    std::optional<double> max_excess;

    void add(const Verdict& verdict, std::int64_t expansions);
    /// Tells of the query that was just added, from so many in all: its fault, if it is among the
    /// first few.
    void show_latest(const Verdict& verdict, int line, std::size_t all, const Arguments& arguments,
                     const Console& console) const;
    /// Returns the exit status.
    int show(const Arguments& arguments, const Console& console) const;
};

}  // namespace wayfare::cli
