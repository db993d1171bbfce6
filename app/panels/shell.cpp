#include "app/panels/shell.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/panels/theme.hpp"
#include "app/panels/widgets.hpp"

namespace wayfare {
namespace {

struct TabFace {
    const char* name;
    const char* tip;
};

constexpr std::array<TabFace, 6> tab_faces{{
    {"Build", "Paint the map, add agents and try the weight."},
    {"Search", "Choose how routes are found, and see what a search does."},
    {"Debug", "Step through a search, and compare several."},
    {"Agents", "The selected agents, kinds of agent and crowds."},
    {"Tune", "Find what the weight costs, and record and replay."},
    {"Plots", "Frame time, search time, the queue and waiting."},
}};

constexpr std::array menu_names{"File", "Edit", "View", "Examples", "Help"};

int pixels_in(float ems) {
    return static_cast<int>(ems * ui::em());
}

template <typename Hook>
void for_each_feature(const Editor& editor, Hook hook) {
    for (const auto& feature : editor.features()) {
        ImGui::PushID(feature.get());
        hook(*feature);
        ImGui::PopID();
    }
}

/// Begins a fixed part of the window. `padding` is in lines of text.
void begin_region(const char* name, Rect area, Spot padding, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(ImVec2(area.x, area.y));
    ImGui::SetNextWindowSize(ImVec2(area.width, area.height));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        ImVec2(pixels_in(padding.x), pixels_in(padding.y)));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

void transport_controls(Editor& editor) {
    if (ui::icon_button(editor.paused ? Icon::play : Icon::pause, "Pause",
                        editor.paused ? "Let the agents go on (P)." : "Hold the agents still (P).",
                        editor.paused)) {
        editor.paused = !editor.paused;
    }
    ui::same_line();
    if (ui::icon_button(Icon::step, "Step", "Run one tick, a sixtieth of a second (.).")) {
        editor.step();
    }
    ui::same_line();
    ui::slider("Speed", editor.speed, {0.1, 16, "%.1f x", true},
               "How fast time runs. Ctrl and click to type a number.");
}

void menu_bar(Editor& editor, Rect area) {
    const float rise = (area.height - ui::em()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, rise});
    begin_region("menus", area, {0.8F, 0}, ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    const bool showing = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(pixels_in(0.9F), pixels_in(0.6F)));
    if (showing) {
        for (std::size_t i = 0; i < menu_names.size(); ++i) {
            if (!ImGui::BeginMenu(menu_names[i])) {
                ui::explain(menu_names[i], "");
                continue;
            }
            for_each_feature(editor, [&](Feature& feature) { feature.menu(static_cast<Menu>(i)); });
            ImGui::EndMenu();
        }
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void toolbar(Editor& editor, Rect area) {
    begin_region("tools", area, {0.4F, 0.4F}, ImGuiWindowFlags_NoScrollbar);
    // In a low window the buttons flatten, so that the last still shows.
    const auto buttons = 4 + std::ranges::count_if(editor.tools(), [](const auto& tool) {
                             return tool->face().listed;
                         });
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float side = std::clamp(room.y / buttons - pixels_in(0.25F), ui::em(), room.x);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (side - ui::em()) / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, pixels_in(0.25F)));
    int group = 0;
    for (const auto& tool : editor.tools()) {
        const ToolFace face = tool->face();
        if (!face.listed) continue;
        if (std::exchange(group, face.group) != face.group) ImGui::Separator();
        const std::string key = face.key.empty() ? "" : " (" + face.key + ")";
        if (ui::icon_button(face.icon, face.name + " tool", face.name + key + "\n" + face.help,
                            editor.tool == tool.get())) {
            editor.tool = tool.get();
        }
    }
    ImGui::Separator();
    if (ui::icon_button(Icon::undo, "Undo", "Take back the last stroke (Ctrl+Z).", false,
                        editor.can_undo())) {
        editor.undo();
    }
    if (ui::icon_button(Icon::redo, "Redo", "Paint it again (Ctrl+Y).", false, editor.can_redo())) {
        editor.redo();
    }
    if (ui::icon_button(Icon::fit, "Fit", "Show the whole map (F).")) {
        editor.wanted_view = editor.world().map.bounds();
    }
    ImGui::PopStyleVar(2);
    ImGui::End();
}

void tab_bar(Editor& editor, Rect area) {
    begin_region("tabs", area, {0.4F, 0}, ImGuiWindowFlags_NoScrollbar);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size(ImGui::GetContentRegionAvail().x / tab_faces.size(), area.height);
    list.AddRectFilled(ImVec2(area.x, area.bottom() - 1), ImVec2(area.right(), area.bottom()),
                       ui::packed(colours::control));
    for (std::size_t i = 0; i < tab_faces.size(); ++i) {
        const auto [name, tip] = tab_faces[i];
        if (i > 0) ImGui::SameLine(0, 0);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ImGui::InvisibleButton(name, size)) editor.tab = static_cast<Tab>(i);
        const bool chosen = editor.tab == static_cast<Tab>(i);
        const ImVec2 words = ImGui::CalcTextSize(name);
        list.AddText({at.x + (size.x - words.x) / 2, at.y + (size.y - words.y) / 2},
                     ui::packed(chosen || ImGui::IsItemHovered() ? colours::white : colours::quiet),
                     name);
        if (chosen) {
            list.AddRectFilled({at.x + 4, at.y + size.y - ui::em() / 8},
                               {at.x + size.x - 4, at.y + size.y}, ui::packed(colours::accent));
        }
        ui::explain(name, tip);
    }
    ImGui::End();
}

