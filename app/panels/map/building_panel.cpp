#include "app/panels/map/building_panel.hpp"

#include <algorithm>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/sim/building.hpp"

namespace wayfare {
namespace {

/// The tools that make a building, and what the level that is shown still lacks.
class BuildingPanel : public Feature {
public:
    explicit BuildingPanel(Editor& editor) : editor_(editor) {}

    void panel(Tab tab) override {
        if (tab != Tab::build) return;
        ui::heading("Rooms and floors");
        const float width = ui::shared_width(4) * 0.88F;
        for (const Icon icon : {Icon::room, Icon::door, Icon::stairs}) {
            Tool& tool = editor_.toolbox().tool_with(icon);
            const ToolFace face = tool.face();
            if (ui::button(face.name, face.name + " (" + face.key + ")\n" + face.help,
                           {width, editor_.toolbox().is_chosen(tool)}))
                editor_.toolbox().choose(tool);
            ui::same_line();
        }
        if (const ui::OnlyIf available(editor_.world().map.levels() < pathing::max_levels,
                                       "there is no room for more levels.");
            ui::button("Add level", "Put a level of air on top, to build an upper floor on.",
                       {ui::shared_width(1)}))
            add_level_to_build_on(editor_);
        advise();
    }

private:
    void advise() const {
        const World& world = editor_.world();
        const int level = editor_.view().camera().level;
        if (level == 0) return;
        const bool is_reached = std::ranges::any_of(world.links, [&](const Link& link) {
            return (level_of(link.from) == level) != (level_of(link.to) == level);
        });
        if (world.map.blank(level)) {
            ui::note("This level is all air. Drag a room, or paint floor. X and Z change level.");
        } else if (!is_reached) {
            ui::note("Nothing leads to this level yet. Drag stairs on its floor.", Tone::warning);
        }
        const auto terrain = find_terrain(world.palette, editor_.toolbox().brush().terrain);
        if (terrain && world.palette[*terrain].pattern == Pattern::road)
            ui::note("Up here, a narrow road is a bridge and is seen from below. A floor is not.");
    }

    Editor& editor_;
};

}  // namespace

void paint_with_floor(Editor& editor) {
    const Terrain floor = floor_terrain(editor.world().palette);
    if (!editor.edit(command::SetTerrain{floor.name, floor})) return;
    editor.toolbox().brush().terrain = floor.name;
    editor.toolbox().brush().paints_cost = false;
}

void add_level_to_build_on(Editor& editor) {
    if (!editor.edit(command::AddLevel{})) return;
    editor.view().go_to_level(editor.world().map.levels() - 1);
    if (editor.world().palette.size() < max_terrains) paint_with_floor(editor);
}

void add_building_panel(Editor& editor) {
    editor.add_feature<BuildingPanel>(editor);
}

}  // namespace wayfare
