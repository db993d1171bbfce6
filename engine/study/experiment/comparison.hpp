#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "engine/study/experiment/experiment.hpp"

// What an experiment's runs say about an edit.
namespace wayfare {

/// A figure that each run gives.
struct Measure {
    double TrialResult::*value;
    const char* key;  ///< In JSON and CSV.
    const char* label;
    const char* help;
    bool is_time;
    bool more_is_better = false;
    /// How the verdict says that it fell, and that it rose, with {} for the amount. One without
    /// these has no say in the verdict.
    const char* fell = nullptr;
    const char* rose = nullptr;

    bool decides() const { return fell != nullptr; }
};

std::span<const Measure> all_measures();

/// How a figure varies between seeds.
struct SeedSpread {
    double mean = 0;
    double deviation = 0;  ///< The sample's standard deviation.
    double least = 0;
    double most = 0;

    /// There must be at least two.
    static SeedSpread of(std::span<const double> values);
};

/// What an edit did. Only a whole experiment can be `mixed`.
enum class Effect { unclear, better, worse, mixed };

struct MeasureComparison {
    const Measure* measure;
    BothLevels<SeedSpread> spreads{};
    double change = 0;  ///< The mean of the differences between the two runs of each seed.
    /// Half the width of the 99% confidence interval of that, by Student's t.
    double noise = 0;
    bool is_large = false;  ///< Whether the change is past the tolerance.
    Effect effect = Effect::unclear;
};

/// One place's choke in both levels. Figures are means over the seeds.
struct ChokeComparison {
    Point at;  ///< On the edited map, or off it if a resize has cut the place off.
    BothLevels<double> lost{};
    BothLevels<double> longest_queue{};
};

struct LevelComparison {
    Effect verdict = Effect::unclear;
    std::vector<MeasureComparison> measures{};  ///< Those that mean something for these levels.
    BothLevels<int> runs_not_emptied{};
    std::vector<ChokeComparison> chokes{};  ///< The worst in either level first.
    /// The arrivals by each second from 0, until the last run was over.
    std::vector<BothLevels<SeedSpread>> arrivals{};
};

/// A change that is a smaller share of the baseline's figure is too small to matter.
inline constexpr double usual_tolerance_percent = 2;

/// A change counts only if it is past both the noise and the tolerance.
LevelComparison compare_levels(const ExperimentRuns& runs,
                               double tolerance_percent = usual_tolerance_percent);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::Effect> {
    static constexpr auto all =
        std::to_array<std::string_view>({"unclear", "better", "worse", "mixed"});
};
