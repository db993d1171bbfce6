#include "pathing/navigate/move/tile/bearings.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/navigate/agents/sorting.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t most_local_fields = 4096;

// In beats: how long a local field stays fresh, a trail counts, and an agent may get nowhere while
// it avoids others.
constexpr int local_field_beats = 6;
constexpr int trail_beats = 12;
constexpr int patient_beats = 16;

}  // namespace

std::optional<Distance> Bearing::to_go(Point tile) const {
    if (local_field_ != nullptr) return local_field_->cost_from(tile, *allowance_);
    if (field_ != nullptr) {
        const Index index = field_->tiles().index_of(tile);
        return (field_->state(index) & FlowDirections::known) != 0
                   ? std::optional(field_->label(index))
                   : std::nullopt;
    }
    const auto entry = nearby_.entry_from(tile);
    return entry ? std::optional(entry->to_go) : std::nullopt;
}

Work Bearings::refill(Work allowance) {
    const Work spent = given_ - allowance_;
    given_ = allowance_ = allowance;
    return spent;
}

void Bearings::notice_edits(const Grid& grid, Version since) {
    sort_once_each(with_local_fields_);
    std::erase_if(with_local_fields_, [&](AgentIndex index) {
        const LocalField* const local_field = crowd_[index].local_field.get();
        if (local_field != nullptr && &crowd_.grid_of(index) == &grid &&
            grid.has_changed(local_field->seen().grown(1), since))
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
    const Corridor& corridor = crowd_.walkers[index].corridor;
    const Point here = crowd_.tile_of(index);
    if (const LocalField* const local_field = local_field_of(index)) return local_field->next(here);
    const std::optional<Waypoint> next =
        corridor.is_on(here) ? corridor.after({here}) : std::nullopt;
    return next ? std::optional(next->tile()) : std::nullopt;
}

void Bearings::list_way(AgentIndex index, std::size_t most_steps, std::vector<Point>& way,
                        bool jumps) const {
    const LocalField* const local_field = local_field_of(index);
    Corridor ahead = crowd_.walkers[index].corridor;
    way.assign(1, crowd_.tile_of(index));
    const bool is_on_corridor = jumps || ahead.is_on(way.front());
    for (; way.size() <= most_steps; ahead.advance()) {
        std::optional<Point> tile;
        if (local_field != nullptr) {
            tile = local_field->next(way.back());
        } else if (const auto next = is_on_corridor ? ahead.after({way.back()}) : std::nullopt) {
            tile = next->tile();
        }
        if (!tile || (!jumps && static_cast<unsigned>(direction_of(*tile - way.back())) >= 8))
            return;
        way.push_back(*tile);
    }
}

bool Bearings::is_blocked(AgentIndex index) const {
    const Point here = crowd_.tile_of(index);
    const std::optional<Point> onward = next(index);
    if (const LocalField* const local_field = local_field_of(index))
        return !onward && local_field->is_spent();
    if (!onward) return crowd_.walkers[index].corridor.is_on(here);
    const Grid& grid = crowd_.grid_of(index);
    const int direction = direction_of(*onward - here);
    const bool is_plain_step =
        direction >= 0 && (grid.tiles().moves[grid.tiles().index_of(here)] >> direction & 1) != 0;
    return !is_plain_step && !grid.step_cost(here, *onward);
}

/// One that has been pushed from its place knows only the way back.
Bearing Bearings::near_route(AgentIndex index) const {
    const Walker& walker = crowd_.walkers[index];
    const Grid& grid = crowd_.grid_of(index);
    const bool has_place = crowd_.agents[index].state == State::arrived && !crowd_.drifts(index);
    return Bearing(has_place ? Corridor::Nearby(grid, walker.target)
                             : walker.corridor.nearby(grid));
}

Bearing Bearings::of(AgentIndex index, bool far) {
    const Walker& walker = crowd_.agents.walker(index);
    Bearing bearing(crowd_.grid_of(index));
    bearing.field_ =
        walker.corridor.field() != nullptr ? walker.corridor.field()->directions() : nullptr;
    const Point here = crowd_.tile_of(index);
    if (bearing.field_ != nullptr) {
        // Where the field goes on by a knight's move, no plain step need lead downhill on it.
        const std::optional<Point> onward = far ? next(index) : std::nullopt;
        if (onward && direction_of(*onward - here) >= 8) look_round(index);
        if (local_field_of(index) == nullptr) return bearing;
        if (!local_field_of(index)->cost_from(here, allowance_)) {
            drop_local_field(index);
            return bearing;
        }
    }

    const int friction = crowd_[index].friction;
    if (local_field_of(index) == nullptr) {
        bearing = near_route(index);

        const bool wants_one = far || friction >= TileAgent::crush ||
                               (friction > 0 && has_spare_work()) || !bearing.to_go(here);
        if (!wants_one || bearing.nearby_.empty() || allowance_ <= 0 ||
            (local_fields_ >= most_local_fields && bearing.to_go(here)))
            return bearing;
        make_local_field(index);
    }

    // Until the local field has come as far as the agent, the route must do. An earlier field may
    // have led the agent far past its cursor.
    if (!local_field_of(index)->cost_from(here, allowance_)) {
        crowd_.walkers[index].corridor.move_to(crowd_.grid_of(index), here, horizon());
        return near_route(index);
    }
    bearing.local_field_ = local_field_of(index);
    bearing.allowance_ = &allowance_;
    return bearing;
}

/// One that rests is worth a detour, and one that is going the other way a small one. That forms
/// lanes.
Distance Bearings::hindrance(AgentIndex index, Point tile, int direction) const {
    // Its route was planned by the clock, and a local field must not lead it back to a door.
    if (crowd_[index].avoids_doors && is_in_timed_door(crowd_.grid_of(index), tile))
        return 16 * dearest_step;
    // Nor back to the obstacles that it goes round.
    if (crowd_[index].avoids_obstacles &&
        crowd_.agents.obstacles.bar(crowd_.grid_of(index), tile + steps[direction], tile))
        return 16 * dearest_step;
    const Distance step = crowd_[index].local_field_step;
    if (const int lost = steps_lost_on(index, tile); lost > 0) return lost * step;
    const AgentIndex holder = crowd_.occupancy.holder(tile);
    const int trail = crowd_.occupancy.trail_on(tile, crowd_[index].local_field_trails_since);
    const bool is_against =
        trail >= 0 && steps[trail].x * steps[direction].x + steps[trail].y * steps[direction].y < 0;
    if (holder == nobody || holder == index) return is_against ? step : 0;
    return (is_against ? step : 0) +
           (crowd_.agents[holder].state == State::moving ? step / 4 : 4 * step);
}

int Bearings::steps_lost_on(AgentIndex index, Point tile) const {
    constexpr int most = 12;
    const double speed = crowd_.agents[index].speed * crowd_.agents[index].throttle;
    int lost = 0;
    for_each_tile(crowd_.occupancy.stride_of(index).body_at(tile), [&](Point covered) {
        for (const AgentIndex other :
             {crowd_.occupancy.holder(covered), crowd_.occupancy.leaver(covered)}) {
            if (other == nobody || other == index ||
                crowd_.agents[index].follows(crowd_.agents.handle_of(other)))
                continue;
            const Agent& agent = crowd_.agents[other];
            const double theirs = agent.speed * agent.throttle;
            if (!crowd_.can_be_moved(other)) {
                lost = most;
            } else if (theirs * 9 < speed * 8) {
                lost = std::max(lost, static_cast<int>(most * std::min(1.0, speed / theirs - 1)));
            }
        }
    });
    return lost;
}

void Bearings::look_round(AgentIndex index) {
    const bool is_fresh = local_field_of(index) != nullptr &&
                          crowd_.now - crowd_[index].local_field_made_at < crowd_.beat_of(index);
    if (is_fresh || allowance_ <= 0 || local_fields_ >= most_local_fields) return;
    make_local_field(index);
    if (!local_field_of(index)->cost_from(crowd_.tile_of(index), allowance_))
        drop_local_field(index);
}

void Bearings::look_ahead(AgentIndex index) {
    const Walker& walker = crowd_.agents.walker(index);
    // One of a group has its own line among the others.
    if (!has_spare_work() || walker.corridor.field() != nullptr ||
        crowd_.agents[index].trip.is_in_group || local_fields_ >= most_local_fields)
        return;
    if (local_field_of(index) != nullptr &&
        crowd_.now - crowd_[index].local_field_made_at < local_field_beats * crowd_.beat_of(index))
        return;
    make_local_field(index);
    local_field_of(index)->cost_from(crowd_.tile_of(index), allowance_);
}

LocalField::Hindrance Bearings::hindrance_of(AgentIndex index) const {
    return [this, index](Point tile, int direction) { return hindrance(index, tile, direction); };
}

void Bearings::make_local_field(AgentIndex index) {
    const Walker& walker = crowd_.agents.walker(index);
    TileAgent& solid = crowd_[index];
    drop_local_field(index);
    Point foot = walker.target;
    if (walker.corridor.route() != nullptr) {
        solid.local_field_end =
            std::min(walker.corridor.cursor() + horizon(), walker.corridor.route()->last());
        foot = walker.corridor.route()->tile(solid.local_field_end);
    }
    const Grid& grid = crowd_.grid_of(index);
    const Obstacles& obstacles = crowd_.agents.obstacles;
    const bool follows_field = walker.corridor.field() != nullptr;
    std::vector<Point> way;
    if (follows_field || grid.has_timed_doors() || !obstacles.empty())
        way = walker.corridor.tiles_from({crowd_.tile_of(index)},
                                         follows_field ? short_horizon : horizon());
    if (follows_field) foot = way.back();
    solid.avoids_doors =
        grid.has_timed_doors() && walker.corridor.is_open() &&
        std::ranges::none_of(way, [&](Point tile) { return is_in_timed_door(grid, tile); });
    solid.avoids_obstacles = !obstacles.empty() && walker.corridor.is_open() &&
                             std::ranges::adjacent_find(way, [&](Point from, Point to) {
                                 return obstacles.bar(grid, from, to);
                             }) == way.end();
    // Others move, and would lead it to and fro for ever. So one that is getting nowhere sees the
    // bare map.
    const Time beat = crowd_.beat_of(index);
    if (std::exchange(solid.foot, foot) != foot) solid.strides_to_foot = 0;
    const bool is_getting_on = solid.untanglings == 0 && solid.strides_to_foot < 2 * horizon() &&
                               (crowd_.now - solid.best_at) / patient_beats < beat;
    solid.local_field_step = is_getting_on ? crowd_.step_of(index) : 0;
    solid.local_field_trails_since = crowd_.now - trail_beats * beat;
    solid.local_field =
        std::make_unique<LocalField>(grid, foot, crowd_.tile_of(index), hindrance_of(index));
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
    for (int waypoint = crowd_[index].local_field_end; waypoint >= walker.corridor.cursor();
         --waypoint) {
        if (walker.corridor.route()->tile(waypoint) == tile) return waypoint;
    }
    return std::nullopt;
}

void Bearings::moved(AgentIndex index, Point to) {
    Walker& walker = crowd_.walkers[index];
    TileAgent& solid = crowd_[index];
    solid.strides_to_foot = std::min(solid.strides_to_foot + 1, 2 * horizon());
    const LocalField* const local_field = local_field_of(index);
    if (local_field == nullptr) drop_local_field(index);
    if (local_field != nullptr && walker.corridor.field() != nullptr) {
        // It is back on its flow field once it has passed what was in its way.
        const std::optional<Point> onward = local_field->next(to);
        if (!onward || *onward == local_field->foot()) drop_local_field(index);
        return;
    }
    if (walker.corridor.route() == nullptr) return;
    if (local_field == nullptr) {
        walker.corridor.move_to(crowd_.grid_of(index), to);
        return;
    }

    if (const std::optional<int> waypoint =
            solid.friction == 0 && !has_spare_work() ? waypoint_at(index, to) : std::nullopt) {
        walker.corridor.skip_to(*waypoint);
        return drop_local_field(index);
    }
    if (solid.local_field_end == walker.corridor.route()->last()) return;

    // The foot moves on before the agent comes near it, so that a crowd is not funnelled through
    // one tile.
    int steps_left = 0;
    Point tile = to;
    for (; steps_left < horizon() / 2 && local_field->next(tile); ++steps_left)
        tile = *local_field->next(tile);
    if (tile != local_field->foot() || steps_left == horizon() / 2) return;
    walker.corridor.skip_to(std::max(walker.corridor.cursor(), solid.local_field_end - steps_left));
    make_local_field(index);
}

Mover::WayBack Bearings::way_back(AgentIndex index) const {
    const Walker& walker = crowd_.agents.walker(index);
    std::vector<Point> tiles{crowd_.tile_of(index)};
    if (const LocalField* const local_field = local_field_of(index);
        local_field != nullptr && local_field->next(tiles.back())) {
        return {local_field->way_from(tiles.back()), crowd_[index].local_field_end};
    }
    if (walker.corridor.route() == nullptr || walker.corridor.is_on(tiles.back()))
        return {std::move(tiles), walker.corridor.cursor()};
    const auto entry = near_route(index).nearby_.entry_from(tiles.back());
    if (!entry) return {};
    if (entry->tile != tiles.back()) tiles.push_back(entry->tile);
    return {std::move(tiles), entry->waypoint};
}

}  // namespace wayfare::pathing::detail
