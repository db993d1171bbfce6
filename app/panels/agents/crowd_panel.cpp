#include <string>

#include "app/overlays/traffic_overlay.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/gfx/tracks.hpp"

namespace wayfare {
namespace {

class CrowdPanel : public Feature {
public:
    explicit CrowdPanel(Editor& editor) : editor_(editor) {}

    void draw_ground(const MapPainter& painter) override {
        if (show_traffic_) draw_traffic(painter, editor_.simulation());
        tracks_.draw(painter);
    }

    void ticked() override {
        if (!show_tracks_) return;
        // Tracks lead out of view a little, so that none vanishes at the edge.
        constexpr int margin = 12;
        const Camera& camera = editor_.view().camera();
        tracks_.record(editor_.simulation(), camera.tiles_in(camera.viewport).grown(margin));
    }

    void command_issued(const Command& command) override {
        if (is_one_of<command::Remove, command::RemoveKind, command::Resize>(command)) tracks_ = {};
    }

    void scene_opened() override {
        show_traffic_ = false;
        tracks_ = {};
    }

    void panel(Tab tab) override {
        if (tab != Tab::agents ||
            !ui::section("Crowds and traffic", "Where agents go, and how they avoid a crush.",
                         true)) {
            return;
        }
        const Settings& settings = editor_.simulation().settings();
        if (bool shown = show_tracks_; ui::checkbox("Show tracks", shown, tracks_tip))
            toggle_tracks();
        ui::second_column();
        ui::checkbox("Show traffic", show_traffic_, traffic_tip);
        const Setting& congestion = setting_called("congestion");
        const std::string label(congestion.label);
        if (settings.is_solid()) {
            if (bool avoids = settings.congestion > 0;
                ui::checkbox(label, avoids,
                             "Routes count what each queue has lately cost, so agents take another "
                             "gate when that is quicker."))
                editor_.edit(command::Set{{"congestion", avoids ? 1 : 0}});
            return;
        }
        double percent = 100 * settings.congestion;
        if (ui::settling_slider(label, percent,
                                {0, 100 * congestion.range.usual_most, "busiest +%.0f%%"},
                                std::string(congestion.help))) {
            editor_.edit(command::Set{{"congestion", percent / 100}});
        }
    }

    void menu(Menu menu) override {
        if (menu != Menu::view) return;
        if (ui::menu_item("Tracks", "", tracks_tip, true, show_tracks_)) toggle_tracks();
        if (ui::menu_item("Traffic", "", traffic_tip, true, show_traffic_))
            show_traffic_ = !show_traffic_;
    }

private:
    static constexpr const char* tracks_tip =
        "As they walk, the agents in view leave lines that last three seconds.";
    static constexpr const char* traffic_tip =
        "A heat map of where agents have lately walked: purple is quiet, red is busy and pale "
        "yellow is the busiest.";

    void toggle_tracks() {
        show_tracks_ = !show_tracks_;
        tracks_ = {};
    }

    Editor& editor_;
    Tracks tracks_;
    bool show_tracks_ = false;
    bool show_traffic_ = false;
};

}  // namespace

void add_crowd_panel(Editor& editor) {
    editor.add_feature<CrowdPanel>(editor);
}

}  // namespace wayfare
