#pragma once

#include <optional>
#include <string>

#include "engine/sim/agent_view.hpp"
#include "engine/study/priced_line.hpp"

namespace wayfare {

/// Why an agent's route is what it is.
enum class Cause {
    // It is the best route.
    direct,          ///< It runs as straight as the rules allow.
    cheaper_detour,  ///< The straight line costs more.
    links,           ///< It takes some.
    timetable,       ///< It goes round a timed door, which is quicker than waiting.
    walls,           ///< The straight line is blocked.
    // It is not.
    weight,
    heuristic,  ///< One that overestimates.
    greedy,     ///< A search that ignores costs.
    hierarchy,
    older_than_edit,
    blocked_by_edit,
    head_start,
    shaping,  ///< It was smoothed, or joined to the rest of an earlier plan.
};

/// An agent's route beside the others that it could take, all for its own kind.
struct Explanation {
    PricedLine route;
    PricedLine best;
    PricedLine straight;
    std::optional<PricedLine> alternative;  ///< The best through a chosen tile, if there is one.
    Cause cause = Cause::direct;
    pathing::SearchOptions planned_with;

    bool is_best() const { return cause <= Cause::walls; }
};

/// The cause in a sentence or two, with its figures.
std::string verdict_of(const Explanation& explanation);

/// How a kind's routes are shaped. Those of agents that take up room are not.
pathing::Smoothing smoothing_for(const Kind& kind, const Settings& settings);

/// Why an agent planned, in a few words.
std::string words_for(PlanReason reason);

/// A share as a percentage, with more decimals the smaller it is: 0.0123 is "1.2%".
std::string percentage(double share);

}  // namespace wayfare
