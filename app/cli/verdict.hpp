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

/// A search's answer on any sort of map, priced afresh from its path.
struct Audit {
    pathing::Status status;
    std::optional<double> cost;  ///< Nothing if the path is not walkable.
    bool joins_the_ends;
};

/// Holds an answer to its promise. `best` is nothing where there should be no route.
Verdict judge(const Audit& audit, std::optional<double> best, double tolerance,
              pathing::Promise promise);

/// Holds a search's answer to its promise. The path is priced afresh from its tiles.
Verdict judge(const pathing::Grid& grid, const ScenarioTrip& trip, const pathing::Result& result,
              pathing::Promise promise);

}  // namespace wayfare::cli
