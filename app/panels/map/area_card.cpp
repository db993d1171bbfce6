#include <fmt/format.h>
#include <imgui.h>

#include <array>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"
#include "app/tools/area_tool.hpp"

namespace wayfare {
namespace {

struct AreaTurn {
    const char* name;
    const char* keys;
    Icon icon;
    AreaSelection::Turn how;
};

constexpr std::array<AreaTurn, 4> area_turns{{
    {"Flip horizontally", "Shift+H", Icon::flip_horizontally, &Clip::flip_horizontally},
    {"Flip vertically", "Shift+V", Icon::flip_vertically, &Clip::flip_vertically},
    {"Rotate left", "Ctrl+Shift+R", Icon::rotate_left, &Clip::rotate_left},
    {"Rotate right", "Ctrl+R", Icon::rotate_right, &Clip::rotate_right},
}};

/// What can be done with an area: in the Edit menu, by keys, and on a card beside it.
class AreaCard : public Feature {
public:
    explicit AreaCard(Editor& editor)
        : editor_(editor),
          selection_(editor.add_feature<AreaSelection>(editor)),
          tool_(add_area_tool(editor, selection_)) {
        Shortcuts& shortcuts = editor.shortcuts();
        const auto in_hand = [this] { return editor_.toolbox().is_chosen(tool_); };
        shortcuts.add({"Ctrl+X", "Cut the area", [this] { selection_.cut(); }});
        shortcuts.add({"Ctrl+C", "Copy the area", [this] { copy(); }});
        shortcuts.add({"Ctrl+V", "Paste", [this] { paste(); }});
        for (const AreaTurn& turn : area_turns)
            shortcuts.add({platform::keys_for(turn.keys), turn.name,
                           [this, turn] { selection_.turn(turn.name, turn.how); }});
        shortcuts.add({"Ctrl+A", "",
                       [this] {
                           selection_.select(
                               editor_.world().map.bounds(editor_.view().camera().level));
                       },
                       false, in_hand});
        shortcuts.add(
            {"Delete", "", [this] { selection_.erase(); }, false, [this] { return has_area(); }});
        shortcuts.add(
            {"Escape", "", [this] { tool_.put_down(); }, false, [this] { return can_turn(); }});
        constexpr std::array arrows{"Shift+Up", "Shift+Right", "Shift+Down", "Shift+Left"};
        for (std::size_t i = 0; i < arrows.size(); ++i)
            shortcuts.add(
                {arrows[i], "", [this, i] { selection_.move(arrow_steps[i + 1]); }, true});
    }

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;
        const std::string hint =
            has_area() ? "" : " First select one with the Area tool (Shift+R).";
        if (ui::menu_item("Cut", "Ctrl+X", "Copy the area, and erase it." + hint, has_area()))
            selection_.cut();
        if (ui::menu_item("Copy", "Ctrl+C",
                          "Copy the area, to paste here or on another map." + hint, has_area()))
            copy();
        if (const ui::OnlyIf available(selection_.can_paste(), "copy an area first.");
            ui::menu_item("Paste", "Ctrl+V", "Then click where it should go."))
            paste();
        if (const ui::OnlyIf available(can_turn(), "select an area with the Area tool (Shift+R).");
            ui::begin_menu("Flip and rotate")) {
            for (const AreaTurn& turn : area_turns) {
                if (ui::menu_item(turn.name, platform::keys_for(turn.keys), ""))
                    selection_.turn(turn.name, turn.how);
            }
            ImGui::EndMenu();
        }
        ImGui::Separator();
        if (ui::menu_item("Crop the map", "",
                          resize_refusal(editor_).value_or("Make the map just the area." + hint),
                          has_area() && !resize_refusal(editor_)))
            selection_.crop();
    }

    void draw(const MapPainter& painter) override {
        if (!has_area()) return;
        painter.outline(*selection_.area(), 4, {colours::backdrop, 0.7});
        painter.outline(*selection_.area(), 2, colours::accent);
    }

    void windows() override {
        if (!has_area() || selection_.pasting()) return;
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::em() * 0.5F, ui::em() * 0.3F});
        ui::begin_card_clear_of("area", editor_.view(), std::array{*selection_.area()}, {0.5F, 1});
        ImGui::PopStyleVar();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%d x %d", selection_.area()->width, selection_.area()->height);
        const auto button = [](Icon icon, const std::string& name, const std::string& keys) {
            ui::same_line();
            return ui::icon_button(icon, name, fmt::format("{} ({})", name, keys));
        };
        for (const AreaTurn& turn : area_turns) {
            if (button(turn.icon, turn.name, platform::keys_for(turn.keys)))
                selection_.turn(turn.name, turn.how);
        }
        if (button(Icon::cut, "Cut the area", "Ctrl+X")) selection_.cut();
        if (button(Icon::copy, "Copy the area", "Ctrl+C")) copy();
        if (button(Icon::bin, "Delete the area", "Delete")) selection_.erase();
        ui::end_card();
    }

private:
    bool has_area() const { return selection_.area().has_value(); }
    bool can_turn() const { return has_area() || selection_.pasting(); }

    void copy() {
        selection_.copy();
        editor_.toast(has_area() ? "Copied. Ctrl+V pastes it."
                                 : "First select an area, with the Area tool (Shift+R).");
    }

    void paste() {
        if (!selection_.can_paste())
            return editor_.toast("There is nothing to paste. Copy an area first.");
        editor_.toolbox().choose(tool_);
        selection_.clear();
        selection_.begin_pasting();
    }

    Editor& editor_;
    AreaSelection& selection_;
    Tool& tool_;
};

}  // namespace

void add_area_card(Editor& editor) {
    editor.add_feature<AreaCard>(editor);
}

}  // namespace wayfare
