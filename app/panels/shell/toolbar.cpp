#include "app/panels/shell/toolbar.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "app/panels/shell/region.hpp"
#include "app/panels/widgets/icons.hpp"
#include "app/panels/widgets/keyboard.hpp"

namespace wayfare {
namespace {

void tool_list(Toolbox& toolbox, std::span<Tool* const> tools) {
    for (Tool* const tool : tools) {
        const ToolFace face = tool->face();
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ImGui::MenuItem(("       " + face.name).c_str(), face.key.c_str(),
                            toolbox.is_chosen(*tool)))
            toolbox.choose(*tool);
        ui::explain(face.name + " tool", face.help);
        ui::draw_icon(face.icon, Spot{at.x, at.y} + Spot{0.6F, 0.5F} * ui::em(), ui::em(),
                      colours::text);
    }
}

/// The button shows the tool in hand, if that is one of them.
void more_tools(Toolbox& toolbox, std::span<Tool* const> tools, Rect toolbar) {
    const bool has_chosen = std::ranges::count(tools, &toolbox.chosen()) > 0;
    if (ui::icon_button(has_chosen ? toolbox.chosen().face().icon : Icon::more, "More tools",
                        "More tools: rooms, doors, stairs, bridges, spawners and others.",
                        has_chosen))
        ImGui::OpenPopup("more");
    const float height = 1.7F * ui::em() * static_cast<float>(tools.size() + 1);
    ImGui::SetNextWindowPos(
        ImVec2(toolbar.right(),
               std::max(0.0F, std::min(ImGui::GetItemRectMin().y, toolbar.bottom() - height))));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        ImVec2(pixels_in(0.9F), pixels_in(toolbar.height > height ? 0.7F : 0.35F)));
    if (ImGui::BeginPopup("more")) {
        tool_list(toolbox, tools);
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

void history_buttons(Editor& editor) {
    Document& document = editor.document();
    const std::optional<std::string> undone = document.to_undo();
    const std::optional<std::string> redone = document.to_redo();
    if (ui::icon_button(Icon::undo, "Undo",
                        "Undo (Ctrl+Z)\n" + undone.value_or("There is nothing to undo."), false,
                        undone.has_value()))
        document.undo();
    if (ui::icon_button(Icon::redo, "Redo",
                        "Redo (Ctrl+Y)\n" + redone.value_or("There is nothing to redo."), false,
                        redone.has_value()))
        document.redo();
    if (ui::icon_button(Icon::fit, "Fit", "Show the whole map (F).")) editor.view().show_all();
}

}  // namespace

void lay_out_toolbar(Editor& editor, Rect area) {
    Toolbox& toolbox = editor.toolbox();
    std::vector<Tool*> tools;
    for (const auto& tool : toolbox.tools()) {
        if (tool->face().shelf != Shelf::none) tools.push_back(tool.get());
    }
    const auto shelf_of = [](const Tool* tool) { return tool->face().shelf; };
    std::ranges::stable_sort(tools, {}, shelf_of);

    begin_region("tools", area, {0.4F, 0.4F});
    ui::offer_to_keyboard();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const int gap = pixels_in(0.25F);
    const auto buttons = static_cast<int>((room.y - 2.0F * gap) / (room.x + gap));
    const auto usual =
        static_cast<int>(std::ranges::find(tools, Shelf::more, shelf_of) - tools.begin());
    const int shown = std::clamp(buttons - 1, 0, usual);

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (room.x - ui::em()) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, gap));
    Shelf shelf = Shelf::map;
    for (Tool* const tool : std::span(tools).first(shown)) {
        const ToolFace face = tool->face();
        if (std::exchange(shelf, face.shelf) != face.shelf) ImGui::Separator();
        if (ui::icon_button(face.icon, face.name + " tool",
                            face.name + " (" + face.key + ")\n" + face.help,
                            toolbox.is_chosen(*tool)))
            toolbox.choose(*tool);
    }
    more_tools(toolbox, std::span(tools).subspan(shown), area);
    if (buttons > shown + 3) {
        ImGui::Separator();
        history_buttons(editor);
    }
    ImGui::PopStyleVar(2);
    ImGui::End();
}

}  // namespace wayfare
