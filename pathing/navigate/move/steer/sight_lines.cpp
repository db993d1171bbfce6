#include "pathing/navigate/move/steer/sight_lines.hpp"

#include "pathing/navigate/move/passages.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Whether a line comes nearer than `clearance` to a corner of a wall that juts out at this tile.
/// If it starts nearer than that, it must get no nearer.
bool grazes_corner(const Tiles& tiles, Point tile, Vec from, Vec direction, double span,
                   double clearance) {
    const Index index = tiles.index_of(tile);
    const auto is_wall = [&](int x, int y) {
        return tiles.costs[index + y * tiles.stride + x] == 0 ? 1 : 0;
    };
    for (const Point side : std::span(steps).subspan(4, 4)) {
        const int beside = is_wall(side.x, 0) + is_wall(0, side.y);
        if (beside + is_wall(side.x, side.y) != 1 && beside != 2) continue;
        const Vec corner = vec_of(tile) + vec_of(side) * 0.5 - from;
        const double along = dot(corner, direction);
        if (along > 0 && along < span && std::abs(cross(direction, corner)) < clearance)
            return true;
    }
    return false;
}

}  // namespace

std::optional<double> SightLines::cost_to(Vec to, double most) const {
    const Tiles& tiles = grid.tiles();
    const double span = length(to - from);
    if (span < 1e-9) return 0;
    const Vec direction = (to - from) * (1 / span);
    const Point sign{direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
    // How far along the line one tile is, and the next edge, on each axis.
    const Vec stride{1 / std::max(std::abs(direction.x), 1e-12),
                     1 / std::max(std::abs(direction.y), 1e-12)};
    const Point first = tile_under(from);
    Vec edge{(0.5 + (first.x - from.x) * sign.x) * stride.x,
             (0.5 + (first.y - from.y) * sign.y) * stride.y};
    // An arrow is not broken by a line that only drifts to the middle of its lane.
    const unsigned parts = parts_of(tile_under(to) - first);
    const bool has_marks = tiles.arrows > 0 || grid.has_timed_doors();

    double hundredths = 0;
    double walked = 0;
    Index index = tiles.index_of(first);
    for (Point tile = first;;) {
        if (tiles.costs[index] == 0 || (has_marks && (tiles.bars_at(index) & parts) != 0))
            return std::nullopt;
        const bool is_by_wall = tiles.moves[index] != 255;
        const bool needs_leave =
            (is_by_wall && is_in_passage(tiles, index)) ||
            (obstacles != nullptr && obstacles->covers_any(grid.body_at(tile))) ||
            (has_marks && (tiles.marks[index] & Tiles::timed) != 0);
        if (needs_leave && tile != first && std::ranges::find(way, tile) == way.end())
            return std::nullopt;
        if (is_by_wall && grazes_corner(tiles, tile, from, direction, span, clearance))
            return std::nullopt;

        const double until = std::min({edge.x, edge.y, span});
        hundredths += (until - walked) * tiles.costs[index];
        if (hundredths > 100 * most) return std::nullopt;
        if (until >= span - 1e-9) return hundredths / 100;
        walked = until;
        if (edge.x < edge.y) {
            edge.x += stride.x;
            tile.x += sign.x;
            index += sign.x;
        } else {
            edge.y += stride.y;
            tile.y += sign.y;
            index += sign.y * tiles.stride;
        }
    }
}

}  // namespace wayfare::pathing::detail
