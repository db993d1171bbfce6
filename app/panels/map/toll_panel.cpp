#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

constexpr Rgb toll_colour = 0xe0245e;

/// Tints the tiles that have a toll, and has a card for the Toll tool.
class TollPanel : public Feature {
public:
    explicit TollPanel(Editor& editor) : editor_(editor) {}

    void draw_ground(const MapPainter& painter) override {
        std::vector<const Tolls*> shown;
        for (const auto& [kind, tolls] : editor_.world().tolls) {
            if (tolls.has_any_on(painter.camera().level) &&
                (paints() ? kind == chosen_kind() : is_shown_))
                shown.push_back(&tolls);
        }
        if (shown.empty()) return;
        painter.shade(painter.visible(), [&](Point tile) {
            std::uint16_t hundredths = 0;
            for (const Tolls* const tolls : shown)
                hundredths = std::max(hundredths, tolls->at(tile));
            if (hundredths == 0) return Ink{};
            return Ink{toll_colour, std::min(0.15 + 0.04 * std::log2(1 + hundredths / 100.0), 0.7)};
        });
    }

    void menu(Menu menu) override {
        if (menu == Menu::view &&
            ui::menu_item("Tolls", "", "Tint the tiles that some kind avoids, deeper for more.",
                          true, is_shown_))
            is_shown_ = !is_shown_;
    }

    void windows() override {
        if (!paints()) return;
        const Rect area = editor_.view().area();
        ui::begin_card("tolls", {area.right() - ui::em() * 4, area.y + area.height * 0.25F},
                       {1, 0.5F}, 17 * ui::em());
        ui::heading("Tolls");
        ui::kind_choice("For", editor_.toolbox().spawning().kind, editor_.simulation().kinds(),
                        "The kind whose tolls are shown and painted.");
        ui::slider("Toll", editor_.toolbox().brush().toll, {0.01, 600, "%.2f", true},
                   "What its routes count for each tile, on top of the cost. It walks no slower "
                   "there. Ctrl and click to type a number.");
        if (const ui::OnlyIf available(editor_.world().tolls.contains(chosen_kind()),
                                       "this kind has no tolls.");
            ui::button("Clear them", "Remove all this kind's tolls."))
            clear();
        ui::end_card();
    }

private:
    bool paints() const { return editor_.toolbox().is_chosen(Icon::toll); }
    const std::string& chosen_kind() const {
        return editor_.toolbox().spawning().kind_in(editor_.simulation()).name;
    }

    void clear() {
        const TileMap& map = editor_.world().map;
        std::vector<Command> paints;
        paints.reserve(map.levels());
        for (int level = 0; level < map.levels(); ++level)
            paints.emplace_back(command::Paint{
                .rects = {map.bounds()}, .level = level, .toll = 0, .kind = chosen_kind()});
        editor_.document().edit("Remove tolls", paints);
    }

    Editor& editor_;
    bool is_shown_ = true;
};

}  // namespace

void add_toll_panel(Editor& editor) {
    editor.add_feature<TollPanel>(editor);
}

}  // namespace wayfare
