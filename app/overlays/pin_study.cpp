#include "app/overlays/pin_study.hpp"

#include <algorithm>

#include "app/editor/frame_share.hpp"
#include "app/overlays/pin_overlay.hpp"
#include "pathing/route/waypoints.hpp"

namespace wayfare {

PinQuestion PinStudy::question() const {
    const Annotations& placed = editor_.annotations();
    PinQuestion question{.use = placed.pin_use, .pins = placed.pins};
    if (placed.pin_use == PinUse::range) {
        question.range = placed.pin_range;
    } else if (placed.pin_use != PinUse::network) {
        question.start = placed.start;
        question.goal = placed.goal;
        question.options = editor_.simulation().settings().search;
    }
    return question;
}

void PinStudy::command_issued(const Command& command) {
    if (is_one_of<command::SetKind>(command)) search_.reset();
    const auto* const set = std::get_if<command::Set>(&command);
    if (set != nullptr && set->has(Setting::Topic::movement)) search_.reset();
}

void PinStudy::grids_closing() {
    search_.reset();
    answer_.reset();
}

void PinStudy::update(double /*seconds*/) {
    const pathing::Grid& grid = *editor_.simulation().grid();
    // An edit waits for the first answer, or painting without pause would never show one.
    if (PinQuestion now = question();
        !search_ || now != asked_ || (answered_ && version_ != grid.version())) {
        if (now.use != asked_.use) answer_.reset();
        asked_ = std::move(now);
        search_ = make_pin_search(grid, asked_);
        version_ = grid.version();
        answered_ = false;
    }
    advance_for_a_frame(*search_, editor_.frame());
    if (std::optional<PinAnswer> answer = search_->take()) {
        answer_ = std::move(answer);
        answered_ = true;
    }
}

void PinStudy::draw_ground(const MapPainter& painter) {
    if (answer_) draw_pin_answer(painter, *answer_, asked_.range);
}

void PinStudy::draw(const MapPainter& painter) {
    draw_pins(painter, editor_.annotations().pins,
              answer_ ? std::span(answer_->stops) : std::span<const Point>());
}

}  // namespace wayfare
