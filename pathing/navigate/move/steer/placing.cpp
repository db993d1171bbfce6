#include "pathing/navigate/move/steer/placing.hpp"

namespace wayfare::pathing::detail {

bool Placing::is_free(std::uint16_t kind, Vec position, double slack) const {
    const BodyOptions& options = crowd_.walkers.body_options[kind];
    if (options.passes_through) return true;
    Body body{.position = position};
    body.take_shape(options, *crowd_.walkers.grids[kind]);
    const double radius = body.radius;
    const Vec middle = middle_of(body);
    bool free = true;
    index_.for_each_near(middle, radius + index_.widest_radius(), [&](AgentIndex other) {
        if (!crowd_.takes_room(other)) return;
        const double room = radius + crowd_.bodies[other].radius - slack;
        free = free && squared(middle_of(crowd_.bodies[other]) - middle) >= room * room;
    });
    return free;
}

std::optional<Point> Placing::nearest_free(std::uint16_t kind, Point tile) {
    const Grid& grid = *crowd_.walkers.grids[kind];
    if (grid.is_open(tile) && is_free(kind, vec_of(tile))) return tile;
    if (!last_asked_ || !last_asked_->is_of(grid, tile, tile) || last_kind_ != kind) {
        last_asked_ = Surroundings::for_placing(grid, tile);
        last_kind_ = kind;
        taken_ = 0;
    }
    for (;; ++taken_) {
        const std::optional<Point> near = last_asked_->at(taken_);
        if (!near || is_free(kind, vec_of(*near))) return near;
    }
}

std::optional<Point> Placing::landing(std::uint16_t kind, Point from, Point to,
                                      std::size_t most_tiles) const {
    Surroundings round = Surroundings::for_placing(*crowd_.walkers.grids[kind], to);
    round.bar(from);
    for (std::size_t rank = 0; rank < most_tiles; ++rank) {
        const std::optional<Point> near = round.at(rank);
        if (!near || is_free(kind, vec_of(*near))) return near;
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing::detail
