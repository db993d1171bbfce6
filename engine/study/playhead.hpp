#pragma once

#include <optional>
#include <string>

#include "engine/study/timeline.hpp"

namespace wayfare {

/// The step of a timeline that is showing, and how it moves. It may be sent past what is recorded
/// so far, and then follows the recording there.
class Playhead {
public:
    int step() const { return step_; }
    /// The step that it was sent to, which a timeline may not have.
    int wanted_step() const { return wanted_; }
    bool playing() const { return playing_; }

    /// Stops playing, and goes to a step.
    void seek(int step);
    /// Stops playing, and goes to the step that expands a tile.
    void run_until(Point tile);
    /// From the last step, it plays again from the first.
    void play();
    void pause() { seek(step_); }

    /// Lets time pass. If run_until() has just missed its tile, it returns why.
    std::optional<std::string> follow(const Timeline& timeline, double seconds);

    double steps_per_second = 4;

private:
    std::optional<std::string> look_for_tile(const Timeline& timeline);

    int step_ = 0;
    int wanted_ = 0;
    bool playing_ = false;
    bool at_end_ = false;
    double owed_ = 0;  // The part of a step that has been waited for.
    std::optional<Point> sought_;
};

}  // namespace wayfare
