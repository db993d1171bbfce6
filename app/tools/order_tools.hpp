#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Tools that take the clicks of one order for the selected agents, and then hand the mouse back.
/// The toolbar does not show them.
struct OrderTools {
    Tool* follow;
    Tool* patrol;
};
OrderTools add_order_tools(Editor& editor);

/// The agent under the pointer, if there is one.
std::optional<AgentView> agent_under(const Simulation& simulation, const Pointer& pointer);

/// Draws the loop of a patrol, with its stops numbered.
void draw_patrol(const MapPainter& painter, std::span<const Point> stops);

}  // namespace wayfare
