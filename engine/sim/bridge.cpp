#include "engine/sim/bridge.hpp"

#include <cstdlib>

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare {
namespace {

bool runs_along_a_row(Point from, Point towards) {
    return std::abs(towards.x - from.x) >= std::abs(towards.y - from.y);
}

}  // namespace

Rect bridge_span(const World& world, Point from, Point towards, int width) {
    const Point across = runs_along_a_row(from, towards) ? Point{0, 1} : Point{1, 0};
    const Point to = across.y == 1 ? Point{towards.x, from.y} : Point{from.x, towards.y};
    const int before = (width - 1) / 2;
    const int after = width / 2;
    return intersection(block_between(from - Point{across.x * before, across.y * before},
                                      to + Point{across.x * after, across.y * after}),
                        world.map.bounds(level_of(from)));
}

std::vector<Command> bridge(const World& world, Point from, Point towards, int width) {
    const Rect span = bridge_span(world, from, towards, width);
    const bool along_row = runs_along_a_row(from, towards);
    if ((along_row ? span.width : span.height) < 3) return {};

    const int above = level_of(from) + 1;
    const Terrain road = standard_palette()[standard::road];
    std::vector<Command> edits;
    if (above == world.map.levels()) edits.emplace_back(command::AddLevel{});
    if (!find_terrain(world.palette, road.name))
        edits.emplace_back(command::SetTerrain{road.name, road});
    edits.emplace_back(
        command::Paint{.rects = {on_level(span, 0)}, .terrain = road.name, .level = above});

    // A ramp lands one tile in from the deck's end, where a wide body fits.
    constexpr double ramp_cost = 1.5;
    const Point step = along_row ? Point{1, 0} : Point{0, 1};
    std::vector<Link> links = world.links;
    for_each_tile(span, [&](Point foot) {
        if (span.contains(foot - step) && span.contains(foot + step)) return;
        const Point landing = span.contains(foot + step) ? foot + step : foot - step;
        links.push_back({fresh_name(links, "ramp"), foot, on_level(landing, above), ramp_cost});
        edits.emplace_back(command::SetLink{links.back().name, links.back()});
    });
    return edits;
}

}  // namespace wayfare