void side_panel(Editor& editor, Rect area) {
    const Tab tab = editor.tab;
    begin_region(tab_faces[static_cast<std::size_t>(tab)].name, area, {0.9F, 0.75F});
    for_each_feature(editor, [&](Feature& feature) { feature.panel(tab); });
    ImGui::End();
}

std::string describe_tile(const World& world, Point at) {
    const Tile tile = world.map.at(at);
    const Cost cost = cost_of(tile, world.palette);
    return fmt::format("{}    {}, {}", spell(at), world.palette[tile.terrain].name,
                       cost.is_wall() ? "blocked" : fmt::format("cost {:g}", cost.value()));
}

void status_line(const Editor& editor) {
    const ui::InTypeface small(ui::Typeface::small);
    const TileMap& map = editor.world().map;
    const bool on_map = editor.pointer && map.extent().contains(editor.pointer->tile);
    const std::string place = on_map ? describe_tile(editor.world(), editor.pointer->tile)
                                     : fmt::format("{} x {} tiles", map.width(), map.height());
    ImGui::TextUnformatted(place.c_str());
    ImGui::SameLine(std::max(17 * ui::em(), ImGui::GetItemRectMax().x + ui::em()));
    const ToolFace face = editor.tool->face();
    const std::string help = face.name + ": " + face.help;
    const bool fits = ImGui::CalcTextSize(help.c_str()).x <= ImGui::GetContentRegionAvail().x;
    ImGui::TextDisabled("%s", (fits ? help : face.name).c_str());
}

void toasts(const Editor& editor) {
    const Rect area = editor.map_area;
    Spot at{area.x + area.width / 2.0F, area.bottom() - ui::em()};
    int number = 0;
    for (const Toast& toast : editor.toasts) {
        const float most = std::min(34 * ui::em(), area.width * 0.9F);
        const float width = ImGui::CalcTextSize(toast.text.c_str()).x + 2 * ui::em();
        ui::begin_card(fmt::format("toast {}", number++), at, {0.5F, 1}, std::min(width, most),
                       false);
        ui::text(toast.text, toast.tone == Tone::plain ? colours::text : ui::colour_of(toast.tone));
        at.y -= ImGui::GetWindowHeight() + ui::em() / 2;
        ui::end_card();
    }
}

void first_dialog(Editor& editor) {
    const char* const id = "dialog";
    if (!editor.dialogs.empty() && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float ems = editor.dialogs.empty() ? 1 : editor.dialogs.front().width;
    const float width = std::min(ems * ui::em(), screen.x * 0.95F);
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.47F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.92F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(pixels_in(1.3F), pixels_in(1)));
    const bool showing = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!showing) return;
    if (editor.dialogs.empty()) {
        ImGui::CloseCurrentPopup();
    } else {
        ui::heading(editor.dialogs.front().title);
        if (editor.dialogs.front().body()) {
            editor.dialogs.pop_front();
            ImGui::CloseCurrentPopup();
        }
    }
    ImGui::EndPopup();
}

}  // namespace

void lay_out_shell(Editor& editor) {
    const Point screen = pixel_at({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y});
    const int top = pixels_in(2.25F);
    const int left = pixels_in(3);
    const int panel = pixels_in(22);
    const int status = pixels_in(1.65F);
    const Rect map{left, top, std::max(screen.x - left - panel, 16),
                   std::max(screen.y - top - status, 16)};
    editor.map_area = map;

    menu_bar(editor, {0, 0, map.right(), top});
    begin_region("transport", {map.right(), 0, panel, top}, {0.9F, 0.32F},
                 ImGuiWindowFlags_NoScrollbar);
    transport_controls(editor);
    ImGui::End();
    toolbar(editor, {0, top, left, map.height});
    tab_bar(editor, {map.right(), top, panel, top});
    side_panel(editor, {map.right(), 2 * top, panel, screen.y - 2 * top});
    begin_region("status", {0, map.bottom(), map.right(), status}, {0.8F, 0.35F},
                 ImGuiWindowFlags_NoScrollbar);
    status_line(editor);
    ImGui::End();
    for_each_feature(editor, [](Feature& feature) { feature.windows(); });
    toasts(editor);
    first_dialog(editor);
}

}  // namespace wayfare
