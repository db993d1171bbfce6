#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"

namespace wayfare {
namespace {

bool list_shortcuts(Editor& editor) {
    std::vector<Shortcut> rows{
        {"Wheel", "Zoom about the mouse"},
        {"Middle drag", "Pan"},
        {"Space+drag", "Pan"},
        {"Arrows, WASD", "Pan"},
        {"Right drag", "Erase"},
        {"Alt+click", "Pick a terrain"},
        {"1 to 0", "Choose a terrain"},
        {"Ctrl+click", "Type into a slider"},
        {"Tab", "Work the panels by keyboard"},
        {platform::keys_for("Ctrl+1") + " to 6", "Choose a tab"},
        {"Right click", "Select tool: send"},
        {platform::keys_for("Ctrl+1") + " to 0", "Select tool: keep a group"},
        {"Shift+arrows", "Nudge the area"}};
    for (const Shortcut& shortcut : editor.shortcuts().all()) {
        if (!shortcut.does.empty()) rows.push_back({shortcut.keys, shortcut.does});
    }
    const std::size_t columns =
        std::clamp<std::size_t>(ImGui::GetContentRegionAvail().x / (19 * ui::em()), 1, 3);
    const std::size_t lines = (rows.size() + columns - 1) / columns;
    rows.resize(lines * columns);
    if (ImGui::BeginTable("shortcuts", static_cast<int>(2 * columns))) {
        for (std::size_t column = 0; column < 2 * columns; ++column)
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch,
                                    column % 2 == 0 ? 1 : 2);
        for (std::size_t cell = 0; cell < rows.size(); ++cell) {
            const Shortcut& row = rows[cell / columns + cell % columns * lines];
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
        editor.shortcuts().add({"P", "Pause", [&editor] {
                                    editor.playback().set_paused(!editor.playback().paused());
                                }});
        editor.shortcuts().add(
            {"F9", "Hide or show the panel", [&editor] { editor.side_panel().toggle(); }});
        for (int tab = 0; tab <= static_cast<int>(Tab::plots); ++tab)
            editor.shortcuts().add(
                {platform::keys_for(fmt::format("Ctrl+{}", tab + 1)), "",
                 [&editor, tab] { editor.side_panel().show(static_cast<Tab>(tab)); }});
        editor.shortcuts().add(
            {".", "Run one tick", [&editor] { editor.playback().step(); }, true});
        editor.shortcuts().add({"F", "Fit the map", [this] { editor_.view().show_all(); }});
        editor.shortcuts().add({"C", "Show costs", toggle(editor.preferences().show_costs)});
        editor.shortcuts().add({"F1", "This list", [this] { show_shortcuts(); }});
    }

    void scene_opened() override {
        hint_closed_ = false;
        hint_seconds_left_ = hint_lingers;
    }

    // The first edit shows that the hint was read. It lingers, so that its end can be read too.
    void watch(double seconds) override {
        if (!is_busy()) return;
        *hint_seconds_left_ -= seconds;
        hint_closed_ = *hint_seconds_left_ <= 0;
    }
    bool is_busy() const override {
        return !hint_closed_ && hint_seconds_left_ && !editor_.annotations().hint.empty() &&
               editor_.document().to_undo();
    }

    void menu(Menu menu) override {
        if (menu == Menu::view) {
            view_menu();
        } else if (menu == Menu::help) {
            if (ui::menu_item("Shortcuts", "F1", "List the keys and buttons.")) show_shortcuts();
            const bool has_hint = !editor_.annotations().hint.empty();
            const ui::OnlyIf available(has_hint && hint_closed_,
                                       has_hint ? "it is showing." : "this map has none.");
            if (ui::menu_item("Show the hint", "",
                              "Bring back this map's sentence on what to try.")) {
                hint_closed_ = false;
                hint_seconds_left_.reset();
            }
        }
    }

    void windows() override {
        const std::string& hint = editor_.annotations().hint;
        const Rect area = editor_.view().area();
        const bool wanted = !hint.empty() && !hint_closed_ && area.width > 20 * ui::em();
        editor_.view().set_covered(wanted ? static_cast<int>(3.4F * ui::em()) : 0);
        if (!wanted || editor_.view().is_split()) return;
        const float room =
            std::min(ImGui::CalcTextSize(hint.c_str()).x + 1, area.width - 6 * ui::em());
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::em() * 0.8F, ui::em() * 0.25F});
        ui::begin_card("hint", {area.x + area.width / 2.0F, area.y + ui::em() * 1.4F}, {0.5F, 0});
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
    static constexpr double hint_lingers = 4;

    void show_shortcuts() {
        editor_.messages().open({"Shortcuts", [this] { return list_shortcuts(editor_); }, 62});
    }

    void view_menu() {
        Preferences& preferences = editor_.preferences();
        const auto toggle = [](ui::Words label, ui::Words keys, bool& flag, ui::Words tip) {
            if (ui::menu_item(label, keys, tip, true, flag)) flag = !flag;
        };
        if (ui::menu_item("Fit the map", "F", "Show the whole map.")) editor_.view().show_all();
        toggle("Costs as numbers", "C", preferences.show_costs,
               "Close up, write each tile's cost.");
        {
            const ui::OnlyIf available(editor_.annotations().start && editor_.annotations().goal,
                                       "place S and G with the Markers tool (M).");
            toggle("Explored tiles", "", preferences.show_explored,
                   "Mark the tiles that the search from S to G looked at.");
        }
        toggle("Minimap", "", preferences.show_minimap,
               "Show the whole map in a corner while part of it is out of view.");
        if (ui::menu_item("Panel", "F9", "Show the tabs beside the map.", true,
                          editor_.side_panel().is_open()))
            editor_.side_panel().toggle();
        if (!ui::begin_menu("Interface size")) return;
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
    std::optional<double> hint_seconds_left_;  // Nothing once the user has asked to see it.
};

}  // namespace

void add_view_menus(Editor& editor) {
    editor.add_feature<ViewMenus>(editor);
}

}  // namespace wayfare
