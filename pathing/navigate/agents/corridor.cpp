#include "pathing/navigate/agents/corridor.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/guide/flow/flow_directions.hpp"

namespace wayfare::pathing::detail {

std::optional<Corridor::Nearby::Entry> Corridor::Nearby::entry_from(Point tile) const {
    std::optional<Entry> best;
    for (int mark = 0; mark < count_; ++mark) {
        const auto [on_route, to_go] = marks_[mark];
        if (std::abs(on_route.x - tile.x) > 1 || std::abs(on_route.y - tile.y) > 1) continue;
        const std::optional<Distance> step =
            on_route == tile ? 0 : grid_->tiles().step_between(tile, on_route);
        if (step && (!best || *step + to_go <= best->to_go))
            best = {first_ + mark, on_route, *step + to_go};
    }
    return best;
}

std::optional<Waypoint> Corridor::after(const Waypoint& here) const {
    if (route_goes_on()) return (*route_)[cursor_ + 1];
    if (field_ == nullptr) return std::nullopt;
    if (!here.centred()) return here.to_centre();
    const std::optional<Point> tile = field_->next(here.tile());
    return tile ? std::optional(Waypoint{*tile}) : std::nullopt;
}

int Corridor::direction_after(const Waypoint& here, Index index) const {
    if (route_goes_on()) {
        const Waypoint next = (*route_)[cursor_ + 1];
        return next.within ? -1 : direction_of(next.tile() - here.tile());
    }
    const FlowDirections* const flow =
        field_ != nullptr && here.centred() ? field_->directions() : nullptr;
    return flow != nullptr && flow->has_step(index) ? flow->direction(index) : -1;
}

bool Corridor::ends_at(Point tile) const {
    return field_ != nullptr ? field_->cost_from(tile) == 0 : route_->tile(last_) == tile;
}

std::vector<Point> Corridor::tiles_from(Waypoint here, std::int64_t most_steps) const {
    std::vector<Point> tiles{here.tile()};
    for (Corridor ahead = *this; std::ssize(tiles) <= most_steps; ahead.advance()) {
        const std::optional<Waypoint> next = ahead.after(here);
        if (!next) break;
        here = *next;
        if (here.tile() != tiles.back()) tiles.push_back(here.tile());
    }
    return tiles;
}

Corridor::Nearby Corridor::nearby(const Grid& grid) const {
    Nearby near(grid);
    if (route() == nullptr) return near;
    near.first_ = std::max(0, cursor_ - 1);
    Distance to_go = 0;
    for (int waypoint = near.first_; near.count_ < std::ssize(near.marks_); ++waypoint) {
        const Point tile = route_->tile(waypoint);
        near.marks_[near.count_++] = {tile, to_go};
        const std::optional<Distance> step =
            waypoint < last_ ? grid.step_cost(tile, route_->tile(waypoint + 1)) : std::nullopt;
        if (!step && waypoint >= cursor_) break;
        to_go -= step.value_or(dearest_step);
    }
    return near;
}

std::optional<Corridor::Place> Corridor::find(const Grid& grid, Waypoint here, Point tile,
                                              int most) const {
    std::optional<Place> beside;
    Corridor rest = *this;
    for (int ahead = 0; ahead <= most; ++ahead, rest.advance()) {
        if (here.tile() == tile) return Place{ahead, true};
        if (grid.tiles().step_between(tile, here.tile())) beside = {ahead, false};
        const std::optional<Waypoint> next = rest.after(here);
        if (!next || !leg_cost(grid, here, *next)) break;
        here = *next;
    }
    return beside;
}

void Corridor::move_to(const Grid& grid, Point tile, int most_skipped) {
    if (route() == nullptr) return;
    if (route_goes_on() && route_->tile(cursor_ + 1) == tile) return advance();
    if (cursor_ > 0 && route_->tile(cursor_ - 1) == tile) return skip_to(cursor_ - 1);
    const auto place =
        find(grid, (*route_)[cursor_], tile, std::min(most_skipped, last_ - cursor_));
    if (place) {
        skip_to(std::max(0, cursor_ + place->ahead - (place->is_on ? 0 : 1)));
    } else if (cursor_ > 0 && grid.tiles().step_between(tile, route_->tile(cursor_ - 1))) {
        skip_to(cursor_ - 1);
    }
}

}  // namespace wayfare::pathing::detail
