#include "pathing/navigate/orders/wandering.hpp"

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/random.hpp"
#include "pathing/grid/segment.hpp"
#include "pathing/navigate/orders/threats.hpp"

namespace wayfare::pathing::detail {
namespace {

/// A safe tile that a short, straight walk leads to. It is in the home, if the agent is.
std::optional<Point> next_stop(const Grid& grid, Point here, const Goal* home,
                               const Threats& threats, Random& random) {
    constexpr int guesses = 12;
    constexpr int longest_stroll = 8;
    const Rect near = Rect{here.x, here.y, 1, 1}.grown(longest_stroll);
    const Rect area = home != nullptr
                          ? intersection(near, home->bounds_of(grid, *home->part_at(grid, here)))
                          : near;
    for (int guess = 0; guess < guesses && !area.empty(); ++guess) {
        const int x = random.between(area.x, area.right() - 1);
        // In a corridor, only a tile in line with it will do.
        const Point any{x, random.between(area.y, area.bottom() - 1)};
        for (const Point tile : {any, Point{any.x, here.y}, Point{here.x, any.y}}) {
            if (tile != here && segment_cost(grid, here, tile) && grid.connected(tile, here) &&
                keeps_out_of_timed_doors(grid, centre_of(here), centre_of(tile)) &&
                (home == nullptr || home->contains(grid, tile)) && threats.is_safe(tile))
                return tile;
        }
    }
    return std::nullopt;
}

}  // namespace

void wander(Orders& all, AgentIndex index, Duty& duty) {
    constexpr Time shortest_pause = time_per_second / 2;
    constexpr Work price = 16;
    const Agent& agent = all.agents[index];
    if (agent.state == State::buried || (agent.travelling() && !agent.hindrance.jammed)) {
        duty.rests_until = never;
        return;
    }
    const Time now = all.agents.now();
    const AgentHandle handle = all.agents.handle_of(index);
    Random random(scramble(std::uint64_t{handle.generation} << 32 | index) ^
                  scramble(duty.strolls));
    const Time pause = shortest_pause + random.below(1000) * (time_per_second / 500);
    if (duty.rests_until == never) duty.rests_until = agent.trip.goes_on ? now : now + pause;
    if (now < duty.rests_until) return;

    duty.rests_until = never;
    ++duty.strolls;
    all.spent += price;
    const Grid& grid = all.agents.grid_of(index);
    const Point here = all.agents.walker(index).tile();
    const Goal& home = duty.order().goal;
    const Threats threats(all.agents, grid, duty.order());
    // One that is fleeing has its trip from there.
    if (!threats.is_safe(here)) return;
    const bool is_home = home.contains(grid, here);
    if (!is_home && threats.is_safe(home.anchor()))
        return all.send(index, {.type = Trip::Type::go, .nearest = true, .goal = home});
    const Point stop =
        next_stop(grid, here, is_home ? &home : nullptr, threats, random).value_or(here);
    all.send(index, {.type = Trip::Type::go, .nearest = true, .goal = stop});
}

}  // namespace wayfare::pathing::detail
