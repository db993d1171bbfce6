#pragma once

#include <memory>
#include <optional>

#include "app/overlays/debugger.hpp"
#include "engine/study/playhead.hpp"

namespace wayfare {

/// Steps through the search for the debugger's trip.
class Stepper : public Feature {
public:
    Stepper(Editor& editor, Debugger& debugger) : editor_(editor), debugger_(debugger) {}

    /// Null until there is a search to show.
    const Timeline* timeline() const { return shown_.get(); }
    const WatchedTrip& trip() const { return inputs_.trip; }
    bool was_guided() const { return inputs_.guides_ready; }
    Playhead& playhead() { return playhead_; }
    /// The head of the open list, at the playhead.
    const OpenFront& open_front();

    /// Starts stepping, if need be.
    void step_by(int steps);
    /// Whether the camera keeps each step in view, near enough to read it.
    bool is_close_up() const { return follows_; }
    void set_close_up(bool wanted);
    void look_closely_at(Point tile);
    /// Rings a tile in this frame.
    void point_at(Point tile) { pointed_at_ = tile; }

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;
    bool is_busy() const override;

private:
    /// What a recording is made from.
    struct Inputs {
        WatchedTrip trip;
        const pathing::Guides* guides = nullptr;
        pathing::Version version = 0;
        bool guides_ready = false;
    };

    void keep_recording(const WatchedTrip& trip);
    void record(const Inputs& inputs);

    Editor& editor_;
    Debugger& debugger_;

    Inputs inputs_;
    bool settings_changed_ = false;
    std::unique_ptr<Timeline> shown_;
    std::unique_ptr<Timeline> coming_;  // Replaces the one shown when it reaches the same step.
    Playhead playhead_;
    bool follows_ = false;  // Whether the camera keeps each step in view.
    float scale_ = 1;

    OpenFront front_;  // Kept, since finding it reads the whole log.
    std::optional<int> front_step_;
    std::optional<Point> pointed_at_;  // The tile of the row under the mouse.
};

}  // namespace wayfare
