#include "app/panels/files/file_menu.hpp"

#include <imgui.h>

#include <algorithm>
#include <functional>

#include "app/panels/files/level_actions.hpp"
#include "app/panels/files/opening.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/files/transfers.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/routes.hpp"
#include "engine/gfx/screenshot.hpp"

namespace wayfare {
namespace {

using std::filesystem::path;

/// The routes of the selected agents, or with none selected of all.
std::vector<ExportedRoute> routes_to_export(Editor& editor) {
    const Simulation& simulation = editor.simulation();
    std::vector<ExportedRoute> routes;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentId id = simulation.id_of(i);
        if (!editor.selection().empty() &&
            !std::ranges::binary_search(editor.selection().ids(), id))
            continue;
        AgentRoute route = simulation.route_of(id);
        if (!route.points.empty()) routes.push_back({id, route.cost, std::move(route.points)});
    }
    return routes;
}

FileRequest request_for_map() {
    const std::vector<std::string_view> known = map_extensions();
    return {"Open a map", {known.begin(), known.end()}};
}

UseFile opening_safely(Editor& editor) {
    return [&editor](const path& file) {
        when_work_is_safe(editor, [&editor, file] { open_file(editor, file); });
    };
}

class FileMenu : public Feature {
public:
    FileMenu(Editor& editor, MapView& view) : editor_(editor), view_(view) {
        editor.shortcuts().add({new_keys_, "New map", [&editor] { ask_for_new_map(editor); }});
        editor.shortcuts().add({"Ctrl+O", "Open", [this] { choose_and_open(); }});
        editor.shortcuts().add({"Ctrl+S", "Save", [&editor] { save_work(editor, false); }});
        editor.shortcuts().add({"Ctrl+Shift+S", "Save as", [&editor] { save_work(editor, true); }});
    }

    void menu(Menu menu) override {
        if (menu != Menu::file) return;
        if (ui::menu_item("New map...", new_keys_, "Generate a map.")) ask_for_new_map(editor_);
        if (ui::menu_item("Open...", "Ctrl+O",
                          "Open a map. You can also drop one on the window.")) {
            choose_and_open();
        }
        if (platform::Page* const page = platform::page();
            page != nullptr &&
            ui::menu_item("Open a folder...", "",
                          "Open a game's level together with its tilesets and images.")) {
            page->choose(platform::Page::Pick::folder,
                         [this](const auto& folder) { open_among(editor_, folder); });
        }
        recent_menu();
        ImGui::Separator();
        if (ui::menu_item(
                "Save", "Ctrl+S",
                "Save all of the scene in a .wayfare file. A game's level is left as it is.")) {
            save_work(editor_, false);
        }
        if (ui::menu_item("Save as...", "Ctrl+Shift+S", "Save under another name.")) {
            save_work(editor_, true);
        }
        export_menu();
        ImGui::Separator();
    }

private:
    void choose_and_open() { ask_for_file(editor_, request_for_map(), opening_safely(editor_)); }

    void recent_menu() {
        const std::vector<path> recent = editor_.preferences().recent;
        const ui::OnlyIf available(!recent.empty(), "no file has been opened yet.");
        if (!ui::begin_menu("Open recent")) return;
        for (const path& file : recent) {
            ImGui::PushID(file.string().c_str());
            if (ui::menu_item(file.filename().string(), "", file.string()))
                opening_safely(editor_)(file);
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }

    /// A menu item that asks for a file, and has `write` fill it and say what was left out.
    void export_item(const std::string& label, const std::string& tip,
                     std::vector<std::string> extensions,
                     const std::function<std::vector<std::string>(const path&)>& write,
                     bool saves_map = false) {
        if (!ui::menu_item(label + "...", "", tip)) return;
        ask_for_file(editor_, {label, std::move(extensions), name_to_suggest(editor_), saves_map},
                     [this, write, saves_map](const path& file) {
                         if (saves_map && writes_back(file, editor_.document().base_level()))
                             return ask_to_write_back(editor_);
                         const std::string done = "Exported " + file.filename().string();
                         const std::vector<std::string> losses = write(file);
                         if (!losses.empty()) return editor_.messages().tell(done, losses);
                         editor_.toast(done, Tone::good);
                     });
    }

    void export_menu() {
        if (!ui::begin_menu("Export")) return;
        const auto map = [this](const path& file) {
            return save_scene(file, editor_.document().scene());
        };
        export_item("Pack for a game",
                    "The map, kinds, agents, spawners and settings. A game loads it with the "
                    "library, and its agents move just as they do here.",
                    {".pack"}, map, true);
        export_item("Map for Tiled", "A map that the Tiled editor opens.", {".tmx", ".tmj"}, map,
                    true);
        export_item("Map as an image", "One pixel a tile.", {".png", ".pgm"}, map, true);
        export_item("Map as a table", "Each tile's cost, for a spreadsheet or a GIS.",
                    {".csv", ".asc"}, map, true);
        export_item("Map for Moving AI", "The lettered format of the benchmarks.", {".map"}, map,
                    true);
        ImGui::Separator();
        export_item("This view", "A picture of the map as it is shown, with its routes.", {".png"},
                    [this](const path& file) {
                        save_screenshot(file, view_.picture());
                        return std::vector<std::string>{};
                    });
        export_item("Routes", "The routes of the selected agents, or of all if none is selected.",
                    {".csv", ".json"}, [this](const path& file) {
                        const std::vector<ExportedRoute> routes = routes_to_export(editor_);
                        save_routes(file, routes, editor_.world().map.levels() > 1);
                        return std::vector<std::string>(routes.empty() ? 1 : 0,
                                                        "It is empty, as no agent has a route.");
                    });
        ImGui::EndMenu();
    }

    Editor& editor_;
    MapView& view_;
    std::string new_keys_ = platform::keys_for("Ctrl+N");
};

class QuitItem : public Feature {
public:
    explicit QuitItem(Editor& editor) : editor_(editor) {
        editor.shortcuts().add({"Ctrl+Q", "Quit", [&editor] { quit_safely(editor); }});
    }

    void menu(Menu menu) override {
        if (menu == Menu::file && ui::menu_item("Quit", "Ctrl+Q", "Close the window.")) {
            quit_safely(editor_);
        }
    }

private:
    Editor& editor_;
};

}  // namespace

void add_file_menu(Editor& editor, MapView& view) {
    editor.add_feature<FileMenu>(editor, view);
}

void open_among(Editor& editor, const std::vector<path>& given) {
    pick_among(editor, given, request_for_map(), opening_safely(editor));
}

void add_quit_item(Editor& editor) {
    editor.add_feature<QuitItem>(editor);
}

void quit_safely(Editor& editor) {
    editor.messages().close_dialogs();
    when_work_is_safe(editor, [&editor] { editor.quit(); });
}

void offer_leftover(Editor& editor, Autosave& autosave) {
    if (!autosave.leftover()) return;
    const Autosave::Leftover work = *autosave.leftover();
    const auto recover = [&editor, &autosave, work] {
        // So that Save offers its folder.
        if (!work.own_file.empty()) editor.preferences().remember(work.own_file);
        recover_file(editor, work.file, work.name, [&autosave] { autosave.settle(); });
    };
    editor.messages().ask(
        "Recover your work?",
        "When Wayfare last ended, " + work.name + " had changes that were not saved.",
        {{"Recover", "Open the work as it was last kept.", recover},
         {"Discard", "Delete that work.", [&autosave] { autosave.settle(); }},
         {"Later", "Keep it, and ask again at the next start.",
          [&autosave] { autosave.postpone(); }}});
}

}  // namespace wayfare
