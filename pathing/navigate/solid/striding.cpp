#include "pathing/navigate/solid/striding.hpp"

#include <bit>
#include <cmath>

#include "pathing/grid/door_times.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int most_friction = 12;
/// So many steps with no hindrance end a holdup.
constexpr int clear_run = 4;

int ways_out_of(const Grid& grid, Point tile) {
    return std::popcount(grid.tiles().moves[grid.tiles().index_of(tile)]);
}

}  // namespace

std::optional<Striding::Step> Striding::step_to(AgentIndex index, Point tile) const {
    const Grid& grid = movers_.grid_of(index);
    const Tiles& tiles = grid.tiles();
    const Stride& standing = movers_.room.stride_of(index);
    const Point here = standing.to;
    const Index from = tiles.index_of(here);
    Step step{Leg::standing_at({here}),
              {here, tile, movers_.now, 0, static_cast<std::int8_t>(direction_of(tile - here)),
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
            Leg::between(grid, {here}, {tile}, movers_.agents.walker(index).leg.heading);
        if (!leg) return std::nullopt;
        step.leg = *leg;
        step.price = *grid.step_cost(here, tile);
    }

    if (is_in_timed_door(grid, tile) &&
        wait_at_doors(grid, here, tile, static_cast<double>(movers_.now) / time_per_second,
                      movers_.agents[index].speed) > 0)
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
    step.stride.end = movers_.now + movers_.time_for(index, step.leg.cost);
    return step;
}

void Striding::begin(AgentIndex index, const Step& step, Distance gain, bool hindered) {
    Mover& mover = movers_[index];
    Walker& walker = movers_.agents.walkers_to_move()[index];
    const Stride stride = movers_.room.timed(index, step.stride);
    hindered = hindered || stride.end > step.stride.end;
    if (movers_.agents[index].state == State::moving) {
        const Time stood = mover.held_up_since == never
                               ? 0
                               : movers_.now - std::max(walker.since, mover.held_up_since);
        const Time detour =
            gain < step.price
                ? movers_.time_for(index, std::min(step.price - gain, 2 * step.leg.cost))
                : 0;
        if (hindered || mover.held_up_since != never)
            count_loss(index, step, stood + detour + stride.end - step.stride.end, hindered);
        if (gain != step.leg.cost) movers_.agents.excuse_detour(index, step.leg.cost, gain);
    }
    mover.friction = static_cast<std::uint8_t>(
        hindered ? std::min(std::max(mover.friction + 1, clear_run), most_friction)
                 : std::max(mover.friction - 1, 0));
    if (mover.friction == 0) end_holdup(index);
    mover.behind_best -= gain;
    if (mover.behind_best < 0) {
        mover.behind_best = 0;
        mover.best_at = movers_.now;
        mover.untanglings = 0;
        mover.is_jammed = false;
    }

    movers_.room.begin(index, stride);
    walker.leg = step.leg;
    walker.since = stride.start;
    slow_down(index, stride.end);
    bearings_.moved(index, stride.to);
    entered.push_back(stride.to);

    const AgentIndex waiter = std::exchange(mover.waiter, nobody);
    if (waiter != nobody && movers_.room.is_seated(waiter) &&
        !movers_.room.stride_of(waiter).is_under_way())
        wake_at(waiter, movers_.now);
}

void Striding::slow_down(AgentIndex index, Time end) {
    Walker& walker = movers_.agents.walkers_to_move()[index];
    movers_.room.slow_down(index, end);
    walker.rate = static_cast<double>(walker.leg.cost) / static_cast<double>(end - walker.since);
    wake_at(index, end);
}

void Striding::wake_at(AgentIndex index, Time time) {
    movers_.agents.dues()[index] = time;
    wakings.emplace_back(time, index);
}

void Striding::begin_holdup(AgentIndex index, Point place) {
    Mover& mover = movers_[index];
    mover.narrowest = place;
    if (mover.held_up_since != never) return;
    mover.held_up_since = movers_.now;
    mover.lost = 0;
}

void Striding::note_waiting(AgentIndex index, Point wanted) {
    Mover& mover = movers_[index];
    mover.friction =
        static_cast<std::uint8_t>(std::min(std::max(mover.friction + 1, clear_run), most_friction));
    if (movers_.agents[index].state == State::moving) begin_holdup(index, wanted);
}

/// A holdup is put down to the narrowest of the tiles where it ends, which is what the queue was
/// for.
void Striding::count_loss(AgentIndex index, const Step& step, Time lost, bool hindered) {
    Mover& mover = movers_[index];
    const Grid& grid = movers_.grid_of(index);
    const Point tile = step.stride.to;
    const bool is_left_behind =
        hindered && squared_tiles_apart(mover.narrowest, tile) > clear_run * clear_run;
    if (mover.held_up_since != never && is_left_behind &&
        ways_out_of(grid, mover.narrowest) < ways_out_of(grid, tile) &&
        mover.lost > time_per_second)
        end_holdup(index);
    if (mover.held_up_since == never || is_left_behind ||
        ways_out_of(grid, tile) < ways_out_of(grid, mover.narrowest) + (hindered ? 1 : 0))
        begin_holdup(index, tile);
    mover.lost += lost;
}

void Striding::end_holdup(AgentIndex index) {
    Mover& mover = movers_[index];
    if (mover.held_up_since == never) return;
    const auto seconds = [](Time time) { return static_cast<double>(time) / time_per_second; };
    holdups.push_back({movers_.agents.handle_of(index), mover.narrowest,
                       seconds(movers_.now - std::exchange(mover.held_up_since, never)),
                       seconds(mover.lost)});
}

}  // namespace wayfare::pathing::detail
