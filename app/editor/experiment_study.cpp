#include "app/editor/experiment_study.hpp"

#include <memory>
#include <utility>
#include <variant>

#include "engine/sim/reversal.hpp"

namespace wayfare {

void ExperimentStudy::note_crowd() {
    constexpr std::size_t most_copied = 20'000;
    const Simulation& simulation = editor_.simulation();
    crowd_has_changed_ = false;
    crowd_.reset();
    if (simulation.agent_count() <= most_copied)
        crowd_ = {simulation.saved_agents(), simulation.kinds()};
}

void ExperimentStudy::keep_baseline() {
    if (crowd_has_changed_) note_crowd();
    Scene now = editor_.simulation().scene();
    Scene start = crowd_ ? at_its_start(std::move(now), *crowd_) : at_its_start(std::move(now));
    if (!is_endless(start) && head_count(start) == 0)
        return editor_.toast("There is nobody to run yet. Add a spawner, or agents with a goal.",
                             Tone::warning);
    const Baseline baseline{std::make_shared<const Scene>(std::move(start))};
    editor_.document().annotate("Keep a baseline",
                                [&](Annotations& placed) { placed.baseline = baseline; });
    has_newer_orders_ = false;
    editor_.toast("The baseline is kept. Now edit the level, and run the experiment.", Tone::good);
}

void ExperimentStudy::drop_baseline() {
    editor_.document().annotate("Drop the baseline",
                                [](Annotations& placed) { placed.baseline.reset(); });
}

void ExperimentStudy::begin(const ExperimentPlan& plan) {
    const Baseline& baseline = *editor_.annotations().baseline;
    editor_.messages().attempt("The experiment cannot run", [&] {
        experiment_.emplace(BothLevels<Scene>{at_its_start(*baseline.scene),
                                              at_its_start(editor_.simulation().scene(),
                                                           StartingCrowd::of(baseline))},
                            baseline.corner, plan);
        findings_.reset();
        revision_ = editor_.document().revision();
    });
}

void ExperimentStudy::scene_opened() {
    experiment_.reset();
    findings_.reset();
    has_newer_orders_ = false;
    note_crowd();
    // By the time that the scene was saved, its crowd may have come and gone.
    const std::optional<Baseline>& baseline = editor_.annotations().baseline;
    if (baseline && !baseline->scene->agents.empty()) crowd_ = StartingCrowd::of(*baseline);
}

void ExperimentStudy::command_issued(const Command& command) {
    if (is_about_agents(command) && !is_one_of<command::Replan>(command))
        crowd_has_changed_ = has_newer_orders_ = true;
    if (const auto* const resize = std::get_if<command::Resize>(&command);
        resize != nullptr && crowd_)
        crowd_->corner = crowd_->corner + Point{resize->area.x, resize->area.y};
}

void ExperimentStudy::update(double /*seconds*/) {
    // The user is waiting for this, so it takes more of a frame than other long work does.
    constexpr double slice_ms = 12;
    if (crowd_has_changed_) note_crowd();
    if (!experiment_) return;
    for (const FrameClock clock; !experiment_->done() && clock.busy_ms() < slice_ms;)
        experiment_->step();
    if (!experiment_->done()) return;
    findings_ = {experiment_->runs(), compare_levels(experiment_->runs())};
    experiment_.reset();
    if (!editor_.side_panel().shows(Tab::agents))
        editor_.toast("The experiment has ended. Its results are in the Agents tab.");
}

}  // namespace wayfare
