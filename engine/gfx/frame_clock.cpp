#include "engine/gfx/frame_clock.hpp"

#include <algorithm>
#include <thread>

namespace wayfare {

double FrameClock::begin_frame() {
    const Clock::time_point last = began_;
    began_ = Clock::now();
    return std::chrono::duration<double>(began_ - last).count();
}

double FrameClock::busy_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - began_).count();
}

void FrameClock::wait() {
    const auto frame =
        std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(frame_seconds));
    due_ = std::max(due_ + frame, Clock::now());
    std::this_thread::sleep_until(due_);
}

}  // namespace wayfare
