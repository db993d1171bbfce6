// How GivingWay spreads a queue over the width of a gate, or of stairs.
//
// The cheapest way round a corner hugs it, so a crowd would pass in single file, however wide the
// way. Agents in a crush therefore take steps to the side, which gain nothing by themselves.

#include "pathing/navigate/move/tile/giving_way.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Whether a straight line from `tile` soon leads on to a link, or past the end of a wall that lies
/// on its `inner` side, beyond another lane.
bool is_outer_lane(const Grid& grid, const Bearing& bearing, Point tile, Point along, Point inner) {
    constexpr int reach = 8;
    const Tiles& tiles = grid.tiles();
    for (int length = 0; length < reach && tiles.step_between(tile, tile + along); ++length) {
        tile = tile + along;
        Point beside = tile;
        int lanes = 0;
        for (; lanes < reach && grid.is_open(beside); ++lanes) beside = beside + inner;
        const bool passes_corner = lanes > 1 && lanes < reach && grid.is_open(beside - along);
        if (passes_corner || tiles.is_port(tiles.index_of(tile)))
            return bearing.to_go(tile).value_or(no_distance) <
                   bearing.to_go(tile - along).value_or(0);
    }
    return false;
}

}  // namespace

/// One that another mover has lent spreads out by steering, and would only stay lent for longer.
bool GivingWay::minds_lanes(AgentIndex index) const {
    return crowd_[index].friction >= TileAgent::crush &&
           crowd_.walkers[index].mover == MoverType::tile_by_tile;
}

/// Returns whether the agent has stepped to the side. It `must_stand` if it has no way on.
bool GivingWay::change_lane(AgentIndex index, const Bearing& bearing, std::size_t first,
                            bool must_stand) {
    constexpr int most_steps_lost = 4;
    const TileAgent& solid = crowd_[index];
    if (solid.friction < TileAgent::crush || crowd_.occupancy.stride_of(index).width > 1 ||
        solid.behind_best > most_steps_lost * crowd_.step_of(index))
        return false;
    const std::size_t end = options_.size();
    for (std::size_t number = first; number < end; ++number) {
        const Option option = options_[number];
        const Point aside = option.step.stride.to;
        if (option.gain > 0 || crowd_.occupancy.holder(aside) != nobody) continue;
        const bool is_of_use = (must_stand && opens_new_lane(index, bearing, aside)) ||
                               joins_outer_lane(index, bearing, aside, must_stand);
        if (!is_of_use || clear_way(index, bearing, option.step.stride) != Outcome::moved) continue;
        striding_.begin(index, option.step, option.gain, true);
        return true;
    }
    return false;
}

/// Whether ground that nobody uses leads from `aside` to farther on than the agent has ever been.
bool GivingWay::opens_new_lane(AgentIndex index, const Bearing& bearing, Point aside) const {
    // A gap that is only passing down the queue would be gone before it got there.
    const Time lately = crowd_.now - 3 * crowd_.beat_of(index);
    const auto is_free = [&](Point tile) {
        return crowd_.occupancy.holder(tile) == nobody &&
               crowd_.occupancy.trail_on(tile, lately) < 0;
    };
    if (crowd_[index].behind_best > 0 || !is_free(aside)) return false;
    const Distance to_go = bearing.to_go(crowd_.tile_of(index)).value_or(0);
    bool leads_on = false;
    for_each_way_on(crowd_.grid_of(index).tiles(), aside, [&](Point tile) {
        leads_on = leads_on || (is_free(tile) && bearing.to_go(tile).value_or(no_distance) < to_go);
    });
    return leads_on;
}

/// Whether `aside` is in the next lane outwards. One that could go on moves over only to leave its
/// own lane to a queue on the inner side, which has no other way to reach the outer ones.
bool GivingWay::joins_outer_lane(AgentIndex index, const Bearing& bearing, Point aside,
                                 bool must_stand) const {
    const Grid& grid = crowd_.grid_of(index);
    const Point here = crowd_.tile_of(index);
    const Point inner = here - aside;
    if (!minds_lanes(index) || static_cast<unsigned>(direction_of(inner)) >= 4) return false;
    const auto has_queue = [&](Point tile) {
        const AgentIndex other = grid.is_open(tile) ? crowd_.occupancy.holder(tile) : nobody;
        return other != nobody && crowd_[other].friction >= TileAgent::crush &&
               crowd_.is_bound(other);
    };
    const auto leads_on = [&](Point along) {
        return (must_stand || has_queue(here + inner + along)) && grid.is_open(aside + along) &&
               bearing.to_go(aside + along).value_or(no_distance) <
                   bearing.to_go(here).value_or(0) &&
               is_outer_lane(grid, bearing, aside, along, inner);
    };
    return leads_on({inner.y, inner.x}) || leads_on({-inner.y, -inner.x});
}

}  // namespace wayfare::pathing::detail
