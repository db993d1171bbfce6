#pragma once

#include <optional>
#include <string>

#include "app/editor/editor.hpp"

namespace wayfare {

enum class DebugMode { off, stepping, comparing };

/// The trip that the debugger and the comparison look at, with the search that it is given.
struct WatchedTrip {
    Point from;
    Point to;
    KindId kind = 0;
    pathing::SearchOptions options;

    friend bool operator==(const WatchedTrip&, const WatchedTrip&) = default;
};

/// The head of the Debug tab: whose trip is watched, and in which way.
class DebugTab : public Feature {
public:
    explicit DebugTab(Editor& editor) : editor_(editor) {}

    DebugMode mode() const { return mode_; }
    void set_mode(DebugMode mode);

    /// Nothing while a marker is missing. The trip's kind has a grid.
    std::optional<WatchedTrip> trip() const;
    /// Turns the camera to the trip and its surroundings.
    void show_trip();
    /// Marks the ends of an agent's trip, which the markers do not.
    void draw_ends(const MapPainter& painter) const;

    void command_issued(const Command& command) override;
    void scene_closing() override;
    void panel(Tab tab) override;
    void windows() override;

private:
    struct WatchedAgent {
        AgentId id;
        WatchedTrip trip;
    };

    void mode_buttons();
    void trip_buttons();
    void watch_agent(AgentId id);

    Editor& editor_;
    DebugMode mode_ = DebugMode::off;
    std::optional<WatchedAgent> agent_;  // Without it, the markers are watched.
};

}  // namespace wayfare
