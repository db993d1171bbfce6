#pragma once

#include "engine/gfx/frame_clock.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

/// Advances a job for a few milliseconds of this frame. Going by the clock is safe only because
/// such jobs are no part of the simulation.
template <typename Job>
void advance_for_a_frame(Job& job) {
    constexpr double share_ms = 3;
    constexpr pathing::Work slice = 2'000;
    const FrameClock clock;
    do {
        job.advance(slice);
    } while (!job.done() && clock.busy_ms() < share_ms);
}

}  // namespace wayfare
