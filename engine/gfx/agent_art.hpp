#pragma once

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/agent_view.hpp"

namespace wayfare {

/// Draws an agent in its kind's colour and width. Its shape tells its state: a dot, or close up
/// an arrowhead, while it moves; with a ring while it re-plans; hollow while it waits; a cross
/// when it is stranded; and a square when it has arrived.
void draw_agent(Canvas& canvas, Spot centre, float radius, const AgentView& agent, Rgb colour);

/// How large an agent of a kind is drawn, in pixels. From afar, a few are drawn large enough to
/// be found, and thousands small enough not to hide the map.
float agent_radius(const MapPainter& painter, const Kind& kind, std::size_t all_agents);

}  // namespace wayfare
