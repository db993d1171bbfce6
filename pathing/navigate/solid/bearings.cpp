#include "pathing/navigate/solid/bearings.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/flow/arrows.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t most_slopes = 4096;

// In beats: how long a slope stays fresh, a trail counts, and an agent may get nowhere while it
// avoids others.
constexpr int slope_beats = 6;
constexpr int trail_beats = 12;
constexpr int patient_beats = 16;

}  // namespace

std::optional<std::pair<int, Distance>> Bearing::best_mark(Point tile) const {
    std::optional<std::pair<int, Distance>> best;
    for (int mark = 0; mark < mark_count_; ++mark) {
        const auto [on_route, to_go] = marks_[mark];
        if (std::abs(on_route.x - tile.x) > 1 || std::abs(on_route.y - tile.y) > 1) continue;
        const std::optional<Distance> step =
            on_route == tile ? 0 : grid_->tiles().step_between(tile, on_route);
        if (step && (!best || *step + to_go <= best->second)) best = {mark, *step + to_go};
    }
    return best;
}

std::optional<Distance> Bearing::to_go(Point tile) const {
    if (slope_ != nullptr) return slope_->cost_from(tile, *allowance_);
    if (field_ != nullptr) {
        const Index index = field_->tiles().index_of(tile);
        return (field_->state(index) & Arrows::known) != 0 ? std::optional(field_->label(index))
                                                           : std::nullopt;
    }
    const auto best = best_mark(tile);
    return best ? std::optional(best->second) : std::nullopt;
}

int Bearing::cursor_at(Point tile) const {
    for (int mark = mark_count_ - 1; mark >= 0; --mark) {
        if (marks_[mark].tile == tile) return first_mark_ + mark;
    }
    const auto best = best_mark(tile);
    return best ? first_mark_ + std::max(0, best->first - 1) : -1;
}

Work Bearings::refill(Work allowance) {
    const Work spent = given_ - allowance_;
    given_ = allowance_ = allowance;
    return spent;
}

void Bearings::notice_edits(const Kind& kind, std::span<const Change> changes) {
    std::ranges::sort(sloped_);
    sloped_.erase(std::unique(sloped_.begin(), sloped_.end()), sloped_.end());
    std::erase_if(sloped_, [&](AgentIndex index) {
        const Slope* const slope = movers_[index].slope.get();
        const auto touches = [&](const Change& change) {
            return !intersection(change.area.grown(1), slope->seen()).empty();
        };
        if (slope != nullptr && movers_.agents.walker(index).kind == kind.handle.index &&
            std::ranges::any_of(changes, touches))
            drop_slope(index);
        return !movers_[index].slope;
    });
}

Slope* Bearings::slope_of(AgentIndex index) const {
    const Mover& mover = movers_[index];
    return mover.slope && mover.slope_way == movers_.agents.walker(index).way_serial
               ? mover.slope.get()
               : nullptr;
}

void Bearings::drop_slope(AgentIndex index) {
    if (std::exchange(movers_[index].slope, nullptr)) --slopes_;
}

std::optional<Point> Bearings::next(AgentIndex index) const {
    const Walker& walker = movers_.agents.walker(index);
    const Point here = movers_.tile_of(index);
    if (walker.field != nullptr) return walker.field->next(here);
    if (const Slope* const slope = slope_of(index)) return slope->next(here);
    if (walker.route_goes_on() && walker.route->tile(walker.cursor) == here)
        return walker.route->tile(walker.cursor + 1);
    return std::nullopt;
}

bool Bearings::is_blocked(AgentIndex index) const {
    const Walker& walker = movers_.agents.walker(index);
    const Point here = movers_.tile_of(index);
    if (walker.field != nullptr) return !walker.field->next(here);
    if (walker.route == nullptr) return false;
    if (const Slope* const slope = slope_of(index)) return slope->is_spent() && !slope->next(here);
    if (walker.route->tile(walker.cursor) != here) return false;
    if (!walker.route_goes_on()) return true;
    const Grid& grid = movers_.grid_of(index);
    const Point next = walker.route->tile(walker.cursor + 1);
    const int direction = direction_of(next - here);
    const bool is_plain_step =
        direction >= 0 && (grid.tiles().moves[grid.tiles().index_of(here)] >> direction & 1) != 0;
    return !is_plain_step && !grid.step_cost(here, next);
}

