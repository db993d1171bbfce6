#include "app/editor/address.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/formats/scene_link.hpp"

namespace wayfare {
namespace {

/// In the order of Tab.
constexpr auto linked_tabs =
    std::to_array<std::string_view>({"build", "search", "debug", "agents", "tune", "plots"});

LinkedView view_of(Editor& editor) {
    const Camera& camera = editor.view().camera();
    LinkedView view{.name = editor.document().name(),
                    .centre = camera.centre,
                    .level = camera.level,
                    .columns = std::max(camera.viewport.width, 1) / camera.zoom,
                    .rows = std::max(camera.viewport.height, 1) / camera.zoom,
                    .paused = editor.playback().paused(),
                    .speed = editor.playback().speed(),
                    .show_costs = editor.preferences().show_costs,
                    .show_explored = editor.preferences().show_explored};
    if (const SidePanel& panel = editor.side_panel(); panel.is_open())
        view.tab = linked_tabs[static_cast<std::size_t>(panel.tab())];
    const Simulation& simulation = editor.simulation();
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        if (std::ranges::binary_search(editor.selection().ids(), simulation.id_of(i)))
            view.selected.push_back(static_cast<int>(i));
    }
    return view;
}

void show_view(Editor& editor, const LinkedView& view) {
    editor.view().show_around(view.centre, view.columns, view.rows);
    editor.view().go_to_level(view.level);
    editor.playback().set_paused(view.paused);
    editor.playback().set_speed(view.speed);
    editor.preferences().show_costs = view.show_costs;
    editor.preferences().show_explored = view.show_explored;
    const auto tab = std::ranges::find(linked_tabs, view.tab) - linked_tabs.begin();
    if (tab < std::ssize(linked_tabs)) editor.side_panel().show(static_cast<Tab>(tab));
    if (view.tab.empty()) editor.side_panel().hide();
    std::vector<AgentId> selected;
    selected.reserve(view.selected.size());
    for (const int index : view.selected) selected.push_back(editor.simulation().id_of(index));
    editor.selection().select(std::move(selected));
}

}  // namespace

bool Address::follow_link() {
    const std::string fragment = page_.fragment();
    if (!is_scene_link(fragment)) return false;
    return editor_.messages().attempt("Could not open the link", [&] {
        SceneLink link = read_scene_link(fragment);
        editor_.open({std::move(link.scene), editor_.threads()}, {link.view.name});
        show_view(editor_, link.view);
        linked_revision_ = editor_.document().revision();
    });
}

std::string Address::make_link() {
    const std::string fragment = write_scene_link({editor_.document().scene(), view_of(editor_)});
    linked_revision_ = editor_.document().revision();
    return page_.set_fragment(fragment);
}

void Address::watch(double /*seconds*/) {
    if (!linked_revision_ || linked_revision_ == editor_.document().revision()) return;
    linked_revision_.reset();
    page_.set_fragment("");
}

}  // namespace wayfare
