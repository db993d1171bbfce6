// How TileSteps matches bodies with tiles.

#include <algorithm>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/move/steer/sight_lines.hpp"
#include "pathing/navigate/move/steer/tile_steps.hpp"

namespace wayfare::pathing::detail {

void TileSteps::seat(AgentIndex index, Point tile) {
    solver_.seat_guest(index, tile, crowd_.courses[index].has_gathered);
}

/// Each takes the tile under it if it can. Where a crowd is packed tighter than one to a tile, only
/// those near the ones that are lent get another.
void TileSteps::match_tiles(std::span<const AgentIndex> stalled) {
    const Occupancy& occupancy = solver_.occupancy();
    const auto is_guest = [&](AgentIndex index) { return crowd_.modes[index] != Mode::lent; };
    for (const AgentIndex index : index_.sorted()) {
        if (is_guest(index) && occupancy.is_seated(index) &&
            occupancy.stride_of(index).to != crowd_.bodies[index].tile)
            solver_.unseat_guest(index);
    }
    for (const AgentIndex index : index_.sorted()) {
        const Point tile = crowd_.bodies[index].tile;
        const Grid& grid = crowd_.grid_of(index);
        if (!occupancy.is_seated(index) && grid.is_open(tile) &&
            (crowd_.bodies[index].size > 1 || !crowd_.agents[index].yields()))
            unseat_lighter(index);
        if (!occupancy.is_seated(index) && crowd_.modes[index] != Mode::crosses &&
            grid.is_open(tile) && occupancy.is_free(grid.body_at(tile)))
            seat(index, tile);
    }

    std::vector<AgentIndex> losers;
    for (const std::span<const AgentIndex> group : {stalled, lent()}) {
        for (const AgentIndex index : group) {
            const Body& body = crowd_.bodies[index];
            const double reach = neighbourly + body.radius + index_.widest_radius();
            index_.for_each_near(body.position, reach, [&](AgentIndex other) {
                if (!occupancy.is_seated(other) && crowd_.modes[other] != Mode::fixed &&
                    crowd_.modes[other] != Mode::crosses &&
                    squared(crowd_.bodies[other].position - body.position) < reach * reach)
                    losers.push_back(other);
            });
        }
    }
    sort_once_each(losers);
    for (const AgentIndex index : losers)
        crowd_.bodies[index].size > 1 ? seat_wide(index) : seat_by_shifting(index);
    for (const AgentIndex index : losers) {
        if (!occupancy.is_seated(index)) spread_out_round(index);
    }
}

/// The solver cannot see a body with no tile. So the crowd round it first stops pushing, and
/// loosens.
void TileSteps::spread_out_round(AgentIndex index) {
    constexpr double beats_in_a_crush = 12;
    constexpr double beats_between_tries = 80;
    const Body& body = crowd_.bodies[index];
    const double reach = neighbourly / 2 + body.radius + index_.widest_radius();
    index_.for_each_near(body.position, reach, [&](AgentIndex other) {
        Course& course = crowd_.courses[other];
        const Body& its = crowd_.bodies[other];
        // It may never loosen enough, so now and then the solver tries regardless.
        const double stood = std::fmod(crowd_.beats_without_progress(other), beats_between_tries);
        if (!crowd_.is_awake(other) || squared(its.position - body.position) > reach * reach ||
            stood < beats_in_a_crush)
            return;
        course.spreads_until = crowd_.now + 2 * its.slow_beat();
        if (crowd_.modes[other] == Mode::lent) drop(other);
    });
}

/// A body that is wide or will not move has the first call on the tiles under it.
void TileSteps::unseat_lighter(AgentIndex index) {
    for_each_tile(crowd_.grid_of(index).body_at(crowd_.bodies[index].tile), [&](Point tile) {
        const AgentIndex holder = solver_.occupancy().holder(tile);
        if (holder != nobody && crowd_.modes[holder] != Mode::lent &&
            crowd_.bodies[holder].size == 1 && crowd_.agents[holder].yields())
            solver_.unseat_guest(holder);
    });
}

/// How badly a tile suits a body.
double TileSteps::misfit(AgentIndex index, Point tile) const {
    constexpr double hidden = 3;
    const Body& body = crowd_.bodies[index];
    const SightLines sight{crowd_.grid_of(index), body.position, 0.1, {&tile, 1}};
    return squared(vec_of(tile) - body.position) +
           (tile == body.tile || sight.cost_to(vec_of(tile)) ? 0 : hidden);
}

void TileSteps::seat_wide(AgentIndex index) {
    const Grid& grid = crowd_.grid_of(index);
    const Point here = crowd_.bodies[index].tile;
    std::optional<std::pair<double, Point>> best;
    for_each_direction(grid.tiles().moves[grid.tiles().index_of(here)], [&](int d) {
        const Point tile = here + steps[d];
        if (!solver_.occupancy().is_free(grid.body_at(tile))) return;
        const std::pair choice(misfit(index, tile), tile);
        if (!best || choice < *best) best = choice;
    });
    if (best) seat(index, best->second);
}

/// Finds the cheapest chain of bodies that can each shift by a tile, and so make room for one more.
void TileSteps::seat_by_shifting(AgentIndex index) {
    constexpr std::size_t most_tiles = 40;
    struct Link {
        Point tile;
        AgentIndex taker;
        double cost;
        int before;
        bool is_done = false;
    };
    const Occupancy& occupancy = solver_.occupancy();
    std::vector<Link> links;
    const auto offer_round = [&](AgentIndex taker, Point from, double cost, int before) {
        const Grid& grid = crowd_.grid_of(taker);
        const double now = before < 0 ? 0 : misfit(taker, from);
        const unsigned sides = grid.tiles().moves[grid.tiles().index_of(from)] & 15;
        for_each_direction(sides | (before < 0 && grid.is_open(from) ? 16 : 0), [&](int d) {
            const Point tile = d < 4 ? from + steps[d] : from;
            if (d < 4 && is_in_timed_door(grid, tile)) return;
            const Link link{tile, taker, cost + std::max(misfit(taker, tile) - now, 0.05), before};
            const auto known = std::ranges::find(links, tile, &Link::tile);
            if (known == links.end()) return links.push_back(link);
            if (!known->is_done && link.cost < known->cost) *known = link;
        });
    };
    offer_round(index, crowd_.bodies[index].tile, 0, -1);
    for (std::size_t done = 0; done < std::min(most_tiles, links.size()); ++done) {
        const auto best = std::ranges::min_element(
            links, {}, [](const Link& link) { return link.is_done ? 1e300 : link.cost; });
        best->is_done = true;
        auto number = static_cast<int>(best - links.begin());
        if (occupancy.is_free({best->tile.x, best->tile.y, 1, 1})) {
            for (; number >= 0; number = links[number].before) {
                solver_.unseat_guest(links[number].taker);
                seat(links[number].taker, links[number].tile);
            }
            return;
        }
        const AgentIndex holder = occupancy.holder(best->tile);
        if (holder != nobody && crowd_.bodies[holder].size == 1 &&
            crowd_.modes[holder] != Mode::lent && crowd_.agents[holder].yields())
            offer_round(holder, best->tile, best->cost, number);
    }
}

}  // namespace wayfare::pathing::detail
