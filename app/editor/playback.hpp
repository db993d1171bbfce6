#pragma once

#include <algorithm>
#include <deque>

#include "app/editor/document.hpp"

namespace wayfare {

/// Runs the simulation's ticks as time passes, and any script's commands with them.
class Playback : public Observer {
public:
    static constexpr double least_speed = 0.1;
    static constexpr double most_speed = 16;

    explicit Playback(Document& document) : document_(document) {}

    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    /// Simulated seconds a second.
    double speed() const { return speed_; }
    void set_speed(double speed) { speed_ = std::clamp(speed, least_speed, most_speed); }

    /// Issues each command when the simulation reaches its tick, in place of any earlier script.
    void play(Script script);
    bool playing() const { return !script_.empty(); }

    void tick();
    /// Pauses, and runs one tick.
    void step();
    /// Runs the ticks that are due after so many seconds.
    void advance(double seconds);
    /// How much of the last tick to show, from 0 to 1. Time is shown up to a tick late, so that
    /// agents can be drawn between two places that are known.
    double tick_share() const { return paused_ ? 1 : std::clamp(ticks_owed_ + 0.5, 0.0, 1.0); }

    void scene_opened() override { script_.clear(); }

private:
    Document& document_;
    std::deque<TimedCommand> script_;
    bool paused_ = false;
    double speed_ = 1;
    double ticks_owed_ = 0;
};

}  // namespace wayfare