Bearing Bearings::near_route(AgentIndex index) const {
    const Walker& walker = movers_.agents.walker(index);
    Bearing bearing;
    bearing.grid_ = &movers_.grid_of(index);
    if (walker.route == nullptr) {
        if (movers_.agents[index].state == State::arrived && !movers_[index].has_gathered)
            bearing.marks_[bearing.mark_count_++] = {walker.target, 0};
        return bearing;
    }

    const Route& route = *walker.route;
    bearing.first_mark_ = std::max(0, walker.cursor - 1);
    Distance to_go = 0;
    for (int waypoint = bearing.first_mark_; bearing.mark_count_ < std::ssize(bearing.marks_);
         ++waypoint) {
        bearing.marks_[bearing.mark_count_++] = {route.tile(waypoint), to_go};
        const std::optional<Distance> step =
            waypoint < route.last()
                ? bearing.grid_->step_cost(route.tile(waypoint), route.tile(waypoint + 1))
                : std::nullopt;
        if (!step && waypoint >= walker.cursor) break;
        to_go -= step.value_or(dearest_step);
    }
    return bearing;
}

Bearing Bearings::of(AgentIndex index, bool far) {
    const Walker& walker = movers_.agents.walker(index);
    Bearing bearing;
    bearing.field_ = walker.field != nullptr ? walker.field->arrows() : nullptr;
    if (bearing.field_ != nullptr) return bearing;

    const Point here = movers_.tile_of(index);
    const int friction = movers_[index].friction;
    if (slope_of(index) == nullptr) {
        bearing = near_route(index);

        const bool wants_one = far || friction >= Mover::crush ||
                               (friction > 0 && has_spare_work()) || !bearing.to_go(here);
        if (!wants_one || bearing.mark_count_ == 0 || allowance_ <= 0 ||
            (slopes_ >= most_slopes && bearing.to_go(here)))
            return bearing;
        make_slope(index);
    }

    // Until the slope has come as far as the agent, the route must do.
    if (!slope_of(index)->cost_from(here, allowance_)) return near_route(index);
    bearing.slope_ = slope_of(index);
    bearing.allowance_ = &allowance_;
    return bearing;
}

/// One that rests is worth a detour, and one that is going the other way a small one. That forms
/// lanes.
Distance Bearings::hindrance(AgentIndex index, Point tile, int direction) const {
    const Distance step = movers_[index].slope_step;
    const AgentIndex holder = movers_.room.holder(tile);
    const int trail = movers_.room.trail_on(tile, movers_[index].slope_trails_since);
    const bool is_against =
        trail >= 0 && steps[trail].x * steps[direction].x + steps[trail].y * steps[direction].y < 0;
    if (holder == nobody || holder == index) return is_against ? step : 0;
    return (is_against ? step : 0) +
           (movers_.agents[holder].state == State::moving ? step / 4 : 4 * step);
}

void Bearings::look_ahead(AgentIndex index) {
    const Walker& walker = movers_.agents.walker(index);
    if (!has_spare_work() || walker.field != nullptr || slopes_ >= most_slopes) return;
    if (slope_of(index) != nullptr &&
        movers_.now - movers_[index].slope_made_at < slope_beats * movers_.beat_of(index))
        return;
    make_slope(index);
    slope_of(index)->cost_from(movers_.tile_of(index), allowance_);
}

std::unique_ptr<Slope> Bearings::slope_to(AgentIndex index, Point foot) const {
    return std::make_unique<Slope>(
        movers_.grid_of(index), foot, movers_.tile_of(index),
        [this, index](Point tile, int direction) { return hindrance(index, tile, direction); });
}

