#pragma once

#include <span>

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {

/// The width of the smallest tiles that anything is written on.
inline constexpr float least_tile_for_costs = 18;

/// Each tile's cost as a number, where the tiles are large enough.
void draw_costs(const MapPainter& painter, const World& world);

/// The arrows, doors and links of the camera's level, with the doors as they are at `tick`.
void draw_passages(const MapPainter& painter, const World& world, std::int64_t tick);

void draw_markers(const MapPainter& painter, const Annotations& annotations);

/// The routes of the selected agents; of a sample, if they are many.
void draw_selected_routes(const MapPainter& painter, const Simulation& simulation,
                          std::span<const AgentId> selection);

/// The points that the selected agents steer for, and whose turn it is at the passage ahead. It
/// draws nothing if they are many.
void draw_selected_aims(const MapPainter& painter, const Simulation& simulation,
                        std::span<const AgentId> selection);

void draw_landmarks(const MapPainter& painter, const pathing::Guides& guides);

/// The sectors with their portals, tinted while they await repair.
void draw_sectors(const MapPainter& painter, const pathing::Guides& guides);
/// The sides of the blocks, with those in red whose tiles must be swept.
void draw_blocks(const MapPainter& painter, const pathing::Guides& guides);

/// Arrows along a field, as many as fit.
void draw_flow(const MapPainter& painter, const pathing::FlowField& field);

}  // namespace wayfare
