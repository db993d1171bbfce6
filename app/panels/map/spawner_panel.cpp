#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "app/overlays/order_overlay.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/spawner_tool.hpp"
#include "engine/sim/editing.hpp"

namespace wayfare {
namespace {

class SpawnerPanel : public Feature {
public:
    explicit SpawnerPanel(Editor& editor) : editor_(editor) { add_spawner_tool(editor, chosen_); }

    void scene_opened() override { chosen_.clear(); }
    void tool_changed() override { chosen_.clear(); }

    void draw_ground(const MapPainter& painter) override {
        const Simulation& simulation = editor_.simulation();
        for (const Spawner& spawner : editor_.world().spawners) {
            const bool is_chosen = spawner.name == chosen_;
            const Rgb colour =
                is_chosen ? colours::accent : to_rgb(simulation.kinds()[kind_of(spawner)].colour);
            const float radius = std::clamp(painter.tile_size() * 0.6F, 6.0F, 24.0F);
            if (is_chosen || editor_.toolbox().is_chosen(Icon::spawner)) {
                painter.arrow(centre_of(spawner.at), centre_of(spawner.to), 2, {colour, 0.7});
                draw_orders(painter, centre_of(spawner.to), spawner.then);
            }
            for (const Point end : {spawner.at, spawner.to}) {
                painter.disc(centre_of(end), radius + 2, {colours::backdrop, 0.7});
                painter.ring(centre_of(end), radius, 2, colour);
            }
            // The start fills up until the next wave.
            const auto filled = static_cast<float>(spawner.phase_at(simulation.ticks())) /
                                static_cast<float>(spawner.every);
            painter.disc(centre_of(spawner.at), radius * (0.3F + 0.6F * filled), {colour, 0.8});
            painter.ring(centre_of(spawner.to), radius / 2, 2, colour);
        }
    }

    void windows() override {
        const std::vector<Spawner>& all = editor_.world().spawners;
        const std::size_t place = place_of(all, chosen_);
        if (place == all.size()) return;
        Spawner spawner = all[place];
        ui::begin_card_clear_of("spawner", editor_.view(), tiles_of(spawner), {1, 0.4F},
                                17 * ui::em());
        ImGui::PushID(chosen_.c_str());
        fields(spawner);
        if (editor_.edit(command::SetSpawner{chosen_, spawner})) chosen_ = spawner.name;
        const float width = ui::shared_width(2);
        if (ui::button("Remove", "Take it off the map. Its agents walk on.", {.width = width}))
            editor_.edit(command::RemoveSpawner{chosen_});
        ui::same_line();
        if (ui::button("Done", "Close this card.", {.width = width})) chosen_.clear();
        ImGui::PopID();
        ui::end_card();
    }

private:
    static std::vector<Rect> tiles_of(const Spawner& spawner) {
        std::vector<Rect> tiles{{spawner.at.x, spawner.at.y, 1, 1},
                                {spawner.to.x, spawner.to.y, 1, 1}};
        for (const Order& order : spawner.then) tiles.push_back(order.goal.parts().front());
        return tiles;
    }

    KindId kind_of(const Spawner& spawner) const {
        return static_cast<KindId>(
            spawner.kind ? place_of(editor_.simulation().kinds(), *spawner.kind) : 0);
    }

    void fields(Spawner& spawner) const {
        ui::name_field(spawner.name);
        ui::readout("Sends from", spell(spawner.at) + " to " + spell(spawner.to),
                    "Drag either end with the Spawner tool to move it.");
        ui::slider("Each wave", spawner.count, {1, 1000, "%.0f", true},
                   "How many agents it sends at a time.");
        ui::ticks_slider("Every", spawner.every, "The time from one wave to the next.");
        const std::vector<Kind>& kinds = editor_.simulation().kinds();
        if (KindId kind = kind_of(spawner);
            ui::kind_choice("Sends", kind, kinds, "Which kind of agent it sends."))
            spawner.kind = kinds[kind].name;
        if (!spawner.then.empty() &&
            ui::button(fmt::format("Drop its later orders ({})", spawner.then.size()),
                       "Its agents go no farther than the first goal. With the Spawner tool, Shift "
                       "and a click adds a waypoint."))
            spawner.then.clear();
        ui::checkbox("Leave at the goal", spawner.leave,
                     "Their last goal takes them off the map. Otherwise they gather there.");
    }

    Editor& editor_;
    std::string chosen_;
};

}  // namespace

void add_spawner_panel(Editor& editor) {
    editor.add_feature<SpawnerPanel>(editor);
}

}  // namespace wayfare
