#pragma once

#include <cstdint>
#include <unordered_map>

#include "engine/gfx/figures.hpp"
#include "engine/gfx/map_painter.hpp"
#include "engine/sim/agent_view.hpp"

namespace wayfare {

/// What an agent is shown to be doing.
enum class Doing { moving, replanning, waiting, stranded, arrived };

/// Only an agent that will stay where it is has arrived.
Doing doing_of(const AgentView& agent);

struct AgentLook {
    Figure figure = Figure::walker;
    Rgb colour = colours::white;
    float radius = 1;  ///< In pixels.
    Doing doing = Doing::moving;
    bool jammed = false;
    float turn = 0;     ///< Where it faces: from 0, which is east, to 1 for a whole turn clockwise.
    float stride = -1;  ///< As for sketch_figure().
};

/// Draws agents: as dots from afar, and as figures close up. A ring marks one that re-plans, and a
/// cross one that is stranded. One that waits for a route is hollow or faint. One that has arrived
/// is a green diamond, or has one beside it.
class AgentArt {
public:
    /// From this radius on, agents are figures.
    static constexpr float figure_radius = 4.5F;

    void draw(Canvas& canvas, Spot centre, const AgentLook& look);

private:
    std::unordered_map<std::uint64_t, Sprite> sprites_;
    std::size_t pixels_ = 0;
};

/// How large an agent of a kind is drawn, in pixels. From afar, a few are drawn large enough to
/// be found, and thousands small enough not to hide the map. One that steers is as large as
/// its body, wherever that can be seen.
float agent_radius(const MapPainter& painter, const Kind& kind, std::size_t all_agents,
                   bool steers);

}  // namespace wayfare
