#include "app/overlays/choke_study.hpp"

#include <algorithm>

#include "app/overlays/traffic_overlay.hpp"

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
