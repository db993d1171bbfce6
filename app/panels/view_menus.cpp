#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "app/panels/features.hpp"
#include "app/panels/widgets.hpp"

namespace wayfare {
namespace {

bool list_shortcuts(const Editor& editor) {
    std::vector<Shortcut> rows{{"Wheel", "Zoom about the mouse"},
                               {"Middle drag", "Pan"},
                               {"Space+drag", "Pan"},
                               {"Arrows, WASD", "Pan"},
                               {"Right drag", "Erase"},
                               {"Alt+click", "Pick a terrain"},
                               {"1 to 0", "Choose a terrain"},
                               {"Ctrl+click", "Type into a slider"}};
    for (const Shortcut& shortcut : editor.shortcuts()) {
        if (!shortcut.does.empty()) rows.push_back({shortcut.keys, shortcut.does});
    }
    if (ImGui::BeginTable("shortcuts", 4)) {
        for (const float share : {1.0F, 2.0F, 1.0F, 2.0F}) {
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, share);
        }
        const std::size_t half = (rows.size() + 1) / 2;
        for (std::size_t cell = 0; cell < rows.size(); ++cell) {
            const Shortcut& row = rows[cell / 2 + cell % 2 * half];
            ImGui::TableNextColumn();
            ui::text(row.keys, colours::accent);
            ImGui::TableNextColumn();
            ui::text(row.does);
        }
        ImGui::EndTable();
    }
    return ui::button("Close", "Close this list (Escape).",
                      {.width = 6 * ui::em(), .primary = true});
}

class ViewMenus : public Feature {
public:
    explicit ViewMenus(Editor& editor) : editor_(editor) {
        const auto toggle = [](bool& flag) { return [&flag] { flag = !flag; }; };
        editor.add_shortcut({"Ctrl+Z", "Undo", [&editor] { editor.undo(); }, true});
        editor.add_shortcut({"Ctrl+Y", "Redo", [&editor] { editor.redo(); }, true});
        editor.add_shortcut({"Ctrl+Shift+Z", "", [&editor] { editor.redo(); }, true});
        editor.add_shortcut({"P", "Pause", toggle(editor.paused)});
        editor.add_shortcut({".", "Run one tick", [&editor] { editor.step(); }, true});
        editor.add_shortcut({"F", "Fit the map", [this] { fit(); }});
        editor.add_shortcut({"C", "Show costs", toggle(editor.preferences.show_costs)});
        editor.add_shortcut({"F1", "This list", [this] { show_shortcuts(); }});
    }

    void scene_opened() override { hint_closed_ = false; }

    void menu(Menu menu) override {
        if (menu == Menu::edit) {
            if (ui::menu_item("Undo", "Ctrl+Z", "Take back the last edit.", editor_.can_undo())) {
                editor_.undo();
            }
            if (ui::menu_item("Redo", "Ctrl+Y", "Make it again.", editor_.can_redo()))
                editor_.redo();
            if (ui::menu_item("Remove the markers", "", "Take S and G off the map.")) {
                editor_.annotations.start = editor_.annotations.goal = std::nullopt;
            }
            ImGui::Separator();
        } else if (menu == Menu::view) {
            view_menu();
        } else if (menu == Menu::help) {
            if (ui::menu_item("Shortcuts", "F1", "List the keys and buttons.")) show_shortcuts();
            if (ui::menu_item("Show the hint", "", "Bring back this map's sentence on what to try.",
                              hint_closed_)) {
                hint_closed_ = false;
            }
        }
    }

    void windows() override {
        const std::string& hint = editor_.annotations.hint;
        const bool split = editor_.camera.viewport.width < editor_.map_area.width;
        const bool wanted = !hint.empty() && !hint_closed_;
        editor_.hint_height = wanted ? static_cast<int>(2.8F * ui::em()) : 0;
        if (!wanted || split) return;
        const Rect area = editor_.map_area;
        const float room =
            std::min(ImGui::CalcTextSize(hint.c_str()).x + 1, area.width - 6 * ui::em());
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::em() * 0.8F, ui::em() * 0.25F});
        ui::begin_card("hint", {area.x + area.width / 2.0F, area.y + ui::em() * 0.6F}, {0.5F, 0});
        ImGui::PopStyleVar();
        ImGui::AlignTextToFramePadding();
        ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + room);
        ImGui::TextUnformatted(hint.c_str());
        ImGui::PopTextWrapPos();
        ui::same_line();
        hint_closed_ = ui::icon_button(Icon::close, "Close the hint", "Hide this hint.");
        ui::end_card();
    }

private:
    void fit() { editor_.wanted_view = editor_.world().map.bounds(); }

    void show_shortcuts() {
        editor_.dialogs.push_back({"Shortcuts", [this] { return list_shortcuts(editor_); }, 46});
    }

    void view_menu() {
        Preferences& preferences = editor_.preferences;
        const auto toggle = [](ui::Words label, ui::Words keys, bool& flag, ui::Words tip) {
            if (ui::menu_item(label, keys, tip, true, flag)) flag = !flag;
        };
        if (ui::menu_item("Fit the map", "F", "Show the whole map.")) fit();
        toggle("Costs as numbers", "C", preferences.show_costs,
               "Close up, write each tile's cost.");
        toggle("Explored tiles", "", preferences.show_explored,
               "Tint the tiles that the markers' search looked at.");
        toggle("Minimap", "", preferences.show_minimap,
               "Show the whole map in a corner while part of it is out of view.");
        if (!ImGui::BeginMenu("Interface size")) return;
        for (const double size : {0.75, 1.0, 1.25, 1.5, 2.0}) {
            if (ui::menu_item(fmt::format("{:g}%", size * 100), "",
                              "The size of text and controls.", true,
                              preferences.interface_size == size)) {
                preferences.interface_size = size;
            }
        }
        ImGui::EndMenu();
    }

    Editor& editor_;
    bool hint_closed_ = false;
};

}  // namespace

void add_view_menus(Editor& editor) {
    editor.add_feature<ViewMenus>(editor);
}

}  // namespace wayfare
