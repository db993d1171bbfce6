#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/overlays/comparer.hpp"
#include "app/panels/debug/debug_panels.hpp"
#include "app/panels/search/setting_controls.hpp"
#include "app/panels/widgets/figure_table.hpp"
#include "engine/study/narration.hpp"
#include "engine/study/option_text.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

constexpr std::array<ui::FigureColumn, 5> standing_columns{{
    {"Set-up", "Click a row to change how it searches.", 0.14F},
    {"Cost", "What its route costs.", 0.3F},
    {"Excess",
     "How much dearer its route is than the best. A route at any angle can beat the best route of "
     "steps.",
     0.51F},
    {"Expanded", "How many tiles it expanded.", 0.75F},
    {"Time", "What the search takes on one core with nobody watching, once it knows the map.", 1},
}};

std::string spell_excess(double excess) {
    return std::abs(excess) < 1e-6
               ? "best"
               : fmt::format("{:+.{}f}%", 100 * excess, std::abs(excess) < 0.01 ? 2 : 1);
}

std::string spell_time(double milliseconds) {
    return fmt::format("{:.{}f} ms", milliseconds,
                       milliseconds < 1     ? 3
                       : milliseconds < 100 ? 1
                                            : 0);
}

std::vector<std::string> cells_of_standing(std::size_t place, const Standing& standing) {
    if (standing.refusal) return {letter_of_set_up(place), "refused"};
    if (!standing.result) return {letter_of_set_up(place), "..."};
    const pathing::Result& result = *standing.result;
    return {letter_of_set_up(place),
            result.path.empty() ? "no route" : spell_cost(result.cost, result.cost < 1000 ? 2 : 0),
            standing.excess ? spell_excess(*standing.excess) : "", ui::grouped(result.expanded),
            standing.milliseconds ? spell_time(*standing.milliseconds) : "..."};
}

class ComparerPanel : public Feature {
public:
    ComparerPanel(Editor& editor, Debugger& debugger, Comparer& comparer)
        : editor_(editor), debugger_(debugger), comparer_(comparer) {}

    void panel(Tab tab) override {
        if (tab != Tab::debug || comparer_.panes() == 0) return;
        chosen_ = std::min(chosen_, set_ups().size() - 1);
        table();
        ui::search_legend();
        chosen_set_up();
        const std::vector<Standing>& standings = comparer_.comparison().standings();
        for (std::size_t i = 0; i < standings.size(); ++i) {
            if (!standings[i].refusal) continue;
            ui::note(
                letter_of_set_up(i) + " is refused: " + with_titles(*standings[i].refusal) + ".",
                Tone::bad);
        }
        if (std::ranges::any_of(standings, &Standing::awaits_guides)) {
            ui::progress(
                comparer_.comparison().guide_progress(), "Studying the map",
                "Some of these searches first learn the lie of the land, and then run far faster.");
        }
    }

private:
    void table() {
        ui::figure_headings(standing_columns);
        const std::vector<Standing>& standings = comparer_.comparison().standings();
        for (std::size_t i = 0; i < std::min(standings.size(), set_ups().size()); ++i) {
            const Standing& standing = standings[i];
            const std::string outcome = standing.result
                                            ? narrate(*standing.result)
                                            : with_titles(standing.refusal.value_or(""));
            if (ui::figure_row("Set-up " + letter_of_set_up(i), standing_columns,
                               cells_of_standing(i, standing),
                               describe(set_ups()[i]) + "\n" + outcome + "\nClick to change it.",
                               standing.refusal ? colours::bad : colours::text, i == chosen_)) {
                chosen_ = i;
            }
        }
    }

    void chosen_set_up() {
        const float width = ui::shared_width(2);
        if (const ui::OnlyIf available(set_ups().size() < Comparer::most_set_ups,
                                       "there are four already.");
            ui::button("Add a set-up", "Compare one more way of searching, up to four.",
                       {.width = width})) {
            chosen_ = set_ups().size();
            comparer_.add_set_up();
        }
        ui::same_line();
        if (const ui::OnlyIf available(set_ups().size() > 1, "it is the only one.");
            ui::button("Remove " + letter_of_set_up(chosen_), "Take the chosen set-up out.",
                       {.width = width})) {
            comparer_.remove_set_up(chosen_);
            chosen_ = std::min(chosen_, set_ups().size() - 1);
        }
        ui::heading("Set-up " + letter_of_set_up(chosen_));
        Settings edited{.search = set_ups()[chosen_]};
        const auto refused = [this](const Settings& tried) {
            return refusal(tried.search, *editor_.simulation().grid(
                                             debugger_.trip().value_or(WatchedTrip{}).kind));
        };
        for (const char* name : ui::search_settings) ui::setting(name, edited, refused);
        comparer_.change_set_up(chosen_, edited.search);
    }

    const std::vector<pathing::SearchOptions>& set_ups() const { return comparer_.set_ups(); }

    Editor& editor_;
    Debugger& debugger_;
    Comparer& comparer_;
    std::size_t chosen_ = 0;
};

}  // namespace

void add_comparer_panel(Editor& editor, Debugger& debugger) {
    editor.add_feature<ComparerPanel>(editor, debugger,
                                      editor.add_feature<Comparer>(editor, debugger));
}

}  // namespace wayfare
