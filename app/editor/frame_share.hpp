#pragma once

#include <algorithm>

#include "engine/gfx/frame_clock.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

/// Advances a job for what `frame` has to spare, and at least by one slice. Going by the clock is
/// safe only because such jobs are no part of the simulation.
template <typename Job>
void advance_for_a_frame(Job& job, const FrameClock& frame) {
    // The rest of a frame is for drawing.
    constexpr double latest_ms = 7;
    constexpr pathing::Work slice = 1'000;
    const double until = std::min(frame.busy_ms() + 4, latest_ms);
    do {
        job.advance(slice);
    } while (!job.done() && frame.busy_ms() < until);
}

}  // namespace wayfare
