#include "pathing/navigate/move/steer/walls.hpp"

namespace wayfare::pathing::detail {
namespace {

/// The straight directions that arrows forbid a body. One that is a tile wide counts as a point.
unsigned bars_under(const Tiles& tiles, const Body& body) {
    if (!tiles.wide_body) return tiles.bars_at(tiles.index_of(body.tile));
    unsigned bars = 0;
    for (const Point corner : std::span(steps).subspan(4, 4))
        bars |= tiles.bars_at(
            tiles.index_of(tile_under(body.position + vec_of(corner) * body.clearance)));
    return bars;
}

}  // namespace

void Walls::find(const SteeringCrowd& crowd, AgentIndex index) {
    const Tiles& tiles = crowd.grid_of(index).tiles();
    const Body& body = crowd.bodies[index];
    const Course& course = crowd.courses[index];
    const Index here = tiles.index_of(body.tile);
    const Vec offset = body.position - vec_of(body.tile);
    const bool minds_doors = crowd.grid_of(index).has_timed_doors() && !course.may_enter_door &&
                             (tiles.marks[here] & Tiles::timed) == 0;
    const auto is_closed = [&](Index tile) {
        return !tiles.is_clear(tile) || (minds_doors && (tiles.marks[tile] & Tiles::timed) != 0);
    };
    const unsigned bars = tiles.arrows > 0 ? bars_under(tiles, body) : 0;

    unsigned faces = 0;
    for (int d = 0; d < 4; ++d) {
        const Vec towards = vec_of(steps[d]);
        const Index beside = here + tiles.offsets[d];
        const double gap = 0.5 - body.clearance - dot(offset, towards);
        if ((bars >> d & 1) != 0) {
            // One that has been pushed past a side door could not reach it otherwise.
            const double back = crowd.modes[index] == Mode::lent ? -dot(offset, towards) : 0;
            edges_[count_++] = {-towards, std::min(std::max(back, 0.0), std::max(gap, 0.0))};
        } else if (is_closed(beside)) {
            edges_[count_++] = {-towards, gap};
        } else if (const unsigned beyond = tiles.arrows > 0 ? tiles.bars_at(beside) : 0;
                   (beyond >> d & 1) != 0 || (((bars | beyond) >> (d ^ 1) & 1) != 0 &&
                                              dot(course.aim - vec_of(body.tile), towards) < 0.5)) {
            edges_[count_++] = {-towards, std::max(gap, 0.0)};
        } else {
            continue;
        }
        faces |= is_closed(beside) ? 1U << d : 0;
    }
    for (int d = 4; d < 8; ++d) {
        if ((parts_of(steps[d]) & faces) != 0 || !is_closed(here + tiles.offsets[d])) continue;
        const Vec away = offset - vec_of(steps[d]) * 0.5;
        const double distance = std::max(length(away), 1e-9);
        edges_[count_++] = {away * (1 / distance), distance - body.clearance, true};
    }
}

}  // namespace wayfare::pathing::detail
