#include <string>

#include "app/overlays/traffic_overlay.hpp"
#include "app/panels/features.hpp"
#include "app/panels/search/setting_controls.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

class CrowdPanel : public Feature {
public:
    explicit CrowdPanel(Editor& editor) : editor_(editor) {}

    void draw_ground(const MapPainter& painter) override {
        if (show_traffic_) draw_traffic(painter, editor_.simulation());
    }

    void scene_opened() override { show_traffic_ = false; }

    void panel(Tab tab) override {
        if (tab != Tab::agents ||
            !ui::section("Crowds and traffic", "How agents share the map, and where they go.")) {
            return;
        }
        const Settings& settings = editor_.simulation().settings();
        ui::setting("steer", editor_);
        if (!settings.steer) ui::setting("solid", editor_);
        if (!settings.is_solid()) ui::setting("crowds", editor_);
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
        if (menu == Menu::view && ui::menu_item("Traffic", "", traffic_tip, true, show_traffic_)) {
            show_traffic_ = !show_traffic_;
        }
    }

private:
    static constexpr const char* traffic_tip =
        "A heat map of where agents have lately walked: purple is quiet, red is busy and pale "
        "yellow is the busiest.";

    Editor& editor_;
    bool show_traffic_ = false;
};

}  // namespace

void add_crowd_panel(Editor& editor) {
    editor.add_feature<CrowdPanel>(editor);
}

}  // namespace wayfare
