#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "app/editor/experiment_study.hpp"
#include "app/panels/agents/experiment_report.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

class ExperimentPanel : public Feature {
public:
    explicit ExperimentPanel(Editor& editor)
        : editor_(editor), study_(editor.add_feature<ExperimentStudy>(editor)) {}

    void panel(Tab tab) override {
        if (tab != Tab::agents ||
            !ui::section("Experiment", "Find out whether an edit really helps the crowd.", true))
            return;
        if (const std::optional<Experiment>& running = study_.experiment()) {
            ui::progress(
                running->progress(),
                fmt::format("Run {} of {}", running->runs_done() + 1, running->run_count()),
                "It runs copies of both levels, so you can go on editing.");
            if (ui::button("Cancel", "Stop the experiment.")) study_.cancel();
        } else if (editor_.annotations().baseline) {
            offer_run();
        } else {
            ui::note("Keep the level as it is, edit it, and then compare the two.");
            if (ui::button("Keep as baseline", keep_tip, {.width = ui::shared_width(1)}))
                study_.keep_baseline();
        }
    }

    void windows() override {
        if (!study_.findings() || !shows_report_ || !editor_.side_panel().shows(Tab::agents))
            return;
        std::vector<Rect> chokes;
        for (const ChokeComparison& choke : study_.findings()->comparison.chokes)
            chokes.push_back({choke.at.x, choke.at.y, 1, 1});
        ui::begin_card_clear_of("experiment", editor_.view(), chokes, {0, 1}, 27 * ui::em());
        ui::experiment_report(editor_, *study_.findings());
        if (study_.is_outdated()) ui::note("The scene has changed since.", Tone::warning);
        if (ui::button("Close", "Put the results away.")) shows_report_ = false;
        ui::end_card();
    }

private:
    static constexpr const char* keep_tip =
        "Keep the level as it is now, with its spawners, and its agents as they stood at your last "
        "order. The baseline is saved with the scene.";

    void choose_length() {
        constexpr std::array<std::optional<int>, 7> lengths{
            std::nullopt, 30, 60, 120, 300, 1200, ExperimentPlan::longest};
        std::vector<ui::Option> options{
            {"the usual time", "Two minutes, or up to ten for a crowd that comes to an end."}};
        for (const std::optional<int> seconds : std::span(lengths).subspan(1))
            options.push_back({fmt::format("{} s", *seconds)});
        auto chosen = static_cast<int>(std::ranges::find(lengths, plan_.seconds) - lengths.begin());
        ui::choice("Run for", chosen, options,
                   "The length of each run, which ends sooner if the level empties.");
        plan_.seconds = lengths[chosen];
    }

    void offer_run() {
        if (ui::button("Run the experiment",
                       "Run the baseline and the level as it is now, with the same crowd, for the "
                       "same time and with the same seeds.",
                       {.width = ui::shared_width(1), .primary = true})) {
            study_.begin(plan_);
            shows_report_ = true;
        }
        if (study_.findings() && !shows_report_)
            shows_report_ = ui::button("Show the results", "Those of the last experiment.",
                                       {.width = ui::shared_width(1)});
        choose_length();
        ui::slider("Seeds", plan_.seeds, {ExperimentPlan::fewest_seeds, ExperimentPlan::most_seeds},
                   "How often each level is run, with slightly different speeds and timing. More "
                   "seeds tell a smaller change from luck.");
        const float width = ui::shared_width(2);
        if (ui::button("New baseline", keep_tip, {.width = width})) study_.keep_baseline();
        ui::same_line();
        if (ui::button("Drop baseline", "Take the baseline out of the scene.", {.width = width}))
            study_.drop_baseline();
        if (study_.has_newer_orders())
            ui::note(
                "Both levels start with the baseline's agents, not with those that you have "
                "placed or ordered since.");
    }

    Editor& editor_;
    ExperimentStudy& study_;
    ExperimentPlan plan_;
    bool shows_report_ = false;
};

}  // namespace

void add_experiment_panel(Editor& editor) {
    editor.add_feature<ExperimentPanel>(editor);
}

}  // namespace wayfare
