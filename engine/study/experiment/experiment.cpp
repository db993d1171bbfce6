#include "engine/study/experiment/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/study/experiment/scenes.hpp"

namespace wayfare {

Experiment::Experiment(BothLevels<Scene> scenes, Point corner, const ExperimentPlan& plan)
    : scenes_(std::move(scenes)), plan_(plan) {
    const auto& [baseline, edited] = scenes_;
    const bool can_empty = !is_endless(baseline) && !is_endless(edited);
    runs_ = {.seconds = plan.seconds.value_or(can_empty ? 600 : 120),
             .can_empty = can_empty,
             .is_solid = baseline.settings.is_solid() || edited.settings.is_solid(),
             .corner = corner,
             .cautions = cautions_about(baseline, edited)};

    if (plan.seeds < ExperimentPlan::fewest_seeds || plan.seeds > ExperimentPlan::most_seeds ||
        runs_.seconds < 1 || runs_.seconds > ExperimentPlan::longest)
        throw Refused(fmt::format("an experiment takes {} to {} seeds, and 1 to {} seconds",
                                  ExperimentPlan::fewest_seeds, ExperimentPlan::most_seeds,
                                  ExperimentPlan::longest));
    if (!is_endless(baseline) && head_count(baseline) == 0)
        throw Refused("the baseline has nobody to run: give the level agents or a spawner first");
    for (const Scene& scene : scenes_) {
        if (const auto reason = refusal(scene)) throw Refused(*reason);
    }
}

void Experiment::step() {
    if (done()) return;
    const std::size_t level = runs_done() % 2;
    if (!trial_) {
        trial_.emplace(varied(scenes_[level], runs_done() / 2 + 1), runs_.seconds, plan_.threads);
        return;
    }
    trial_->tick();
    if (!trial_->done()) return;
    runs_.results[level].push_back(trial_->result());
    trial_.reset();
}

double Experiment::progress() const {
    return (static_cast<double>(runs_done()) + (trial_ ? trial_->progress() : 0)) /
           static_cast<double>(run_count());
}

}  // namespace wayfare
