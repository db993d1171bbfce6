#pragma once

#include <optional>
#include <string>

#include "app/editor/editor.hpp"
#include "app/overlays/marker_search.hpp"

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

/// Whose trip is watched, and in which way. While one is, the markers' own search is hidden.
class Debugger : public Feature {
public:
    Debugger(Editor& editor, MarkerSearch& markers) : editor_(editor), markers_(markers) {}

    DebugMode mode() const { return mode_; }
    void set_mode(DebugMode mode);

    /// Nothing while a marker is missing. The trip's kind has a grid.
    std::optional<WatchedTrip> trip() const;
    /// The agent whose trip it is.
    std::optional<AgentId> agent() const {
        return agent_ ? std::optional(agent_->id) : std::nullopt;
    }
    void watch_agent(AgentId id);
    void watch_markers();
    /// Turns the camera to the trip and its surroundings.
    void show_trip();
    /// Marks the ends of an agent's trip, which the markers do not.
    void draw_ends(const MapPainter& painter) const;

    void command_issued(const Command& command) override;
    void grids_closing() override;

private:
    struct WatchedAgent {
        AgentId id;
        WatchedTrip trip;
    };

    Editor& editor_;
    MarkerSearch& markers_;
    DebugMode mode_ = DebugMode::off;
    std::optional<WatchedAgent> agent_;  // Without it, the markers are watched.
};

}  // namespace wayfare
