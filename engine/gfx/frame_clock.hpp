#pragma once

#include <chrono>

namespace wayfare {

/// Times frames, and holds them to 60 a second.
class FrameClock {
public:
    static constexpr double frame_seconds = 1.0 / 60;

    /// Starts a frame, and returns the seconds since the last one started.
    double begin_frame();
    /// How long this frame has taken so far.
    double busy_ms() const;
    void end_frame() { last_busy_ms_ = busy_ms(); }
    /// How long the last frame that ended took.
    double last_busy_ms() const { return last_busy_ms_; }
    /// Sleeps until the next frame is due.
    void wait();

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point began_ = Clock::now();
    Clock::time_point due_ = began_;
    double last_busy_ms_ = 0;
};

}  // namespace wayfare
