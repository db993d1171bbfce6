#include "pathing/navigate/move/tile/striding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

/// Gains come from fields, which a forged snapshot can fill with any costs, so their sums stop
/// here.
constexpr Distance farthest = Distance{1} << 56;
constexpr int most_friction = 12;
/// So many steps with no hindrance end a holdup.
constexpr int clear_run = 4;

int ways_out_of(const Grid& grid, Point tile) {
    return std::popcount(grid.tiles().moves[grid.tiles().index_of(tile)]);
}

}  // namespace

std::optional<Striding::Step> Striding::step_to(AgentIndex index, Point tile) const {
    const Grid& grid = crowd_.grid_of(index);
    const Tiles& tiles = grid.tiles();
    const Stride& standing = crowd_.occupancy.stride_of(index);
    const Point here = standing.to;
    const Index from = tiles.index_of(here);
    Step step{Leg::standing_at({here}),
              {here, tile, crowd_.now, 0, static_cast<std::int8_t>(direction_of(tile - here)),
               standing.width},
              0};
    if (step.stride.direction >= 8) {
        if (!grid.takes_link(here, tile)) return std::nullopt;
        step.stride.direction = -1;
    }
    if (step.stride.direction >= 0 && !tiles.is_port(from) && tiles.movement.turn_cost == 0)
        [[likely]] {
        if ((tiles.moves[from] >> step.stride.direction & 1) == 0) return std::nullopt;
        step.leg.step_on(tiles, from, step.stride.direction);
        step.price = step.leg.cost;
    } else {
        const std::optional<Leg> leg =
            Leg::between(grid, {here}, {tile}, crowd_.agents.walker(index).leg.heading);
        if (!leg) return std::nullopt;
        step.leg = *leg;
        step.price = *grid.step_cost(here, tile);
    }

    if (meets_timed_door(grid, here, tile) &&
        crowd_.walkers[index].wait_to_step(grid, here, tile, crowd_.now,
                                           crowd_.agents[index].speed) > 0)
        return std::nullopt;
    if (step.leg.motion != Leg::Motion::walk) {
        // A ramp would glide over tiles that others may hold.
        step.leg.motion = Leg::Motion::jump;
        step.stride.direction = -1;
        // One that cost nothing would be over before it starts.
        step.leg.cost = std::max<Distance>(step.leg.cost, 2);
    } else if (grid.has_tolls()) {
        step.leg.cost +=
            tiles.prices().step(step.stride.direction, grid.cost_less_toll(here).hundredths(),
                                grid.cost_less_toll(tile).hundredths()) -
            step.price;
    }
    step.leg.first_half = 0x8000;
    step.stride.end = crowd_.now + crowd_.time_for(index, step.leg.cost);
    return step;
}

void Striding::begin(AgentIndex index, const Step& step, Distance gain, bool hindered) {
    TileAgent& solid = crowd_[index];
    Walker& walker = crowd_.walkers[index];
    const Stride stride = crowd_.occupancy.timed(index, step.stride);
    hindered = hindered || stride.end > step.stride.end;
    if (crowd_.agents[index].state == State::moving) {
        const Time stood = solid.held_up_since == never
                               ? 0
                               : crowd_.now - std::max(walker.since, solid.held_up_since);
        const Time detour =
            gain < step.price
                ? crowd_.time_for(index, std::min(step.price - gain, 2 * step.leg.cost))
                : 0;
        if (hindered || solid.held_up_since != never)
            count_loss(index, step, stood + detour + stride.end - step.stride.end, hindered);
        walker.detours = std::clamp(walker.detours + step.leg.cost - gain, -farthest, farthest);
    } else {
        crowd_.unsettled.push_back(crowd_.agents.handle_of(index));
    }
    solid.friction = static_cast<std::uint8_t>(
        hindered ? std::min(std::max(solid.friction + 1, clear_run), most_friction)
                 : std::max(solid.friction - 1, 0));
    if (solid.friction == 0) end_holdup(index);
    solid.behind_best = std::min(solid.behind_best - gain, farthest);
    if (solid.behind_best < 0) {
        solid.behind_best = 0;
        solid.best_at = crowd_.now;
        solid.untanglings = 0;
        solid.is_jammed = false;
    }

    crowd_.occupancy.begin(index, stride);
    walker.leg = step.leg;
    walker.since = stride.start;
    slow_down(index, stride.end);
    bearings_.moved(index, stride.to);
    crowd_.walkers.entered.push_back(stride.to);

    const AgentIndex waiter = std::exchange(solid.waiter, nobody);
    if (waiter != nobody && crowd_.occupancy.is_seated(waiter) && crowd_.is_own(waiter) &&
        !crowd_.occupancy.stride_of(waiter).is_under_way())
        wake_at(waiter, crowd_.now);
}

void Striding::slow_down(AgentIndex index, Time end) {
    Walker& walker = crowd_.walkers[index];
    crowd_.occupancy.slow_down(index, end);
    walker.rate = static_cast<double>(walker.leg.cost) / static_cast<double>(end - walker.since);
    wake_at(index, end);
}

void Striding::wake_at(AgentIndex index, Time time) {
    crowd_.walkers.dues[index] = time;
    wakings.emplace_back(time, index);
}

void Striding::begin_holdup(AgentIndex index, Point place) {
    TileAgent& solid = crowd_[index];
    solid.narrowest = place;
    if (solid.held_up_since != never) return;
    solid.held_up_since = crowd_.now;
    solid.lost = 0;
}

void Striding::note_waiting(AgentIndex index, Point wanted) {
    TileAgent& solid = crowd_[index];
    solid.friction =
        static_cast<std::uint8_t>(std::min(std::max(solid.friction + 1, clear_run), most_friction));
    if (crowd_.agents[index].state == State::moving) begin_holdup(index, wanted);
}

/// A holdup is put down to the narrowest of the tiles where it ends, which is what the queue was
/// for.
void Striding::count_loss(AgentIndex index, const Step& step, Time lost, bool hindered) {
    TileAgent& solid = crowd_[index];
    const Grid& grid = crowd_.grid_of(index);
    const Point tile = step.stride.to;
    const bool is_left_behind =
        hindered && squared_tiles_apart(solid.narrowest, tile) > clear_run * clear_run;
    if (solid.held_up_since != never && is_left_behind &&
        ways_out_of(grid, solid.narrowest) < ways_out_of(grid, tile) &&
        solid.lost > time_per_second)
        end_holdup(index);
    if (solid.held_up_since == never || is_left_behind ||
        ways_out_of(grid, tile) < ways_out_of(grid, solid.narrowest) + (hindered ? 1 : 0))
        begin_holdup(index, tile);
    solid.lost += lost;
}

void Striding::end_holdup(AgentIndex index) {
    TileAgent& solid = crowd_[index];
    if (solid.held_up_since == never) return;
    crowd_.walkers.holdups.push_back(
        {crowd_.agents.handle_of(index), solid.narrowest,
         seconds_of(crowd_.now - std::exchange(solid.held_up_since, never)),
         seconds_of(solid.lost)});
}

}  // namespace wayfare::pathing::detail
