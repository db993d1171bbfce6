#include <fmt/format.h>
#include <imgui.h>

#include <optional>
#include <utility>

#include "app/editor/weight_study.hpp"
#include "app/panels/features.hpp"
#include "app/panels/tune/sweep_chart.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

class SweepPanel : public Feature {
public:
    explicit SweepPanel(Editor& editor)
        : editor_(editor),
          study_(editor.add_feature<WeightStudy>(editor)),
          found_(study_.findings()) {}

    void panel(Tab tab) override {
        if (tab != Tab::tune ||
            !ui::section("What the weight costs",
                         "Measure speed against the quality of routes, on this map.", true)) {
            return;
        }
        if (const std::optional<Sweep>& sweep = study_.sweep()) {
            ui::progress(
                sweep->progress(),
                sweep->preparing() ? "Studying the map" : "Trying each trip at each weight",
                "It works on a copy of the map, so you can go on painting.");
            if (ui::button("Cancel", "Stop the sweep.")) study_.cancel();
            return;
        }
        if (ui::button("Sweep the weight",
                       "Search a sample of the agents' trips at weights from 1 to 5, or random "
                       "trips if they have none. The agents are not disturbed.",
                       {.width = ui::shared_width(1), .primary = found_.rows.empty()})) {
            study_.begin();
        }
        if (!found_.rows.empty()) findings();
    }

private:
    const Settings& settings() const { return editor_.simulation().settings(); }

    void findings() {
        ui::note(fmt::format("{} {}, with {} and the {} heuristic.", found_.trips,
                             found_.agents_own ? "of the agents' trips" : "random trips",
                             title_of(found_.options.algorithm),
                             title_of(found_.options.heuristic)));
        if (study_.is_outdated())
            ui::note("The map or the settings have changed since.", Tone::warning);

        const double current = settings().search.weight;
        const std::optional<SweepRow> advice = fastest_within(found_.rows, loss_percent_ / 100);
        const ui::SweepMarks marks{current, advice ? std::optional(advice->weight) : std::nullopt,
                                   loss_percent_ / 100};
        if (const auto clicked = ui::sweep_charts(found_.rows, marks)) use(*clicked);

        ui::slider("Allowed loss", loss_percent_, {0, 30, "%.1f%%"},
                   "How much more than the best a route may cost, on average.");
        ui::text(advice_in_words(found_.rows, loss_percent_ / 100),
                 advice ? colours::text : colours::accent);
        if (!advice) return;
        ui::note(fmt::format("Weight {:g}: {}", advice->weight, ui::describe(*advice)));
        const bool in_use =
            advice->weight == current && settings().search.algorithm == found_.options.algorithm;
        if (ui::button(
                fmt::format(fmt::runtime(in_use ? "Weight {:g} is in use" : "Use weight {:g}"),
                            advice->weight),
                "Have the agents search with this weight.",
                {.width = ui::shared_width(1), .primary = !in_use, .enabled = !in_use})) {
            use(advice->weight);
        }
        copy_buttons(advice->weight);
    }

    void copy_buttons(double weight) {
        pathing::SearchOptions options = found_.options;
        options.weight = weight;
        const float width = ui::shared_width(2);
        const auto button = [this, width](ui::Words label, const std::string& text) {
            if (!ui::button(label, text, {.width = width})) return;
            platform::copy_text(text);
            editor_.toast("Copied: " + text);
        };
        button("Copy as flags", as_flags(options));
        ui::same_line();
        button("Copy as C++", as_cpp(options));
    }

    void use(double weight) {
        editor_.change_settings({{"algorithm", found_.options.algorithm}, {"weight", weight}});
    }

    Editor& editor_;
    WeightStudy& study_;
    const WeightStudy::Findings& found_;
    double loss_percent_ = usual_loss_percent;
};

}  // namespace

void add_sweep_panel(Editor& editor) {
    editor.add_feature<SweepPanel>(editor);
}

}  // namespace wayfare
