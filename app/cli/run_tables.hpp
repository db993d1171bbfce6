#pragma once

#include <optional>

#include "app/cli/arguments.hpp"
#include "app/cli/outputs.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare::cli {

/// The tables of --statistics and --trace, which get rows at every tick of a run.
struct RunTables {
    explicit RunTables(const Arguments& arguments);

    /// Adds the rows for the tick that has just run. Throws FileError, and gives up the table that
    /// could not take them.
    void add_tick(const Simulation& simulation);

    std::optional<ResultTable> statistics;
    std::optional<ResultTable> trace;
};

}  // namespace wayfare::cli
