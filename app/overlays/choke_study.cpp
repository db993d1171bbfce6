#include "app/overlays/choke_study.hpp"

#include <algorithm>
#include <utility>

#include "app/overlays/traffic_overlay.hpp"
#include "engine/sim/reversal.hpp"

namespace wayfare {

RunFigures ChokeStudy::figures() const {
    const Statistics& statistics = editor_.simulation().statistics();
    const auto trips = static_cast<double>(statistics.arrivals);
    RunFigures now{static_cast<double>(statistics.last_arrival) / ticks_per_second, trips,
                   statistics.mean_trip_ticks() / ticks_per_second,
                   editor_.simulation().chokes().lost() / std::max(trips, 1.0)};
    for (const Choke& choke : chokes_)
        now.longest_queue = std::max<double>(now.longest_queue, choke.longest_queue);
    return now;
}

void ChokeStudy::run_again() {
    Scene scene = editor_.document().scene();
    scene.agents = start_;
    // The world's own have their timing as at tick 0.
    scene.world.doors = editor_.world().doors;
    scene.world.spawners = editor_.world().spawners;
    if (const auto reason = refusal(scene)) return editor_.toast(*reason, Tone::bad);
    const std::optional<RunFigures> kept = kept_;
    editor_.document().restart({std::move(scene), editor_.threads()});
    kept_ = kept;
    editor_.playback().set_paused(false);
}

void ChokeStudy::scene_opened() {
    chokes_.clear();
    kept_.reset();
    start_ = is_solid() ? editor_.simulation().saved_agents() : std::vector<SavedAgent>{};
}

void ChokeStudy::command_issued(const Command& command) {
    using namespace command;
    const auto* const set = std::get_if<Set>(&command);
    start_has_changed_ |= (is_about_agents(command) && !is_one_of<Replan>(command)) ||
                          is_one_of<RemoveKind, RemoveLevel, Resize>(command) ||
                          (set != nullptr && (set->has("solid") || set->has("steer")));
}

void ChokeStudy::update(double seconds) {
    constexpr std::size_t most_drawn = 64;
    if (!is_solid()) return chokes_.clear();
    if (std::exchange(start_has_changed_, false)) start_ = editor_.simulation().saved_agents();
    // A list that changed at every frame could not be read or clicked.
    since_listed_ += seconds;
    if (since_listed_ < 0.5) return;
    since_listed_ = 0;
    chokes_ = editor_.simulation().chokes().worst(most_drawn);
}

void ChokeStudy::draw_ground(const MapPainter& painter) {
    if (drawn_) draw_choke_heat(painter, chokes_);
}

void ChokeStudy::draw(const MapPainter& painter) {
    for (std::size_t i = 0; drawn_ && i < std::min(chokes_.size(), most_listed); ++i) {
        if (painter.visible().contains(chokes_[i].at))
            painter.label(centre_of(chokes_[i].at), std::to_string(i + 1), colours::text,
                          14 + painter.tile_size());
    }
}

}  // namespace wayfare
