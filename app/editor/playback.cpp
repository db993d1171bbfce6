#include "app/editor/playback.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/gfx/frame_clock.hpp"

namespace wayfare {

void Playback::play(Script script) {
    script_.assign(std::make_move_iterator(script.begin()), std::make_move_iterator(script.end()));
}

void Playback::tick() {
    while (playing() && script_.front().tick <= document_.simulation().ticks()) {
        const Command command = std::move(script_.front().command);
        script_.pop_front();
        document_.play(command);
    }
    document_.tick();
}

void Playback::step() {
    paused_ = true;
    tick();
}

void Playback::advance(double seconds) {
    // Ticks after the first are dropped once a frame has spent this long on them, so that a high
    // speed slows the simulation and not the mouse.
    constexpr double most_tick_ms = 6;
    if (paused_) return;
    const FrameClock clock;
    ticks_owed_ += std::min(seconds, 0.1) * ticks_per_second * speed_;
    // Rounding keeps to one tick a frame although frames differ a little in length.
    while (ticks_owed_ >= 0.5 && !paused_) {
        tick();
        ticks_owed_ -= 1;
        if (clock.busy_ms() >= most_tick_ms) ticks_owed_ = std::min(ticks_owed_, 0.0);
    }
}

}  // namespace wayfare
