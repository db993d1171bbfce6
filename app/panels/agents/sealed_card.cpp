#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "app/overlays/sealed_study.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/figure_table.hpp"

namespace wayfare {
namespace {

std::string words_for_access(Access access) {
    return std::array{"", "sealed", "no way in", "no way out"}[static_cast<std::size_t>(access)];
}

class SealedCard : public Feature {
public:
    explicit SealedCard(Editor& editor)
        : editor_(editor), study_(editor.add_feature<SealedStudy>(editor)) {}

    void scene_opened() override { is_shown_ = false; }

    void menu(Menu menu) override {
        if (menu == Menu::view && ui::menu_item("Sealed-off areas", "", tip, true, is_shown_))
            is_shown_ = !is_shown_;
    }

    void panel(Tab tab) override {
        if (tab == Tab::build) ui::checkbox("Show sealed-off areas", is_shown_, tip);
    }

    void windows() override {
        if (!is_shown_ || editor_.view().is_split()) return study_.ask({});
        ui::begin_card_clear_of("sealed", editor_.view(), listed_, {0, 0}, 18 * ui::em());
        ui::heading("Sealed-off areas");
        ui::kind_choice("For", kind_, editor_.simulation().kinds(),
                        "The kind of agent whose walls and width count.");
        const std::optional<Point> start = editor_.annotations().start;
        {
            const ui::OnlyIf available(start.has_value(), "place S with the Markers tool (M).");
            ui::checkbox("Start from S", starts_from_marker_,
                         "The main area is the one round S, and not the largest.");
        }
        study_.ask(SealedStudy::Question{kind_, starts_from_marker_ ? start : std::nullopt});
        study_.answer() ? findings(*study_.answer()) : ui::note("Working it out...");
        if (ui::button("Close", "Take the tint off the map.", {.width = ui::shared_width(1)}))
            is_shown_ = false;
        ui::end_card();
    }

private:
    static constexpr const char* tip =
        "Tint every area from which an agent cannot get to the main area and back.";

    void findings(const SealedAreas& found) {
        listed_.clear();
        if (!found.home) return ui::note("This kind has nowhere to stand.", Tone::warning);
        if (starts_from_marker_ && editor_.annotations().start &&
            found.home != editor_.annotations().start)
            ui::note("It cannot stand on S, so the main area is the largest.", Tone::warning);
        if (found.areas.empty()) return ui::note("Nothing is sealed off.", Tone::good);
        constexpr std::array<ui::FigureColumn, 3> columns{
            {{"Place", "Click one to look at it.", 0.36F},
             {"Tiles", "On how many the agent can stand.", 0.6F},
             {"Access", "From and to the main area.", 1}}};
        constexpr std::size_t most_listed = 6;
        ui::figure_headings(columns);
        for (std::size_t i = 0; i < std::min(found.areas.size(), most_listed); ++i) {
            const SealedArea& area = found.areas[i];
            listed_.push_back(area.bounds);
            const std::array cells{spell(area.tile), ui::grouped(area.size),
                                   words_for_access(area.access)};
            if (!ui::figure_row(fmt::format("Area {}", i + 1), columns, cells, "Look at this area.",
                                lighter(colour_of_access(area.access), 70)))
                continue;
            constexpr int margin = 12;
            editor_.view().show(area.bounds.grown(margin));
        }
        if (found.areas.size() > most_listed) {
            const auto rest = static_cast<std::int64_t>(found.areas.size() - most_listed);
            ui::note("and " + ui::grouped(rest) + " more");
        }
    }

    Editor& editor_;
    SealedStudy& study_;
    bool is_shown_ = false;
    KindId kind_ = 0;
    bool starts_from_marker_ = false;
    std::vector<Rect> listed_;  // The areas on the card.
};

}  // namespace

void add_sealed_card(Editor& editor) {
    editor.add_feature<SealedCard>(editor);
}

}  // namespace wayfare
