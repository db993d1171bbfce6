#include "pathing/navigate/move/tile/bearings.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/flow/flow_directions.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t most_local_fields = 4096;

// In beats: how long a local field stays fresh, a trail counts, and an agent may get nowhere while
// it avoids others.
constexpr int local_field_beats = 6;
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
    if (local_field_ != nullptr) return local_field_->cost_from(tile, *allowance_);
    if (field_ != nullptr) {
        const Index index = field_->tiles().index_of(tile);
        return (field_->state(index) & FlowDirections::known) != 0
                   ? std::optional(field_->label(index))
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
    std::ranges::sort(with_local_fields_);
    with_local_fields_.erase(std::unique(with_local_fields_.begin(), with_local_fields_.end()),
                             with_local_fields_.end());
    std::erase_if(with_local_fields_, [&](AgentIndex index) {
        const LocalField* const local_field = crowd_[index].local_field.get();
        const auto touches = [&](const Change& change) {
            return !intersection(change.area.grown(1), local_field->seen()).empty();
        };
        if (local_field != nullptr && crowd_.agents.walker(index).kind == kind.handle.index &&
            std::ranges::any_of(changes, touches))
            drop_local_field(index);
        return !crowd_[index].local_field;
    });
}

LocalField* Bearings::local_field_of(AgentIndex index) const {
    const TileAgent& solid = crowd_[index];
    return solid.local_field && solid.local_field_way == crowd_.agents.walker(index).way_serial
               ? solid.local_field.get()
               : nullptr;
}

void Bearings::drop_local_field(AgentIndex index) {
    if (std::exchange(crowd_[index].local_field, nullptr)) --local_fields_;
}

std::optional<Point> Bearings::next(AgentIndex index) const {
    const Walker& walker = crowd_.agents.walker(index);
    const Point here = crowd_.tile_of(index);
    if (walker.field != nullptr) return walker.field->next(here);
    if (const LocalField* const local_field = local_field_of(index)) return local_field->next(here);
    if (walker.route_goes_on() && walker.route->tile(walker.cursor) == here)
        return walker.route->tile(walker.cursor + 1);
    return std::nullopt;
}

bool Bearings::is_blocked(AgentIndex index) const {
    const Walker& walker = crowd_.agents.walker(index);
    const Point here = crowd_.tile_of(index);
    if (walker.field != nullptr) return !walker.field->next(here);
    if (walker.route == nullptr) return false;
    if (const LocalField* const local_field = local_field_of(index))
        return local_field->is_spent() && !local_field->next(here);
    if (walker.route->tile(walker.cursor) != here) return false;
    if (!walker.route_goes_on()) return true;
    const Grid& grid = crowd_.grid_of(index);
    const Point next = walker.route->tile(walker.cursor + 1);
    const int direction = direction_of(next - here);
    const bool is_plain_step =
        direction >= 0 && (grid.tiles().moves[grid.tiles().index_of(here)] >> direction & 1) != 0;
    return !is_plain_step && !grid.step_cost(here, next);
}

