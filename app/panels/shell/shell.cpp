#include "app/panels/shell/shell.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/panels/shell/message_boxes.hpp"
#include "app/panels/shell/region.hpp"
#include "app/panels/shell/toolbar.hpp"
#include "app/panels/widgets/keyboard.hpp"
#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"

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

template <typename Hook>
void for_each_feature(Editor& editor, Hook hook) {
    for (const auto& feature : editor.features()) {
        ImGui::PushID(feature.get());
        hook(*feature);
        ImGui::PopID();
    }
}

/// With room, the speed has its label.
void transport_controls(Editor& editor, Rect area, bool has_room) {
    begin_region("transport", area, {has_room ? 0.9F : 0.3F, 0.32F});
    ui::offer_to_keyboard();
    if (ui::icon_button(
            editor.playback().paused() ? Icon::play : Icon::pause, "Pause",
            editor.playback().paused() ? "Let the agents go on (P)." : "Hold the agents still (P).",
            editor.playback().paused())) {
        editor.playback().set_paused(!editor.playback().paused());
    }
    ui::same_line();
    if (ui::icon_button(Icon::step, "Step", "Run one tick, a sixtieth of a second (.).")) {
        editor.playback().step();
    }
    ui::same_line();
    if (double speed = editor.playback().speed();
        ui::slider(has_room ? "Speed" : "", speed,
                   {Playback::least_speed, Playback::most_speed, "%.1f x", true},
                   "How fast time runs. Ctrl and click to type a number."))
        editor.playback().set_speed(speed);
    ImGui::End();
}

void panel_button(SidePanel& panel, Rect area) {
    begin_region("panel", area, {0.3F, 0.32F});
    if (ui::icon_button(Icon::panel, "Panel", "Show or hide the panel (F9).", panel.is_open()))
        panel.toggle();
    ImGui::End();
}

void menu_bar(Editor& editor, Rect area, bool has_room) {
    const float rise = (area.height - ui::em()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, rise});
    begin_region("menus", area, {0.8F, 0}, ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoScrollbar);
    ui::offer_to_keyboard();
    const bool showing = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        ImVec2(pixels_in(has_room ? 0.9F : 0.4F), pixels_in(0.6F)));
    if (showing) {
        for (std::size_t i = 0; i < menu_names.size(); ++i) {
            if (!ui::begin_menu(menu_names[i])) continue;
            for_each_feature(editor, [&](Feature& feature) { feature.menu(static_cast<Menu>(i)); });
            ImGui::EndMenu();
        }
        ImGui::EndMenuBar();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void tab_bar(Editor& editor, Rect area) {
    begin_region("tabs", area, {0.4F, 0});
    ui::offer_to_keyboard();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size(ImGui::GetContentRegionAvail().x / tab_faces.size(), area.height);
    list.AddRectFilled(ImVec2(area.x, area.bottom() - 1), ImVec2(area.right(), area.bottom()),
                       ui::packed(colours::control));
    for (std::size_t i = 0; i < tab_faces.size(); ++i) {
        const auto [name, tip] = tab_faces[i];
        if (i > 0) ImGui::SameLine(0, 0);
        const ImVec2 at = ImGui::GetCursorScreenPos();
        if (ui::bare_button(name, {size.x, size.y})) editor.side_panel().show(static_cast<Tab>(i));
        const bool chosen = editor.side_panel().shows(static_cast<Tab>(i));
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
    const Tab tab = editor.side_panel().tab();
    begin_region(tab_faces[static_cast<std::size_t>(tab)].name, area, {0.9F, 0.75F}, 0);
    ui::offer_to_keyboard();
    for_each_feature(editor, [&](Feature& feature) { feature.panel(tab); });
    ImGui::End();
}

std::string describe_tile(const World& world, Point at) {
    const Tile tile = world.map.at(at);
    const Cost cost = cost_of(tile, world.palette);
    return fmt::format("{}    {}, {}", spell(at), world.palette[tile.terrain].name,
                       cost.is_wall() ? "blocked" : fmt::format("cost {:g}", cost.value()));
}

void status_line(Editor& editor, const std::optional<Pointer>& pointer) {
    const ui::InTypeface small(ui::Typeface::small);
    const TileMap& map = editor.world().map;
    const bool on_map = pointer && map.extent().contains(pointer->tile);
    const std::string place = on_map ? describe_tile(editor.world(), pointer->tile)
                                     : fmt::format("{} x {} tiles", map.width(), map.height());
    ImGui::TextUnformatted(place.c_str());
    ImGui::SameLine(std::max(17 * ui::em(), ImGui::GetItemRectMax().x + ui::em()));
    const ToolFace face = editor.toolbox().chosen().face();
    const std::string help = face.name + ": " + face.help;
    const bool fits = ImGui::CalcTextSize(help.c_str()).x <= ImGui::GetContentRegionAvail().x;
    ImGui::TextDisabled("%s", (fits ? help : face.name).c_str());
}

}  // namespace

void lay_out_shell(Editor& editor, const std::optional<Pointer>& pointer) {
    const Point screen = pixel_at({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y});
    const bool has_room = screen.x >= pixels_in(48);
    const bool has_panel = editor.side_panel().is_open();
    const int top = pixels_in(2.25F);
    const int left = pixels_in(3);
    const int status = pixels_in(1.65F);
    const int panel = pixels_in(has_room ? 22 : 20);
    const Rect map{left, top, std::max(screen.x - left - (has_panel ? panel : 0), 16),
                   std::max(screen.y - top - status, 16)};
    editor.view().set_area(map);

    // This is the order in which Tab comes to them.
    if (has_panel) {
        side_panel(editor, {map.right(), 2 * top, panel, screen.y - 2 * top});
        tab_bar(editor, {map.right(), top, panel, top});
    }
    const int button = has_room && has_panel ? 0 : top;
    const int menus = has_room ? screen.x - panel : screen.x - pixels_in(11.5F);
    transport_controls(editor, {menus, 0, screen.x - menus - button, top}, has_room);
    if (button > 0) panel_button(editor.side_panel(), {screen.x - button, 0, button, top});
    menu_bar(editor, {0, 0, menus, top}, has_room);
    lay_out_toolbar(editor, {0, top, left, map.height});
    begin_region("status", {0, map.bottom(), map.right(), status}, {0.8F, 0.35F});
    status_line(editor, pointer);
    ImGui::End();

    for_each_feature(editor, [](Feature& feature) { feature.windows(); });
    lay_out_messages(editor);
}

}  // namespace wayfare
