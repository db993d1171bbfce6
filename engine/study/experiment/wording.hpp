#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/study/experiment/comparison.hpp"

// An experiment's outcome in words, as both the window and the terminal give it.
namespace wayfare {

/// Such as "The edit is better".
std::string headline_of(Effect verdict);
/// What the verdict rests on, in a sentence or two.
std::string reasons_for(const LevelComparison& comparison);
/// How it was run, such as "5 seeds, each for 120 s".
std::string conditions_of(const ExperimentRuns& runs);
/// The runs' own cautions, and those about their outcome.
std::vector<std::string> cautions_about(const ExperimentRuns& runs,
                                        const LevelComparison& comparison);

/// A row of a table: the label, the baseline, the edited level and the change.
std::array<std::string, 4> cells_of(const MeasureComparison& row);
/// The place, the time lost in each level, and the longest queue in each.
std::array<std::string, 4> cells_of(const ChokeComparison& choke);

}  // namespace wayfare
