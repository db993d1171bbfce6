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
    /// Sleeps until the next frame is due.
    void wait();

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point began_ = Clock::now();
    Clock::time_point due_ = began_;
};

}  // namespace wayfare
