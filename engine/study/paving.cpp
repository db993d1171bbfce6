#include "engine/study/paving.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <map>

#include "engine/world/standard_terrain.hpp"
#include "pathing/grid/segment.hpp"

namespace wayfare {
namespace {

Terrain standard_road() {
    return standard_palette()[standard::road];
}

/// Adds what a slanting step needs besides its ends.
void pave_between(const pathing::Grid& grid, pathing::Edge edge, std::set<Point>& paved) {
    const Point step = edge.to - edge.from;
    const int span = std::abs(step.x) + std::abs(step.y);
    if (span == 3) {
        std::vector<pathing::Crossing> crossings;
        pathing::append_crossings(centre_of(edge.from), centre_of(edge.to), crossings);
        for (const pathing::Crossing& crossing : crossings) paved.insert(crossing.tile);
    } else if (span == 2 && grid.movement().diagonal_rule() != pathing::Diagonals::always) {
        // One tile beside a diagonal is enough to go round its corner.
        const Point one{edge.from.x, edge.to.y};
        const Point other{edge.to.x, edge.from.y};
        if (!paved.contains(one) && !paved.contains(other)) {
            paved.insert(grid.is_open(one) ? one : other);
        }
    }
}

}  // namespace

std::optional<std::string> paving_refusal(const pathing::Grid& grid, const Palette& palette,
                                          std::span<const pathing::Edge> edges) {
    if (edges.empty()) return "There is no network to pave: place pins that can be joined.";
    const std::optional<TerrainId> road = find_terrain(palette, standard_road().name);
    if (road && palette[*road].wall)
        return "The terrain \"road\" is a wall: open it in the palette.";
    const auto walkable = [&](pathing::Edge edge) {
        return grid.step_cost(edge.from, edge.to).has_value();
    };
    if (std::ranges::all_of(edges, walkable)) return std::nullopt;
    return "An edit has blocked this network: wait for the next one.";
}

std::vector<Command> paving(const pathing::Grid& grid, const Palette& palette,
                            std::span<const pathing::Edge> edges) {
    std::set<Point> paved;
    for (const pathing::Edge edge : edges) paved.insert({edge.from, edge.to});
    for (const pathing::Edge edge : edges) {
        if (!grid.takes_link(edge.from, edge.to)) pave_between(grid, edge, paved);
    }

    const Terrain road = standard_road();
    std::map<int, std::vector<Rect>> by_level;
    for (const Point tile : paved)
        by_level[level_of(tile)].push_back(on_level(Rect{tile.x, tile.y, 1, 1}, 0));
    std::vector<Command> edits;
    if (!find_terrain(palette, road.name)) edits.emplace_back(command::SetTerrain{road.name, road});
    for (auto& [level, rects] : by_level)
        edits.emplace_back(
            command::Paint{.rects = std::move(rects), .terrain = road.name, .level = level});
    return edits;
}

}  // namespace wayfare
