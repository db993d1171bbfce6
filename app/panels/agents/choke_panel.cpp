#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/overlays/choke_marks.hpp"
#include "app/overlays/choke_study.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/figure_table.hpp"

namespace wayfare {
namespace {

class ChokePanel : public Feature {
public:
    explicit ChokePanel(Editor& editor)
        : editor_(editor), study_(editor.add_feature<ChokeStudy>(editor)) {}

    void panel(Tab tab) override {
        if (tab != Tab::agents ||
            !ui::section("Where it chokes", "The places that solid agents wait longest for.", true))
            return;
        if (!study_.is_solid())
            return ui::note(
                "These agents never queue. Under On meeting, have them queue or steer.");
        if (bool drawn = study_.is_drawn(); ui::checkbox("Show chokes", drawn, heat_tip))
            study_.set_drawn(drawn);
        ui::second_column();
        if (const ui::OnlyIf available(!study_.chokes().empty(), "there has been no queue yet.");
            ui::button("Count afresh", "Forget the queues so far, to see what chokes now.",
                       {.width = ui::shared_width(1)}))
            study_.count_afresh();
        list_chokes();
        if (study_.is_outdated())
            ui::note("This includes queues from before your last edit.", Tone::warning);
    }

    void menu(Menu menu) override {
        if (menu != Menu::view) return;
        if (const ui::OnlyIf available(study_.is_solid(),
                                       "have agents queue or steer, in the Agents tab.");
            ui::menu_item("Chokes", "", heat_tip, true, study_.is_drawn()))
            study_.set_drawn(!study_.is_drawn());
    }

private:
    static constexpr const char* heat_tip =
        "A heat map of the places that solid agents wait for, with the worst ones numbered.";

    static std::string about(const Choke& choke) {
        constexpr std::array causes{"A narrow place", "A link, such as stairs",
                                    "A timed door, or a wall to break", "A crowded goal",
                                    "A crush on open ground"};
        return fmt::format(
            "{}, at {}. Waiting now: {}. Held up so far: {}. Click to mark it on the map.",
            causes.at(static_cast<std::size_t>(choke.cause)), spell(choke.at), choke.waiting,
            ui::grouped(choke.agents));
    }

    void list_chokes() {
        constexpr std::array<ui::FigureColumn, 4> columns{
            {{"Place", "Click one to look at it.", 0.42F},
             {"Lost", "The time that all agents have lost in its queue.", 0.64F},
             {"Flow", "Agents that pass each second, while it has a queue.", 0.83F},
             {"Queue", "The most agents that have waited for it at once.", 1}}};
        if (study_.chokes().empty()) {
            const bool has_crowd =
                editor_.simulation().agent_count() > 0 || !editor_.world().spawners.empty();
            return ui::note(has_crowd ? "There has been no queue yet."
                                      : "There is no crowd yet. Drag with the Spawner tool (Q).");
        }
        ui::figure_headings(columns);
        for (std::size_t i = 0; i < std::min(study_.chokes().size(), ChokeStudy::most_listed);
             ++i) {
            const Choke& choke = study_.chokes()[i];
            const std::array cells{
                fmt::format("{}.  {}", i + 1, name_of_choke(choke.at, editor_.world())),
                ui::grouped(std::llround(choke.lost)) + " s", fmt::format("{:.1f}/s", choke.flow()),
                std::to_string(choke.longest_queue)};
            if (!ui::figure_row(fmt::format("Choke {}", i + 1), columns, cells, about(choke),
                                colours::text))
                continue;
            study_.set_drawn(true);
            constexpr int margin = 14;
            editor_.view().show(Rect{choke.at.x, choke.at.y, 1, 1}.grown(margin));
        }
    }

    Editor& editor_;
    ChokeStudy& study_;
};

}  // namespace

void add_choke_panel(Editor& editor) {
    editor.add_feature<ChokePanel>(editor);
}

}  // namespace wayfare
