#pragma once

#include <memory>
#include <optional>

#include "app/panels/debug_tab.hpp"
#include "app/tools/pin_tools.hpp"
#include "engine/study/playhead.hpp"

namespace wayfare {

/// The debugger: steps through the search for the Debug tab's trip.
class Stepper : public Feature {
public:
    Stepper(Editor& editor, DebugTab& tab);

    void update() override;
    void command_issued(const Command& command) override;
    void scene_closing() override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;
    void panel(Tab tab) override;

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
    void step_by(int steps);
    void centre_on(Point tile, bool close_up);

    void transport();
    void sliders();
    void story();
    void open_list();

    Editor& editor_;
    DebugTab& tab_;
    TileAsker& asker_;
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
