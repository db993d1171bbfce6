#include "engine/gfx/agent_art.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wayfare {
namespace {

constexpr Ink agent_edge{colours::backdrop, 0.85};
constexpr int turn_steps = 48;
constexpr int stride_steps = 8;

void sketch_cross(const Sketch& sketch, Spot at, float radius, Rgb colour) {
    for (const auto& [extra, ink] : {std::pair{2 / sketch.unit, agent_edge}, {0.0F, Ink{colour}}}) {
        for (const Spot arm : {Spot{0.7F, 0.7F} * radius, Spot{0.7F, -0.7F} * radius})
            sketch.stroke(at - arm, at + arm, radius * 0.5F + extra, ink);
    }
}

void sketch_diamond(const Sketch& sketch, Spot at, float radius) {
    for (const auto& [extra, ink] :
         {std::pair{1 / sketch.unit, agent_edge}, {0.0F, Ink{colours::good}}})
        sketch.polygon({at + Spot{0, -radius}, at + Spot{radius, 0}, at + Spot{0, radius},
                        at + Spot{-radius, 0}},
                       ink, extra);
}

void sketch_dot(const Sketch& sketch, const AgentLook& look) {
    const float pixel = 1 / sketch.unit;
    if (look.doing == Doing::stranded)
        return sketch_cross(sketch, {}, std::max(1.0F, 3 * pixel), look.colour);
    if (look.doing == Doing::arrived) return sketch_diamond(sketch, {}, 1 + pixel / 2);
    const bool hollow = look.doing == Doing::waiting;
    sketch.blob({}, 1 + 0.8F * pixel, hollow ? look.colour : agent_edge);
    sketch.blob({}, 1, hollow ? agent_edge : look.colour);
}

void sketch_agent(const Sketch& sketch, const AgentLook& look) {
    const float ring = look.radius * (look.figure == Figure::walker ? 1.15F : 1.3F);
    if (look.jammed) sketch.canvas.ring(sketch.middle, std::max(ring, 4.0F), 2.5F, colours::bad);
    if (look.doing == Doing::replanning)
        sketch.canvas.ring(sketch.middle, std::max(ring, look.radius + 2), 1.2F,
                           {colours::white, 0.8});
    if (look.radius < AgentArt::figure_radius) return sketch_dot(sketch, look);

    const float angle = 2 * std::numbers::pi_v<float> * look.turn;
    const Rgb colour =
        look.doing == Doing::waiting ? mix(look.colour, colours::control, 170) : look.colour;
    sketch_figure({sketch.canvas, sketch.middle, sketch.unit, {std::cos(angle), std::sin(angle)}},
                  look.figure, colour, look.stride);
    const float badge = std::min(0.5F, 9 / sketch.unit);
    if (look.doing == Doing::stranded) sketch_cross(sketch, {0.6F, -0.7F}, badge, colours::bad);
    if (look.doing == Doing::arrived) sketch_diamond(sketch, {0.6F, -0.7F}, badge);
}

}  // namespace

Doing doing_of(const AgentView& agent) {
    if (agent.state == AgentState::stranded) return Doing::stranded;
    if (agent.state == AgentState::arrived) return agent.goes_on ? Doing::moving : Doing::arrived;
    if (agent.state == AgentState::waiting && !agent.queues && !agent.at_door)
        return Doing::waiting;
    return agent.replanning ? Doing::replanning : Doing::moving;
}

void AgentArt::draw(Canvas& canvas, Spot centre, const AgentLook& look) {
    // A large figure is not worth keeping: there is room for few, and no two are alike.
    constexpr float largest_kept = 24;
    constexpr std::size_t most_pixels = 8 << 20;
    if (look.radius > largest_kept) return sketch_agent({canvas, centre, look.radius}, look);

    const bool is_figure = look.radius >= figure_radius;
    const int quarters = static_cast<int>(look.radius * 4) & (look.radius >= 8 ? ~3 : ~0);
    const int turn =
        is_figure ? static_cast<int>(std::lround(look.turn * turn_steps)) % turn_steps : 0;
    const int stride = is_figure && look.stride >= 0
                           ? static_cast<int>(look.stride * stride_steps) % stride_steps
                           : -1;
    std::uint64_t key = look.colour;
    for (const int part :
         {quarters, turn, stride + 1, static_cast<int>(look.figure) * 2 + (look.jammed ? 1 : 0),
          static_cast<int>(look.doing)})
        key = key << 8 | part;

    auto kept = sprites_.find(key);
    if (kept == sprites_.end()) {
        if (pixels_ > most_pixels) *this = {};
        AgentLook stepped = look;
        stepped.radius = quarters / 4.0F;
        stepped.turn = static_cast<float>(turn) / turn_steps;
        stepped.stride = static_cast<float>(stride) / stride_steps;
        const float reach = figure_reach + 4 / stepped.radius;
        kept = sprites_
                   .try_emplace(key, stepped.radius, reach,
                                [&](const Sketch& sketch) { sketch_agent(sketch, stepped); })
                   .first;
        pixels_ += kept->second.pixels();
    }
    kept->second.stamp(canvas, pixel_at(centre));
}

float agent_radius(const MapPainter& painter, const Kind& kind, std::size_t all_agents,
                   bool steers) {
    const float tile = painter.tile_size();
    const float from_afar = all_agents <= 1000 ? 2.15F : 1.15F;
    const float least =
        std::min(from_afar + tile * 0.4F, steers ? 2.5F : 5.5F) + (kind.width - 1) * 0.6F;
    const float in_tiles = steers ? static_cast<float>(kind.radius()) : kind.width * 0.42F;
    return std::max(least, tile * in_tiles) * painter.scale();
}

}  // namespace wayfare
