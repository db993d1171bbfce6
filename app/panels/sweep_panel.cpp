#include <fmt/format.h>
#include <imgui.h>

#include <optional>
#include <utility>

#include "app/editor/frame_share.hpp"
#include "app/panels/features.hpp"
#include "app/panels/sweep_chart.hpp"
#include "app/panels/widgets.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

class SweepPanel : public Feature {
public:
    explicit SweepPanel(Editor& editor) : editor_(editor) {}

    void scene_closing() override {
        sweep_.reset();
        rows_.clear();
    }

    void command_issued(const Command& command) override {
        using namespace command;
        edited_since_ |= is_one_of<Paint, SetTerrain, RemoveTerrain, SetKind, RemoveLevel, SetLink,
                                   RemoveLink, SetDoor, RemoveDoor>(command);
    }

    void update() override {
        if (!sweep_) return;
        advance_for_a_frame(*sweep_);
        if (!sweep_->done()) return;
        rows_ = sweep_->rows();
        trips_made_ = sweep_->trips_made();
        sweep_.reset();
        if (rows_.empty()) editor_.toast("There is no trip to sweep on this map.", Tone::warning);
    }

    void panel(Tab tab) override {
        if (tab != Tab::tune ||
            !ui::section("What the weight costs",
                         "Measure speed against the quality of routes, on this map.", true)) {
            return;
        }
        if (sweep_) {
            ui::progress(
                sweep_->progress(),
                sweep_->preparing() ? "Studying the map" : "Trying each trip at each weight",
                "It works on a copy of the map, so you can go on painting.");
            if (ui::button("Cancel", "Stop the sweep.")) sweep_.reset();
            return;
        }
        if (ui::button("Sweep the weight",
                       "Search a sample of the agents' trips at weights from 1 to 5, or random "
                       "trips if they have none. The agents are not disturbed.",
                       {.width = ui::shared_width(1), .primary = rows_.empty()})) {
            begin();
        }
        if (!rows_.empty()) findings();
    }

private:
    const Settings& settings() const { return editor_.simulation().settings(); }

    void begin() {
        const Simulation& simulation = editor_.simulation();
        std::vector<Trip> trips = agents_trips(simulation, usual_sweep_trips);
        agents_own_ = !trips.empty();
        if (!agents_own_)
            trips = random_trips(*simulation.grid(), editor_.world().towns, usual_sweep_trips, 1);
        sweep_.emplace(Scene{editor_.world(), settings(), simulation.kinds()}, std::move(trips),
                       standard_weights(), simulation.agent_count());
        swept_ = sweep_->options();
        settings_then_ = settings();
        edited_since_ = false;
        rows_.clear();
    }

    bool outdated() const {
        pathing::SearchOptions search = settings().search;
        if (search.algorithm == settings_then_.search.algorithm)
            search.algorithm = swept_.algorithm;
        search.weight = swept_.weight;
        return edited_since_ || search != swept_ || settings().movement != settings_then_.movement;
    }

    void findings() {
        ui::note(fmt::format("{} {}, with {} and {}.", trips_made_,
                             agents_own_ ? "of the agents' trips" : "random trips",
                             pathing::name_of(swept_.algorithm),
                             pathing::name_of(swept_.heuristic)));
        if (outdated()) ui::note("The map or the settings have changed since.", Tone::warning);

        const double current = settings().search.weight;
        const std::optional<SweepRow> advice = fastest_within(rows_, loss_percent_ / 100);
        const ui::SweepMarks marks{current, advice ? std::optional(advice->weight) : std::nullopt,
                                   loss_percent_ / 100};
        if (const auto clicked = ui::sweep_charts(rows_, marks)) use(*clicked);

        ui::slider("Allowed loss", loss_percent_, {0, 30, "%.1f%%"},
                   "How much more than the best a route may cost, on average.");
        if (!advice) {
            return ui::note(
                "No weight within that loss is as fast as the search in use at weight 1.",
                Tone::warning);
        }
        ui::text(
            fmt::format("Weight {:g} is the fastest: {}", advice->weight, ui::describe(*advice)));
        const bool in_use =
            advice->weight == current && settings().search.algorithm == swept_.algorithm;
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
        pathing::SearchOptions options = swept_;
        options.weight = weight;
        const float width = ui::shared_width(2);
        const auto button = [this, width](ui::Words label, const std::string& text) {
            if (!ui::button(label, text, {.width = width})) return;
            ImGui::SetClipboardText(text.c_str());
            editor_.toast("Copied: " + text);
        };
        button("Copy as flags", as_flags(options));
        ui::same_line();
        button("Copy as C++", as_cpp(options));
    }

    void use(double weight) {
        editor_.change_settings({.algorithm = swept_.algorithm, .weight = weight});
    }

    Editor& editor_;
    std::optional<Sweep> sweep_;
    std::vector<SweepRow> rows_;
    int trips_made_ = 0;
    bool agents_own_ = false;
    pathing::SearchOptions swept_;
    Settings settings_then_;
    bool edited_since_ = false;
    double loss_percent_ = usual_loss_percent;
};

}  // namespace

void add_sweep_panel(Editor& editor) {
    editor.add_feature<SweepPanel>(editor);
}

}  // namespace wayfare
