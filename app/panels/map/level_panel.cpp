#include <imgui.h>

#include <algorithm>

#include "app/panels/features.hpp"
#include "app/panels/files/import_dialog.hpp"
#include "app/panels/map/object_dialog.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

class LevelPanel : public Feature {
public:
    explicit LevelPanel(Editor& editor) : editor_(editor), preferences_(editor.preferences()) {
        editor.shortcuts().add({"O", "Walls over the art",
                                [this] { preferences_.show_walls = !preferences_.show_walls; }});
    }

    void panel(Tab tab) override {
        if (tab != Tab::build || !editor_.document().level()) return;
        const GameLevel& level = *editor_.document().level()->content;
        if (level.summary.empty()) return;  // It has not been read.
        ui::heading(level.siblings.size() > 1 ? "Level " + level.name : "Level");
        ui::note(without_options(level.summary), level.lacks_walls ? Tone::warning : Tone::plain);
        if (!level.cost_summary.empty()) ui::note(level.cost_summary);
        const float width = ui::shared_width(2);
        if (!level.art.empty()) {
            ui::checkbox("Its own art", preferences_.show_art, "Draw the level as its game does.");
            ui::second_column();
            const ui::OnlyIf available(preferences_.show_art, "the art is not shown.");
            ui::checkbox("Walls and costs", preferences_.show_walls,
                         "Tint the art: red for walls, and yellow to violet for costs (O).");
        }
        if (ui::button(level.siblings.size() > 1 ? "Level and walls..." : "Choose walls...",
                       "See what else could be the walls and the costs, and what was assumed.",
                       {width})) {
            ask_how_to_import(editor_);
        }
        ui::same_line();
        if (const ui::OnlyIf available(!level.objects.empty(), "the level has no named objects.");
            ui::button("Its objects...", "Make doors, spawners or pins of the level's objects.",
                       {width}))
            ask_how_to_use_objects(editor_);
    }

    void draw(const MapPainter& painter) override {
        constexpr std::size_t most_labels = 100;
        const std::vector<Point>& pins = editor_.annotations().pins;
        if (!editor_.document().level() || pins.size() > most_labels || painter.tile_size() < 6)
            return;
        for (const LevelObject& point : editor_.document().level()->content->objects) {
            if (std::ranges::count(pins, point.tile) == 0) continue;
            painter.label(centre_of(point.tile), point.name, colours::text, 26);
        }
    }

private:
    Editor& editor_;
    Preferences& preferences_;
};

}  // namespace

void add_level_panel(Editor& editor) {
    editor.add_feature<LevelPanel>(editor);
}

}  // namespace wayfare
