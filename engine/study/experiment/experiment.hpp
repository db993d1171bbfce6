#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/study/experiment/trial.hpp"

namespace wayfare {

/// Something of the baseline, and then of the edited level.
template <typename Value>
using BothLevels = std::array<Value, 2>;

struct ExperimentPlan {
    static constexpr int fewest_seeds = 3;
    static constexpr int most_seeds = 20;
    static constexpr int longest = 3600;

    /// How long each run is. By default two minutes, or ten for a crowd that can come to an end.
    std::optional<int> seconds{};
    int seeds = 5;  ///< They count from 1.
    int threads = 1;
};

/// All that an experiment has measured.
struct ExperimentRuns {
    int seconds = 0;
    bool can_empty = false;  ///< Whether both crowds can come to an end.
    bool is_solid = false;   ///< Whether either level has solid agents.
    Point corner{};          ///< See Baseline::corner.
    std::vector<std::string> cautions{};
    BothLevels<std::vector<TrialResult>> results{};  ///< By seed.
};

/// Runs a baseline and an edited level for the same time, with the same seeds. It goes a tick at a
/// time, so that a window can fit it into its frames.
class Experiment {
public:
    /// The scenes are at_its_start(). Throws Refused if they, or the plan, cannot be run.
    Experiment(BothLevels<Scene> scenes, Point corner, const ExperimentPlan& plan);

    /// Sets up the next run, or runs one tick of it.
    void step();
    bool done() const { return runs_done() == run_count(); }
    std::size_t runs_done() const { return runs_.results[0].size() + runs_.results[1].size(); }
    std::size_t run_count() const { return 2 * static_cast<std::size_t>(plan_.seeds); }
    /// From 0 to 1.
    double progress() const;
    const ExperimentRuns& runs() const { return runs_; }

private:
    BothLevels<Scene> scenes_;
    ExperimentPlan plan_;
    ExperimentRuns runs_;
    std::optional<Trial> trial_;
};

}  // namespace wayfare
