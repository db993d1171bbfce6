#include "app/panels/map/object_dialog.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/levels/object_uses.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

void set_pin(Editor& editor, Point tile, bool pinned) {
    editor.document().annotate("Pin the level's points", [&](Annotations& placed) {
        std::erase(placed.pins, tile);
        if (pinned) placed.pins.push_back(tile);
    });
}

bool point_buttons(Editor& editor) {
    constexpr std::size_t most_in_view = 10;
    const std::vector<LevelObject>& points = editor.document().level()->content->objects;
    ImGui::BeginChild(
        "points", {0, std::min(points.size(), most_in_view) * ImGui::GetFrameHeightWithSpacing()});
    for (const LevelObject& point : points) {
        bool pinned = std::ranges::count(editor.annotations().pins, point.tile) > 0;
        ImGui::PushID(&point);
        if (ImGui::Checkbox("##pinned", &pinned)) set_pin(editor, point.tile, pinned);
        ui::explain("Point " + point.name, "");
        ImGui::PopID();
        ui::same_line();
        ui::text(point.name + "  at " + std::to_string(point.tile.x) + ", " +
                 std::to_string(point.tile.y));
    }
    ImGui::EndChild();
    const float width = ui::shared_width(2);
    const bool all =
        ui::button("Pin them all", "Put a pin on each of these points.", {width, true});
    for (const LevelObject& point : points) {
        if (all) set_pin(editor, point.tile, true);
    }
    ui::same_line();
    return ui::button("Done", "Close this list.", {width}) || all;
}

struct ObjectDialog {
    Editor& editor;
    std::vector<ObjectSort> sorts;

    bool operator()() {
        constexpr std::size_t most_in_view = 10;
        ImGui::BeginChild("sorts", {0, std::min(sorts.size(), most_in_view) *
                                           ImGui::GetFrameHeightWithSpacing()});
        for (ObjectSort& sort : sorts) row(sort);
        ImGui::EndChild();
        ui::note(
            "Doors start open. A spawner sends its agents to the nearest exit or, with none, as "
            "far as they can walk.");
        const bool has_any = std::ranges::any_of(sorts, [](const ObjectSort& sort) {
            return sort.use == ObjectUse::door || sort.use == ObjectUse::spawner;
        });
        const float width = ui::shared_width(3);
        const bool makes = ui::button("Make them",
                                      has_any ? "Add these doors and spawners, as one edit."
                                              : "Choose doors or spawners first.",
                                      {width, true, has_any});
        if (makes) make();
        ui::same_line();
        const bool pins = ui::button("Pin some...", "Put pins on objects instead.", {width});
        if (pins)
            editor.messages().open(
                {"Pins on the objects", [&editor = editor] { return point_buttons(editor); }, 24});
        ui::same_line();
        return ui::button("Cancel", "Add nothing.", {width}) || makes || pins;
    }

    static void row(ObjectSort& sort) {
        static const std::array<ui::Option, 4> uses{
            {{"nothing"},
             {"doors", "Each covers its object, and can be opened and shut."},
             {"spawners", "Each sends an agent every second."},
             {"exits", "The spawners' agents leave the map there."}}};
        ImGui::PushID(&sort);
        int use = static_cast<int>(sort.use);
        ui::choice(fmt::format("{} x {}", sort.objects.size(), sort.name), use, uses,
                   "What the objects called " + in_quotes(sort.name) + " become.");
        sort.use = static_cast<ObjectUse>(use);
        ImGui::PopID();
    }

    void make() const {
        const World& world = editor.world();
        const std::size_t doors = world.doors.size();
        const std::size_t spawners = world.spawners.size();
        // A doorway may open the way to an exit.
        if (!editor.document().edit("Use the level's objects", doors_from(sorts, world),
                                    [&] { return spawners_from(sorts, editor.simulation()); }))
            return;
        editor.toast(fmt::format("Added {} and {}.", counted(world.doors.size() - doors, "door"),
                                 counted(world.spawners.size() - spawners, "spawner")));
    }
};

}  // namespace

void ask_how_to_use_objects(Editor& editor) {
    editor.messages().open(
        {"The level's objects",
         ObjectDialog{editor, sorts_of(editor.document().level()->content->objects)}, 28});
}

}  // namespace wayfare
