#pragma once

#include <optional>
#include <string>

#include "engine/formats/scenario.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::cli {

struct Verdict {
    std::optional<std::string> fault{};  ///< Why the answer is wrong, if it is.
    std::optional<double> excess{};      ///< Of a walkable route: 0.02 is 2% over the best.
};

/// Holds a search's answer to its promise. The path is priced afresh from its tiles.
Verdict judge(const pathing::Grid& grid, const ScenarioTrip& trip, const pathing::Result& result,
              pathing::Promise promise);

}  // namespace wayfare::cli
