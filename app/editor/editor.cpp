#include "app/editor/editor.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "app/editor/reversal.hpp"
#include "engine/gfx/frame_clock.hpp"

namespace wayfare {
namespace {

/// Ticks after the first are dropped once a frame has spent this long on them, so that a high
/// speed slows the simulation and not the mouse.
constexpr double most_tick_ms = 10;

constexpr std::size_t most_toasts = 4;

}  // namespace

PreparedScene::PreparedScene(Scene scene, int threads)
    : annotations(scene.annotations),
      simulation(std::make_unique<Simulation>(std::move(scene), threads)) {}

Editor::Editor(int simulation_threads)
    : threads(simulation_threads), simulation_(std::make_unique<Simulation>(Scene{}, 1)) {}

Scene Editor::scene() const {
    Scene scene = simulation_->scene();
    scene.annotations = annotations;
    return scene;
}

bool Editor::apply(const Command& command) {
    try {
        simulation_->apply(command);
    } catch (const Refused& refused) {
        toast(refused.what(), Tone::bad);
        return false;
    }
    if (is_one_of<command::RemoveLevel>(command)) keep_to_levels();
    if (is_one_of<command::Remove, command::RemoveKind>(command)) deselect_removed();
    for (const auto& feature : features_) feature->command_issued(command);
    return true;
}

void Editor::deselect_removed() {
    std::erase_if(selection, [&](AgentId id) { return !simulation_->find_agent(id); });
}

/// Takes the camera, the markers and the pins off any level that is gone.
void Editor::keep_to_levels() {
    const Extent map = world().map.extent();
    camera.level = std::min(camera.level, map.levels - 1);
    for (std::optional<Point>* marker : {&annotations.start, &annotations.goal}) {
        if (*marker && level_of(**marker) >= map.levels) marker->reset();
    }
    std::erase_if(annotations.pins, [&](Point pin) { return level_of(pin) >= map.levels; });
    pointer.reset();
}

bool Editor::issue(const Command& command) {
    if (!apply(command)) return false;
    // Trying settings is not work that anybody wants to be asked about.
    if (!is_one_of<command::Set, command::Replan>(command)) mark_modified();
    return true;
}

bool Editor::edit(const Command& command) {
    std::vector<Command> reversal = reversal_of(command, world());
    if (reversal.empty()) return true;
    if (!apply(command)) return false;
    history_.record(command, std::move(reversal));
    return true;
}

bool Editor::change_settings(const command::Set& set) {
    if (!issue(set)) return false;
    if (!selection.empty()) issue(command::Replan{selection});
    return true;
}

void Editor::undo() {
    for (const Command& command : history_.undo()) apply(command);
}

void Editor::redo() {
    for (const Command& command : history_.redo()) apply(command);
}

void Editor::mark_saved() {
    history_.mark_saved();
    changed_otherwise_ = false;
}

void Editor::replace_simulation(PreparedScene scene) {
    for (const auto& feature : features_) feature->scene_closing();
    simulation_ = std::move(scene.simulation);
    annotations = std::move(scene.annotations);
    keep_to_levels();
    history_ = {};
    script_.clear();
    selection.clear();
    for (const auto& feature : features_) feature->scene_opened();
}

void Editor::open(PreparedScene scene, std::string scene_name) {
    name = std::move(scene_name);
    file.reset();
    level.reset();
    changed_otherwise_ = false;
    const Rect map = scene.simulation->world().map.bounds();
    brush.size = std::clamp(std::max(map.width, map.height) / 200, 1, 9);
    replace_simulation(std::move(scene));
    wanted_view = map;
    camera.level = 0;
}

void Editor::restart(Scene scene) {
    changed_otherwise_ = modified();
    replace_simulation({std::move(scene), threads});
}

void Editor::play(Script script) {
    script_.assign(std::make_move_iterator(script.begin()), std::make_move_iterator(script.end()));
}

void Editor::tick() {
    while (playing() && script_.front().tick <= simulation_->ticks()) {
        const Command command = std::move(script_.front().command);
        script_.pop_front();
        apply(command);
    }
    simulation_->tick();
    deselect_removed();
    for (const auto& feature : features_) feature->ticked();
}

void Editor::step() {
    paused = true;
    tick();
}

void Editor::run_due_ticks(double seconds) {
    const FrameClock clock;
    ticks_owed_ += std::min(seconds, 0.1) * ticks_per_second * speed;
    // Rounding keeps to one tick a frame although frames differ a little in length.
    while (ticks_owed_ >= 0.5 && !paused) {
        tick();
        ticks_owed_ = clock.busy_ms() < most_tick_ms ? ticks_owed_ - 1 : 0;
    }
}

void Editor::advance(double seconds) {
    frame_seconds = seconds;
    if (!paused) run_due_ticks(seconds);
    if (follows_selection && !selection.empty())
        camera.look_at(simulation_->find_agent(selection.front())->drawn_at);
    for (Toast& shown : toasts) shown.seconds_left -= seconds;
    std::erase_if(toasts, [](const Toast& shown) { return shown.seconds_left <= 0; });
    for (const auto& feature : features_) feature->update();
}

void Editor::toast(std::string text, Tone tone) {
    std::erase_if(toasts, [&](const Toast& shown) { return shown.text == text; });
    if (toasts.size() == most_toasts) toasts.pop_front();
    const double reading_time = 3 + static_cast<double>(text.size()) / 20;
    toasts.push_back({std::move(text), tone, reading_time});
}

Tool& Editor::add_tool(std::unique_ptr<Tool> added) {
    Tool& kept = *tools_.emplace_back(std::move(added));
    if (tool == nullptr) tool = &kept;
    if (const ToolFace face = kept.face(); !face.key.empty()) {
        add_shortcut({face.key, face.name, [this, &kept] { tool = &kept; }});
    }
    return kept;
}

void Editor::add_shortcut(Shortcut added) {
    if (std::ranges::count(shortcuts_, added.keys, &Shortcut::keys) > 0) {
        throw std::logic_error("two shortcuts have the keys " + added.keys);
    }
    shortcuts_.push_back(std::move(added));
}

Roaming roaming_on(const World& world) {
    return world.towns.size() > 1 ? Roaming::towns : Roaming::anywhere;
}

command::Spawn chosen_spawn(const Editor& editor, std::optional<Point> at) {
    const Simulation& simulation = editor.simulation();
    const SpawnChoice& choice = editor.spawning;
    const std::vector<Kind>& kinds = simulation.kinds();
    return {.count = choice.count,
            .at = at,
            .scatter = at ? static_cast<int>(std::sqrt(choice.count - 1)) : 0,
            .roam = choice.roam ? roaming_on(editor.world()) : Roaming::no,
            .kind = kinds[choice.kind < kinds.size() ? choice.kind : 0].name,
            .seed = simulation.ticks() + simulation.agent_count()};
}

}  // namespace wayfare
