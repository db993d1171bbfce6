#include "app/editor/editor.hpp"

#include <algorithm>

#include "engine/formats/levels/off_floor.hpp"

namespace wayfare {

Editor::Editor(int threads, Preferences preferences)
    : threads_(threads), preferences_(std::move(preferences)) {
    document_.add_observer(playback_);
    document_.add_observer(selection_);
    document_.add_observer(view_);
}

// A feature may use those that were added before it.
Editor::~Editor() {
    while (!features_.empty()) features_.pop_back();
}

void Editor::open(PreparedScene scene, Provenance provenance) {
    document_.open(std::move(scene), std::move(provenance));
    const Rect map = world().map.bounds();
    toolbox_.brush().size = std::clamp(std::max(map.width, map.height) / 200, 1, 9);
    view_.show(map);
}

void Editor::spawn_all_over() {
    command::Spawn spawn = toolbox_.spawning().spawn(simulation());
    if (document_.level()) spawn.not_in = tiles_off_floor(*document_.level()->content, world());
    edit(spawn);
}

void Editor::change_settings(const command::Set& set) {
    if (edit(set) && !selection_.empty()) edit(command::Replan{selection_.ids()});
}

void Editor::advance(double seconds) {
    frame_.begin_frame();
    playback_.advance(seconds);
    watch(seconds);
    for (const auto& feature : features_) feature->update(seconds);
}

void Editor::watch(double seconds) {
    messages_.update(seconds);
    for (const auto& feature : features_) feature->watch(seconds);
}

void Editor::tell_of_new_tool() {
    for (const auto& feature : features_) feature->tool_changed();
}

bool Editor::is_busy() const {
    const Dialog* const dialog = messages_.dialog();
    return !playback_.paused() || !messages_.toasts().empty() ||
           (dialog != nullptr && dialog->works) ||
           std::ranges::any_of(features_, [](const auto& feature) { return feature->is_busy(); });
}

}  // namespace wayfare