Bearing Bearings::near_route(AgentIndex index) const {
    const Walker& walker = crowd_.agents.walker(index);
    Bearing bearing;
    bearing.grid_ = &crowd_.grid_of(index);
    if (walker.route == nullptr) {
        if (crowd_.agents[index].state == State::arrived && !crowd_[index].has_gathered)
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
    const Walker& walker = crowd_.agents.walker(index);
    Bearing bearing;
    bearing.field_ = walker.field != nullptr ? walker.field->directions() : nullptr;
    if (bearing.field_ != nullptr) return bearing;

    const Point here = crowd_.tile_of(index);
    const int friction = crowd_[index].friction;
    if (local_field_of(index) == nullptr) {
        bearing = near_route(index);

        const bool wants_one = far || friction >= TileAgent::crush ||
                               (friction > 0 && has_spare_work()) || !bearing.to_go(here);
        if (!wants_one || bearing.mark_count_ == 0 || allowance_ <= 0 ||
            (local_fields_ >= most_local_fields && bearing.to_go(here)))
            return bearing;
        make_local_field(index);
    }

    // Until the local field has come as far as the agent, the route must do.
    if (!local_field_of(index)->cost_from(here, allowance_)) return near_route(index);
    bearing.local_field_ = local_field_of(index);
    bearing.allowance_ = &allowance_;
    return bearing;
}

/// One that rests is worth a detour, and one that is going the other way a small one. That forms
/// lanes.
Distance Bearings::hindrance(AgentIndex index, Point tile, int direction) const {
    const Distance step = crowd_[index].local_field_step;
    const AgentIndex holder = crowd_.occupancy.holder(tile);
    const int trail = crowd_.occupancy.trail_on(tile, crowd_[index].local_field_trails_since);
    const bool is_against =
        trail >= 0 && steps[trail].x * steps[direction].x + steps[trail].y * steps[direction].y < 0;
    if (holder == nobody || holder == index) return is_against ? step : 0;
    return (is_against ? step : 0) +
           (crowd_.agents[holder].state == State::moving ? step / 4 : 4 * step);
}

void Bearings::look_ahead(AgentIndex index) {
    const Walker& walker = crowd_.agents.walker(index);
    if (!has_spare_work() || walker.field != nullptr || local_fields_ >= most_local_fields) return;
    if (local_field_of(index) != nullptr &&
        crowd_.now - crowd_[index].local_field_made_at < local_field_beats * crowd_.beat_of(index))
        return;
    make_local_field(index);
    local_field_of(index)->cost_from(crowd_.tile_of(index), allowance_);
}

std::unique_ptr<LocalField> Bearings::local_field_to(AgentIndex index, Point foot) const {
    return std::make_unique<LocalField>(
        crowd_.grid_of(index), foot, crowd_.tile_of(index),
        [this, index](Point tile, int direction) { return hindrance(index, tile, direction); });
}

void Bearings::make_local_field(AgentIndex index) {
    const Walker& walker = crowd_.agents.walker(index);
    TileAgent& solid = crowd_[index];
    drop_local_field(index);
    Point foot = walker.target;
    if (walker.route != nullptr) {
        solid.local_field_end = std::min(walker.cursor + horizon(), walker.route->last());
        foot = walker.route->tile(solid.local_field_end);
    }
    // Others move, and would lead it to and fro for ever. So one that is getting nowhere sees the
    // bare map.
    const Time beat = crowd_.beat_of(index);
    if (std::exchange(solid.foot, foot) != foot) solid.strides_to_foot = 0;
    const bool is_getting_on = solid.untanglings == 0 && solid.strides_to_foot < 2 * horizon() &&
                               (crowd_.now - solid.best_at) / patient_beats < beat;
    solid.local_field_step = is_getting_on ? crowd_.step_of(index) : 0;
    solid.local_field_trails_since = crowd_.now - trail_beats * beat;
    solid.local_field = local_field_to(index, foot);
    solid.local_field_made_at = crowd_.now;
    solid.local_field_way = walker.way_serial;
    ++local_fields_;
    if (with_local_fields_.size() > 4 * local_fields_ + most_local_fields)
        std::erase_if(with_local_fields_, [&](AgentIndex other) {
            return other == index || !crowd_[other].local_field;
        });
    with_local_fields_.push_back(index);
}

std::optional<int> Bearings::waypoint_at(AgentIndex index, Point tile) const {
    const Walker& walker = crowd_.agents.walker(index);
    for (int waypoint = crowd_[index].local_field_end; waypoint >= walker.cursor; --waypoint) {
        if (walker.route->tile(waypoint) == tile) return waypoint;
    }
    return std::nullopt;
}

void Bearings::moved(AgentIndex index, Point to) {
    Walker& walker = crowd_.agents.walkers_to_move()[index];
    TileAgent& solid = crowd_[index];
    solid.strides_to_foot = std::min(solid.strides_to_foot + 1, 2 * horizon());
    const LocalField* const local_field = local_field_of(index);
    if (local_field == nullptr) drop_local_field(index);
    if (walker.route == nullptr) return;
    if (local_field == nullptr) {
        const bool is_next = walker.route_goes_on() && walker.route->tile(walker.cursor + 1) == to;
        const int cursor = is_next ? walker.cursor + 1 : near_route(index).cursor_at(to);
        if (cursor >= 0) walker.cursor = cursor;
        return;
    }

    if (const std::optional<int> waypoint =
            solid.friction == 0 && !has_spare_work() ? waypoint_at(index, to) : std::nullopt) {
        walker.cursor = *waypoint;
        return drop_local_field(index);
    }
    if (solid.local_field_end == walker.route->last()) return;

    // The foot moves on before the agent comes near it, so that a crowd is not funnelled through
    // one tile.
    int steps_left = 0;
    Point tile = to;
    for (; steps_left < horizon() / 2 && local_field->next(tile); ++steps_left)
        tile = *local_field->next(tile);
    if (tile != local_field->foot() || steps_left == horizon() / 2) return;
    walker.cursor = std::max(walker.cursor, solid.local_field_end - steps_left);
    make_local_field(index);
}

std::pair<std::vector<Point>, int> Bearings::way_back(AgentIndex index) const {
    const Walker& walker = crowd_.agents.walker(index);
    std::vector<Point> tiles{crowd_.tile_of(index)};
    if (const LocalField* const local_field = local_field_of(index);
        local_field != nullptr && local_field->next(tiles.back())) {
        while (const std::optional<Point> next = local_field->next(tiles.back()))
            tiles.push_back(*next);
        return {std::move(tiles), crowd_[index].local_field_end};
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
    io(with_local_fields_, local_fields_, given_, allowance_);
    for (AgentIndex index = 0; index < crowd_.all.size(); ++index) {
        TileAgent& solid = crowd_[index];
        if (!io.pass(solid.local_field != nullptr)) continue;
        if (io.loading()) solid.local_field = local_field_to(index, solid.foot);
        io(*solid.local_field);
    }
}

}  // namespace wayfare::pathing::detail
