#include "app/editor/document.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/editor/edit_names.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/reversal.hpp"

namespace wayfare {
namespace {

/// The annotations on a map that is `area` of theirs, with so many levels. A marker that falls off
/// goes to the edge.
Annotations cropped(Annotations placed, Rect area, int levels) {
    const auto move = [&](Point& place) {
        place = clamped(place, on_level(area, level_of(place))) - Point{area.x, area.y};
    };
    for (std::optional<Point>* marker : {&placed.start, &placed.goal}) {
        if (*marker && level_of(**marker) >= levels) marker->reset();
        if (*marker) move(**marker);
    }
    std::erase_if(placed.pins, [&](Point pin) {
        return level_of(pin) >= levels || !area.contains(on_level(pin, 0));
    });
    std::ranges::for_each(placed.pins, move);
    return placed;
}

Annotations kept_on(const TileMap& map, Annotations placed) {
    return cropped(std::move(placed), map.bounds(), map.levels());
}

}  // namespace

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
        messages_.toast(refused.what(), Tone::bad);
        return std::nullopt;
    }
    if (resize != nullptr || is_one_of<command::RemoveLevel>(command)) {
        const TileMap& map = simulation_->world().map;
        reversal.emplace_back(annotations_);
        annotations_ =
            cropped(annotations_, resize != nullptr ? resize->area : map.bounds(), map.levels());
    }
    // The level's art no longer lies under the map.
    if (resize != nullptr && provenance_.level) {
        if (provenance_.file == provenance_.level->origin.file) provenance_.file.reset();
        provenance_.level.reset();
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
    follow(command);
    history_.mark_modified();
}

void Document::tick() {
    simulation_->tick();
    std::ranges::for_each(observers_, &Observer::ticked);
}

void Document::undo() {
    history_.undo([this](const Edit& edit) { return carry_out(edit); });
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
    history_.mark_saved();
}

void Document::set_level(OpenLevel level) {
    provenance_.level = std::move(level);
    ++revision_;
}

void Document::replace_simulation(PreparedScene scene) {
    std::ranges::for_each(observers_, &Observer::grids_closing);
    simulation_ = std::move(scene.simulation);
    annotations_ = std::move(scene.annotations);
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
    if (level() && level()->saved->map.bounds() != scene.simulation->world().map.bounds())
        provenance_.level.reset();
    replace_simulation(std::move(scene));
}

}  // namespace wayfare