void Bearings::make_slope(AgentIndex index) {
    const Walker& walker = movers_.agents.walker(index);
    Mover& mover = movers_[index];
    drop_slope(index);
    Point foot = walker.target;
    if (walker.route != nullptr) {
        mover.slope_end = std::min(walker.cursor + horizon(), walker.route->last());
        foot = walker.route->tile(mover.slope_end);
    }
    // Others move, and would lead it to and fro for ever. So one that is getting nowhere sees the
    // bare map.
    const Time beat = movers_.beat_of(index);
    if (std::exchange(mover.foot, foot) != foot) mover.strides_to_foot = 0;
    const bool is_getting_on = mover.untanglings == 0 && mover.strides_to_foot < 2 * horizon() &&
                               (movers_.now - mover.best_at) / patient_beats < beat;
    mover.slope_step = is_getting_on ? movers_.step_of(index) : 0;
    mover.slope_trails_since = movers_.now - trail_beats * beat;
    mover.slope = slope_to(index, foot);
    mover.slope_made_at = movers_.now;
    mover.slope_way = walker.way_serial;
    ++slopes_;
    if (sloped_.size() > 4 * slopes_ + most_slopes)
        std::erase_if(sloped_,
                      [&](AgentIndex other) { return other == index || !movers_[other].slope; });
    sloped_.push_back(index);
}

std::optional<int> Bearings::waypoint_at(AgentIndex index, Point tile) const {
    const Walker& walker = movers_.agents.walker(index);
    for (int waypoint = movers_[index].slope_end; waypoint >= walker.cursor; --waypoint) {
        if (walker.route->tile(waypoint) == tile) return waypoint;
    }
    return std::nullopt;
}

void Bearings::moved(AgentIndex index, Point to) {
    Walker& walker = movers_.agents.walkers_to_move()[index];
    Mover& mover = movers_[index];
    mover.strides_to_foot = std::min(mover.strides_to_foot + 1, 2 * horizon());
    const Slope* const slope = slope_of(index);
    if (slope == nullptr) drop_slope(index);
    if (walker.route == nullptr) return;
    if (slope == nullptr) {
        const bool is_next = walker.route_goes_on() && walker.route->tile(walker.cursor + 1) == to;
        const int cursor = is_next ? walker.cursor + 1 : near_route(index).cursor_at(to);
        if (cursor >= 0) walker.cursor = cursor;
        return;
    }

    if (const std::optional<int> waypoint =
            mover.friction == 0 && !has_spare_work() ? waypoint_at(index, to) : std::nullopt) {
        walker.cursor = *waypoint;
        return drop_slope(index);
    }
    if (mover.slope_end == walker.route->last()) return;

    // The foot moves on before the agent comes near it, so that a crowd is not funnelled through
    // one tile.
    int steps_left = 0;
    Point tile = to;
    for (; steps_left < horizon() / 2 && slope->next(tile); ++steps_left) tile = *slope->next(tile);
    if (tile != slope->foot() || steps_left == horizon() / 2) return;
    walker.cursor = std::max(walker.cursor, mover.slope_end - steps_left);
    make_slope(index);
}

std::pair<std::vector<Point>, int> Bearings::way_back(AgentIndex index) const {
    const Walker& walker = movers_.agents.walker(index);
    std::vector<Point> tiles{movers_.tile_of(index)};
    if (const Slope* const slope = slope_of(index); slope != nullptr && slope->next(tiles.back())) {
        while (const std::optional<Point> next = slope->next(tiles.back())) tiles.push_back(*next);
        return {std::move(tiles), movers_[index].slope_end};
    }
    const Bearing bearing = near_route(index);
    if (walker.route == nullptr || walker.route->tile(walker.cursor) == tiles.back())
        return {std::move(tiles), walker.cursor};
    const auto best = bearing.best_mark(tiles.back());
    if (!best) return {};
    if (bearing.marks_[best->first].tile != tiles.back())
        tiles.push_back(bearing.marks_[best->first].tile);
    return {std::move(tiles), bearing.first_mark_ + best->first};
}

void Bearings::archive(Archive& io) {
    io(sloped_, slopes_, given_, allowance_);
    for (AgentIndex index = 0; index < movers_.all.size(); ++index) {
        Mover& mover = movers_[index];
        if (!io.pass(mover.slope != nullptr)) continue;
        if (io.loading()) mover.slope = slope_to(index, mover.foot);
        io(*mover.slope);
    }
}

}  // namespace wayfare::pathing::detail
