#include "app/overlays/choke_study.hpp"

#include <algorithm>
#include <span>

#include "app/overlays/choke_marks.hpp"

namespace wayfare {

void ChokeStudy::scene_opened() {
    chokes_.clear();
}

void ChokeStudy::update(double seconds) {
    constexpr std::size_t most_drawn = 64;
    if (!is_solid()) return chokes_.clear();
    // A list that changed at every frame could not be read or clicked.
    since_listed_ += seconds;
    if (since_listed_ < 0.5) return;
    since_listed_ = 0;
    chokes_ = editor_.simulation().chokes().worst(most_drawn);
}

void ChokeStudy::draw_ground(const MapPainter& painter) {
    if (drawn_) draw_choke_heat(painter, editor_.world(), chokes_);
}

void ChokeStudy::draw(const MapPainter& painter) {
    const std::size_t listed = std::min(chokes_.size(), most_listed);
    if (drawn_) draw_choke_labels(painter, editor_.world(), std::span(chokes_).first(listed));
}

}  // namespace wayfare
