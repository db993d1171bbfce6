#include "app/editor/document.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <tuple>
#include <utility>

#include "app/editor/edit_names.hpp"
#include "engine/formats/base_level.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/reversal.hpp"
#include "engine/sim/scene_editing.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

Annotations kept_on(const TileMap& map, Annotations placed) {
    return cropped(std::move(placed), map.bounds(), map.levels());
}

/// All that a save keeps of which level a scene stands on, and how that is read.
auto choices_of(const Origin& origin) {
    const OpenOptions& options = origin.options;
    return std::tie(origin.file, options.walls, options.level, options.project,
                    options.cost_property);
}

}  // namespace

Provenance provenance_of(const std::filesystem::path& file, const OpenedScene& opened,
                         std::filesystem::file_time_type began) {
    Provenance provenance{.name = file.filename().string(), .stamp = stamp_of(file)};
    if (is_scene_file(file)) provenance.file = file;
    if (opened.base) provenance.level = OpenLevel::of(*opened.base, began);
    return provenance;
}

PreparedScene::PreparedScene(Scene scene, int threads)
    : annotations(kept_on(scene.world.map, scene.annotations)),
      simulation(std::make_unique<Simulation>(std::move(scene), threads)) {}

Document::Document(Messages& messages)
    : messages_(messages), simulation_(std::make_unique<Simulation>(Scene{}, 1)) {}

Scene Document::scene() const {
    Scene scene = simulation_->scene();
    scene.annotations = annotations_;
    return scene;
}

/// Returns nothing if it is refused.
std::optional<Document::Edits> Document::carry_out(const Command& command, bool reversibly) {
    const auto* const resize = std::get_if<command::Resize>(&command);
    if (resize != nullptr) std::ranges::for_each(observers_, &Observer::grids_closing);
    Edits reversal;
    try {
        if (reversibly) {
            std::ranges::move(apply_reversibly(*simulation_, command),
                              std::back_inserter(reversal));
        } else {
            simulation_->apply(command);
        }
    } catch (const Refused& refused) {
        messages_.toast(with_titles(refused.what()), Tone::bad);
        return std::nullopt;
    }
    if (resize != nullptr || is_one_of<command::RemoveLevel>(command)) {
        const TileMap& map = simulation_->world().map;
        reversal.emplace_back(annotations_);
        annotations_ =
            cropped(annotations_, resize != nullptr ? resize->area : map.bounds(), map.levels());
    }
    if (resize != nullptr) {
        provenance_.level.reset();  // Its art no longer lies under the map.
        covered_.clear();
    }
    ++revision_;
    for (Observer* observer : observers_) observer->command_issued(command);
    return reversal;
}

Document::Edits Document::carry_out(const Edit& edit) {
    if (const auto* const command = std::get_if<Command>(&edit))
        return carry_out(*command, true).value_or(Edits{});
    ++revision_;
    return {std::exchange(annotations_,
                          kept_on(simulation_->world().map, std::get<Annotations>(edit)))};
}

bool Document::edit(const Command& command) {
    if (changes_nothing(command, *simulation_)) return true;
    const std::string name = name_of_edit(command, *simulation_);
    std::optional<Edits> reversal = carry_out(command, true);
    if (reversal && !reversal->empty()) history_.record(name, std::move(*reversal));
    return reversal.has_value();
}

bool Document::edit(const std::string& name, const std::vector<Command>& commands,
                    const std::function<std::vector<Command>()>& more) {
    std::vector<Edits> reversals;
    const auto succeeds = [&](const Command& command) {
        if (changes_nothing(command, *simulation_)) return true;
        std::optional<Edits> reversal = carry_out(command, true);
        if (reversal) reversals.push_back(std::move(*reversal));
        return reversal.has_value();
    };
    if (!std::ranges::all_of(commands, succeeds) ||
        (more && !std::ranges::all_of(more(), succeeds))) {
        for (; !reversals.empty(); reversals.pop_back()) {
            for (const Edit& back : reversals.back()) carry_out(back);
        }
        return false;
    }
    history_.finish();
    for (Edits& reversal : reversals) history_.record(name, std::move(reversal));
    history_.finish();
    return true;
}

