#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/overlays/overlays.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {

void draw_costs(const MapPainter& painter, const World& world) {
    if (painter.tile_size() < least_tile_for_costs) return;
    const float size = std::clamp(painter.tile_size() * 0.42F, 11.0F, 20.0F);
    const Rect visible = painter.visible();
    for (int y = visible.y; y < visible.bottom(); ++y) {
        for (int x = visible.x; x < visible.right(); ++x) {
            const Cost cost = cost_of(world.map.at({x, y}), world.palette);
            if (cost.is_wall()) continue;
            const Rgb ink =
                is_light(tile_colour(world, {x, y})) ? colours::backdrop : colours::white;
            painter.text(centre_of(Point{x, y}), fmt::format("{:g}", cost.value()), size,
                         {ink, 0.8});
        }
    }
}

void draw_markers(const MapPainter& painter, const Annotations& annotations) {
    if (annotations.start) painter.badge(centre_of(*annotations.start), "S", 0x1f9d57);
    if (annotations.goal) painter.badge(centre_of(*annotations.goal), "G", 0xd6336c);
}

void draw_selected_routes(const MapPainter& painter, const Simulation& simulation,
                          std::span<const AgentId> selection) {
    constexpr std::size_t most_routes = 24;
    const std::size_t step = (selection.size() + most_routes - 1) / most_routes;
    for (std::size_t i = 0; i < selection.size(); i += step) {
        const std::optional<AgentView> agent = simulation.find_agent(selection[i]);
        if (!agent || agent->state == AgentState::arrived) continue;
        const AgentRoute route = simulation.route_of(agent->id);
        if (selection.size() <= 4) {
            painter.route(route.points, colours::accent);
        } else {
            painter.polyline(route.points, 1.6F, colours::accent);
        }
        const bool stranded = agent->state == AgentState::stranded;
        painter.ring(centre_of(agent->goal), 6, 4.5F, {colours::backdrop, 0.7});
        painter.ring(centre_of(agent->goal), 6, 2.5F, stranded ? colours::bad : colours::accent);
    }
}

void draw_selected_aims(const MapPainter& painter, const Simulation& simulation,
                        std::span<const AgentId> selection) {
    constexpr std::size_t most_aims = 24;
    if (selection.size() > most_aims) return;
    for (const AgentId id : selection) {
        const std::optional<AgentView> agent = simulation.find_agent(id);
        if (!agent) continue;
        if (const std::optional<Location> aim = simulation.aim_of(id)) {
            painter.route(std::array{agent->drawn_at, *aim}, colours::open_tile, 1.5F);
            painter.disc(*aim, 5, {colours::backdrop, 0.7});
            painter.disc(*aim, 3.5F, colours::open_tile);
        }
        if (!agent->turn || selection.size() > 1) continue;
        const auto [entrance, is_granted] = *agent->turn;
        const Rgb colour = is_granted ? colours::good : colours::bad;
        painter.outline({entrance.x, entrance.y, 1, 1}, 2.5F, colour);
        painter.label(centre_of(entrance), is_granted ? "Its turn" : "Oncoming agents' turn",
                      colour, painter.tile_size() / 2 + 14);
    }
}

}  // namespace wayfare
