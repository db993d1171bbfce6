#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {

/// Where the agents in view have been in the last few seconds.
class Tracks {
public:
    /// More could not be told apart.
    static constexpr std::size_t most_tracks = 1000;

    /// Oldest first.
    using Track = std::vector<Location>;

    /// Call it after each tick. An agent that has left `area` or the map loses its track.
    void record(const Simulation& simulation, Rect area);
    /// In several colours, so that one can be followed among the rest, and fading with age.
    void draw(const MapPainter& painter) const;

    const std::map<AgentId, Track>& all() const { return tracks_; }

private:
    std::map<AgentId, Track> tracks_;
};

}  // namespace wayfare
