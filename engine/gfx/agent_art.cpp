#include "engine/gfx/agent_art.hpp"

#include <array>

namespace wayfare {
namespace {

constexpr Ink agent_edge{colours::backdrop, 0.8};

/// Below this radius, agents are drawn in whole pixels: there may be a great many in view.
constexpr float detailed_radius = 3.5F;

Rect square_about(Spot centre, float radius) {
    const int side = static_cast<int>(2 * radius);
    const Point corner = pixel_at(centre - Spot{radius - 0.5F, radius - 0.5F});
    return {corner.x, corner.y, side, side};
}

void draw_dot(Canvas& canvas, Rect body, Rgb rim, Rgb core) {
    const Rect outer = body.grown(1);
    if (intersection(outer, canvas.clip()) != outer) return;
    for (int x = body.x; x < body.right(); ++x) {
        canvas.row(outer.y)[x] = canvas.row(body.bottom())[x] = rim;
    }
    for (int y = body.y; y < body.bottom(); ++y) {
        Rgb* const row = canvas.row(y);
        row[outer.x] = row[body.right()] = rim;
        for (int x = body.x; x < body.right(); ++x) row[x] = core;
    }
}

void draw_cross(Canvas& canvas, Spot centre, float radius, Rgb colour) {
    const float thickness = radius * 0.5F;
    for (const auto& [extra, ink] : {std::pair{2.0F, agent_edge}, {0.0F, Ink{colour}}}) {
        for (const Spot arm : {Spot{0.7F, 0.7F} * radius, Spot{0.7F, -0.7F} * radius}) {
            canvas.line(centre - arm, centre + arm, thickness + extra, ink);
        }
    }
}

void draw_arrowhead(Canvas& canvas, Spot centre, float radius, Location heading, Rgb colour) {
    Spot ahead{static_cast<float>(heading.x), static_cast<float>(heading.y)};
    ahead = length(ahead) > 0 ? ahead * (radius / length(ahead)) : Spot{radius, 0};
    const Spot aside = Spot{-ahead.y, ahead.x} * 0.7F;
    const Spot tail = centre - ahead * 0.8F;
    const std::array corners{centre + ahead * 1.1F, tail + aside, tail - aside};
    canvas.polygon(corners, agent_edge, 1.2F);
    canvas.polygon(corners, colour);
}

}  // namespace

void draw_agent(Canvas& canvas, Spot centre, float radius, const AgentView& agent, Rgb colour) {
    const bool detailed = radius >= detailed_radius;
    if (agent.jammed) canvas.ring(centre, std::max(radius * 1.3F, 4.0F), 2.5F, colours::bad);
    if (agent.state == AgentState::stranded) {
        draw_cross(canvas, centre, std::max(radius, 3.0F), colour);
    } else if (agent.state == AgentState::arrived) {
        canvas.fill(square_about(centre, radius * 0.7F).grown(1), agent_edge);
        canvas.fill(square_about(centre, radius * 0.7F), colour);
    } else if (!detailed) {
        const Rgb dark = darker(colour, 200);
        const Rect body = square_about(centre, radius);
        if (agent.replanning) canvas.outline(body.grown(2), 1, {colours::white, 0.7});
        const bool hollow = agent.state == AgentState::waiting;
        draw_dot(canvas, body, hollow ? colour : dark, hollow ? dark : colour);
    } else {
        if (agent.replanning) canvas.ring(centre, radius * 1.3F, 1.5F, colours::white);
        if (agent.state == AgentState::moving) {
            draw_arrowhead(canvas, centre, radius, agent.heading, colour);
        } else {
            canvas.disc(centre, radius * 0.9F, agent_edge);
            canvas.ring(centre, radius * 0.62F, radius * 0.3F, colour);
        }
    }
}

float agent_radius(const MapPainter& painter, const Kind& kind, std::size_t all_agents) {
    const float tile = painter.tile_size();
    const float from_afar = all_agents <= 1000 ? 2.15F : 1.15F;
    const float least = std::min(from_afar + tile * 0.4F, 5.0F) + (kind.width - 1) * 0.6F;
    return std::max(least, tile * kind.width * 0.36F) * painter.scale();
}

}  // namespace wayfare
