// How TileSteps matches bodies with tiles.

#include <algorithm>
#include <queue>
#include <utility>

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
    std::vector<AgentIndex> crushed;
    for (const std::span<const AgentIndex> group : {stalled, lent()}) {
        for (const AgentIndex index : group) {
            std::vector<AgentIndex>& list = is_in_crush(index) ? crushed : losers;
            index_.for_each_neighbour(crowd_, index, [&](AgentIndex other) {
                if (!occupancy.is_seated(other) && crowd_.modes[other] != Mode::fixed &&
                    crowd_.modes[other] != Mode::crosses)
                    list.push_back(other);
            });
        }
    }
    sort_once_each(crushed);
    losers.insert(losers.end(), crushed.begin(), crushed.end());
    sort_once_each(losers);
    for (const AgentIndex index : losers) {
        Shifts shifts;
        if (crowd_.bodies[index].size > 1) {
            seat_wide(index);
        } else if (const std::optional<Point> free = find_shifts(index, false, shifts)) {
            make_shifts(*free, false, shifts);
        }
    }
    // A search that fails has shown that its tiles lead nowhere, so the next one leaves them out.
    Shifts shifts;
    for (const AgentIndex index : crushed) {
        if (occupancy.is_seated(index) || crowd_.bodies[index].size > 1) continue;
        if (const std::optional<Point> free = find_shifts(index, true, shifts))
            make_shifts(*free, true, std::exchange(shifts, {}));
    }
}

/// Where its neighbours still get on, steering or a plain loan has longer to free it.
bool TileSteps::is_in_crush(AgentIndex index) const {
    constexpr double beats = 40;
    const Course& course = crowd_.courses[index];
    if (crowd_.modes[index] == Mode::lent && crowd_.now >= course.lends_until)
        return course.headway.beats_in_vain() > beats;
    const bool is_likely = course.headway.is_slow() || crowd_.now < course.lends_until;
    return crowd_.beats_queue_has_stood(index) > (is_likely ? beats : 2 * beats);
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
/// Returns the free tile that it ends on.
///
/// In a crush the chain may be of any length, and may shift those that are lent. No tile may be far
/// from its body, so the crush loosens from its edge, as fast as the bodies there can walk.
std::optional<Point> TileSteps::find_shifts(AgentIndex index, bool is_crush, Shifts& shifts) const {
    constexpr int most_tiles = 40;
    constexpr double worst_misfit = 2.3;
    const Occupancy& occupancy = solver_.occupancy();
    using Entry = std::pair<double, Point>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer_round = [&](AgentIndex taker, Point from, double cost) {
        const Grid& grid = crowd_.grid_of(taker);
        const double now = taker == index ? 0 : misfit(taker, from);
        const unsigned sides = grid.tiles().moves[grid.tiles().index_of(from)] & 15;
        for_each_direction(sides | (taker == index && grid.is_open(from) ? 16 : 0), [&](int d) {
            const Point tile = d < 4 ? from + steps[d] : from;
            if (d < 4 && is_in_timed_door(grid, tile)) return;
            Shift& known = shifts[pack(tile)];
            if (known.is_done) return;
            const double then = misfit(taker, tile);
            const Shift shift{taker, cost + std::max(then - now, 0.05)};
            if (shift.cost >= known.cost || (is_crush && taker != index && then > worst_misfit))
                return;
            known = shift;
            open.emplace(shift.cost, tile);
        });
    };
    offer_round(index, crowd_.bodies[index].tile, 0);
    for (int done = 0; !open.empty() && (is_crush || done < most_tiles);) {
        const auto [cost, tile] = open.top();
        open.pop();
        if (std::exchange(shifts[pack(tile)].is_done, true)) continue;
        ++done;
        if (occupancy.is_free({tile.x, tile.y, 1, 1})) return tile;
        const AgentIndex holder = occupancy.holder(tile);
        if (holder != nobody && crowd_.bodies[holder].size == 1 && crowd_.agents[holder].yields() &&
            (is_crush || crowd_.modes[holder] != Mode::lent))
            offer_round(holder, tile, cost);
    }
    return std::nullopt;
}

/// In a crush the bodies are lent, so that they walk to their new tiles. So are their neighbours
/// for a while, or it would form again.
void TileSteps::make_shifts(Point free, bool is_crush, const Shifts& shifts) {
    constexpr double beats_after_a_crush = 200;
    for (bool goes_on = true; goes_on;) {
        const AgentIndex taker = shifts.at(pack(free)).taker;
        goes_on = solver_.occupancy().is_seated(taker);
        const Point left = solver_.occupancy().stride_of(taker).to;
        drop(taker);
        seat(taker, std::exchange(free, left));
        if (is_crush && crowd_.agents[taker].yields())
            keep_lent(taker, crowd_.now + beats_after_a_crush * crowd_.bodies[taker].beat());
    }
}

}  // namespace wayfare::pathing::detail