void Document::annotate(const std::string& name, const std::function<void(Annotations&)>& change) {
    Annotations changed = annotations_;
    change(changed);
    if (changed != annotations_) history_.record(name, carry_out(Edit(std::move(changed))));
}

void Document::follow(const Command& command) {
    // Earlier edits name places that have moved.
    if (carry_out(command, false) && is_one_of<command::Resize>(command)) forget_history();
}

void Document::play(const Command& command) {
    const bool had_level = level().has_value();
    follow(command);
    if (had_level && !level() && !level_held_) {
        messages_.toast("The script resized the map, so it no longer stands on its level.",
                        Tone::warning);
    }
    history_.mark_modified();
}

void Document::tick() {
    simulation_->tick();
    std::ranges::for_each(observers_, &Observer::ticked);
}

void Document::undo() {
    history_.undo([this](const Edit& edit) { return carry_out(edit); });
    // The level may have changed several times under one edit.
    for (std::vector<Command> changes;
         !(changes = uncover(covered_, simulation_->world())).empty();)
        for (const Command& command : changes) follow(command);
}
void Document::redo() {
    history_.redo([this](const Edit& edit) { return carry_out(edit); });
}
void Document::forget_history() {
    history_.forget([](const Edit& /*edit*/) { return true; });
}

void Document::mark_saved(const std::filesystem::path& file) {
    provenance_.name = file.filename().string();
    provenance_.file = file;
    provenance_.stamp = stamp_of(file);
    history_.mark_saved();
}

bool Document::file_has_changed() const {
    return file() && stamp_of(*file()) != provenance_.stamp;
}

std::size_t Document::follow_level(OpenLevel fresh) {
    if (!level()) check_can_stand_on(fresh, simulation_->world());
    const BaseLevel before = level().value_or(fresh);
    const Rect area = area_of(fresh, before);
    Scene followed = scene();
    // A level that is open by itself has its choices kept in the preferences.
    const bool is_work = !level() ||
                         (file() && choices_of(fresh.origin) != choices_of(before.origin)) ||
                         !warning_of_cut(followed, before, area).empty();
    LevelChanges changes =
        wayfare::follow_level(followed, *before.world, *fresh.world, {area.x, area.y});
    for (const Command& command : changes.commands) follow(command);
    covered_.insert(covered_.end(), changes.covered.begin(), changes.covered.end());
    set_level(std::move(fresh));
    if (is_work) history_.mark_modified();
    return changes.covered.size();
}

void Document::set_level(std::optional<OpenLevel> level) {
    if (level && level->world->map.bounds() != simulation_->world().map.bounds()) return;
    provenance_.level = std::move(level);
    ++revision_;
}

void Document::detach() {
    set_level(std::nullopt);
    history_.mark_modified();
}

void Document::replace_simulation(PreparedScene scene) {
    std::ranges::for_each(observers_, &Observer::grids_closing);
    simulation_ = std::move(scene.simulation);
    annotations_ = std::move(scene.annotations);
    covered_.clear();
    ++revision_;
    std::ranges::for_each(observers_, &Observer::scene_opened);
}

void Document::open(PreparedScene scene, Provenance provenance) {
    provenance_ = std::move(provenance);
    history_ = {};
    if (provenance_.modified) history_.mark_modified();
    replace_simulation(std::move(scene));
}

void Document::restart(PreparedScene scene) {
    history_.forget([](const Edit& edit) {
        return std::holds_alternative<Command>(edit) && is_about_agents(std::get<Command>(edit));
    });
    if (level() && level()->world->map.bounds() != scene.simulation->world().map.bounds())
        provenance_.level.reset();
    replace_simulation(std::move(scene));
}

}  // namespace wayfare
