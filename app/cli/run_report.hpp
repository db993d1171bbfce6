#pragma once

#include "app/cli/answer.hpp"
#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"
#include "engine/study/arrivals.hpp"

namespace wayfare::cli {

/// What `simulate` says of a run.
Answer report_on(const Simulation& simulation, const std::optional<Arrivals>& arrivals,
                 const Arguments& arguments);

/// Prints that as text.
void describe_run(const Answer& answer, const Console& console);

}  // namespace wayfare::cli
