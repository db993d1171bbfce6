#include "app/overlays/stepper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "app/editor/frame_share.hpp"
#include "app/overlays/overlays.hpp"
#include "app/overlays/rulers.hpp"
#include "app/overlays/step_overlay.hpp"
#include "app/platform/platform.hpp"
#include "engine/study/narration.hpp"

namespace wayfare {

void Stepper::command_issued(const Command& command) {
    // Settings can change the rules and replace the guides under a recording.
    if (is_one_of<command::Set, command::SetKind, command::RemoveLevel>(command))
        settings_changed_ = true;
}

void Stepper::grids_closing() {
    shown_.reset();
    coming_.reset();
    playhead_.seek(0);
}

void Stepper::update(double seconds) {
    const std::optional<WatchedTrip> trip = debugger_.trip();
    if (debugger_.mode() != DebugMode::stepping || !trip) return grids_closing();
    keep_recording(*trip);
    const int before = playhead_.step();
    if (const auto miss = playhead_.follow(*shown_, seconds)) editor_.toast(*miss);
    if (follows_ && playhead_.step() != before && playhead_.step() > 0) {
        const Point tile = shown_->log().expanded_at(playhead_.step()).tile;
        const Camera& camera = editor_.view().camera();
        if (!camera.tiles_in(camera.viewport).grown(-2).contains(tile))
            editor_.view().look_at(centre_of(tile));
    }
}

void Stepper::keep_recording(const WatchedTrip& trip) {
    const pathing::Guides* const guides = editor_.simulation().guides(trip.kind);
    const Inputs now{trip, guides, guides->grid().version(),
                     !uses_guides(trip.options) || guides->ready()};
    const bool other_search = std::exchange(settings_changed_, false) || !shown_ ||
                              inputs_.trip != trip || inputs_.guides != guides;
    // A recording under way runs to its end, or painting without pause would never show one.
    const bool outdated =
        !other_search && !coming_ && shown_->done() &&
        (inputs_.version != now.version || inputs_.guides_ready < now.guides_ready);
    if (other_search || outdated) record(now);

    advance_for_a_frame(coming_ ? *coming_ : *shown_, editor_.frame());
    if (coming_ &&
        (!shown_ || coming_->done() || coming_->log().steps() > playhead_.wanted_step())) {
        shown_ = std::move(coming_);
        front_step_.reset();
    }
}

void Stepper::record(const Inputs& inputs) {
    if (!shown_) {
        const Point apart = on_level(inputs.trip.to, 0) - on_level(inputs.trip.from, 0);
        // A search covers an area, so this speed plays most of them within a minute.
        playhead_.steps_per_second = std::max((apart.x * apart.x + apart.y * apart.y) / 50, 3);
    } else {
        shown_->stop();
    }
    inputs_ = inputs;
    coming_ = std::make_unique<Timeline>(*inputs.guides, inputs.trip.options,
                                         pathing::Query{inputs.trip.from, inputs.trip.to},
                                         platform::limits().debugger_memory);
}

void Stepper::step_by(int steps) {
    if (debugger_.mode() != DebugMode::stepping) return debugger_.set_mode(DebugMode::stepping);
    if (!shown_) return;
    // Keys can repeat faster than frames, so steps that are not yet shown count too.
    const int last = shown_->log().steps();
    playhead_.seek(std::min(std::min(playhead_.wanted_step(), last) + steps, last));
}

bool Stepper::is_busy() const {
    return coming_ || (shown_ && (!shown_->done() || playhead_.playing()));
}

const OpenFront& Stepper::open_front() {
    constexpr std::size_t most_rows = 200;
    if (std::exchange(front_step_, playhead_.step()) != playhead_.step())
        front_ = shown_->log().open_front(playhead_.step(), most_rows);
    return front_;
}

void Stepper::set_close_up(bool wanted) {
    follows_ = wanted;
    if (!wanted) return debugger_.show_trip();
    look_closely_at(playhead_.step() > 0 ? shown_->log().expanded_at(playhead_.step()).tile
                                         : inputs_.trip.from);
}

void Stepper::look_closely_at(Point tile) {
    View& view = editor_.view();
    view.zoom_to(std::max<double>(view.camera().zoom, readable_tile_size * scale_), {});
    view.look_at(centre_of(tile));
}

void Stepper::draw_ground(const MapPainter& painter) {
    scale_ = painter.scale();
    if (shown_) draw_step_tiles(painter, shown_->log(), playhead_.step());
}

void Stepper::draw(const MapPainter& painter) {
    if (!shown_) return;
    if (inputs_.trip.options.algorithm == pathing::Algorithm::blocks) {
        if (const pathing::Guides* guides = editor_.simulation().guides(inputs_.trip.kind))
            draw_blocks(painter, *guides);
    }
    draw_step_details(painter, *shown_, playhead_.step());
    debugger_.draw_ends(painter);
    const std::optional<Point> pointed = std::exchange(pointed_at_, std::nullopt);
    if (pointed)
        painter.ring(centre_of(*pointed), std::max(painter.tile_size() * 0.7F, 9.0F), 2.5F,
                     colours::white);
    const int step = playhead_.step();
    draw_rulers(painter, pointed.value_or(step > 0 ? shown_->log().expanded_at(step).tile
                                                   : inputs_.trip.from));
}

}  // namespace wayfare
