#include "pathing/navigate/agents/obstacles.hpp"

#include <iterator>
#include <span>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/agents/agents.hpp"
#include "pathing/navigate/agents/sorting.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Time between_looks = time_per_second / 4;

bool is_in_one_way_lane(const Grid& grid, Point tile) {
    return grid.tiles().arrows > 0 && grid.one_way(tile) != OneWay::none &&
           !std::ranges::all_of(std::span(steps).first(4),
                                [&](Point step) { return grid.is_open(tile + step); });
}

}  // namespace

Rect footprint_at(const Grid& grid, Point position) {
    constexpr Point slack{units_per_tile / 4 - 1, units_per_tile / 4 - 1};
    return intersection(
        enclosing(grid.body_at(tile_at(position - slack)), grid.body_at(tile_at(position + slack))),
        grid.extent().bounds(level_of(tile_at(position))));
}

bool Obstacles::covers_any(Rect area) const {
    bool any = false;
    for_each_tile(intersection(area, bounds_), [&](Point tile) { any = any || covers(tile); });
    return any;
}

bool Obstacles::bar(const Grid& grid, Point from, Point to) const {
    if (empty()) return false;
    const auto is_taken = [&](Point tile) { return covers_any(grid.body_at(tile)); };
    if (is_taken(to)) return true;
    if (direction_of(to - from) < 4) return false;
    const int corners = (is_taken({from.x, to.y}) ? 1 : 0) + (is_taken({to.x, from.y}) ? 1 : 0);
    return corners >= (grid.body_width() > 1 ? 1 : 2);
}

std::vector<Point> Obstacles::update(const Agents& agents, bool are_solid) {
    const bool is_due = agents.now() >= next_look_;
    if (!std::exchange(is_stale_, false) && !is_due) return {};
    std::vector<Point> tiles;
    std::vector<Point> still;
    for (AgentIndex index = 0; are_solid && index < agents.slots(); ++index) {
        if (!agents.exists(index) || agents.body_of(index).passes_through) continue;
        const Agent& agent = agents[index];
        const Grid& grid = agents.grid_of(index);
        const Point tile = agents.walker(index).tile();
        if (agent.paused() || (agent.driven() && !agent.travelling())) {
            for_each_tile(footprint_at(grid, agents.place(index).position()),
                          [&](Point covered) { still.push_back(covered); });
        } else if (agent.holds() ||
                   (agent.shown_state() == AgentState::arrived && is_in_one_way_lane(grid, tile))) {
            grid.extent().for_each_part(grid.body_at(tile), [&](Rect body) {
                for_each_tile(body, [&](Point covered) { tiles.push_back(covered); });
            });
        }
    }
    sort_once_each(still);
    std::ranges::set_intersection(still, still_, std::back_inserter(tiles));
    if (is_due) {
        still_ = std::move(still);
        next_look_ = agents.now() + between_looks;
    }
    const std::vector<Point> before = std::move(tiles_);
    set_tiles(std::move(tiles));
    std::vector<Point> changed;
    std::ranges::set_symmetric_difference(before, tiles_, std::back_inserter(changed));
    return changed;
}

void Obstacles::set_tiles(std::vector<Point> tiles) {
    tiles_ = std::move(tiles);
    sort_once_each(tiles_);
    bounds_ = {};
    for (const Point tile : tiles_) bounds_ = enclosing(bounds_, {tile.x, tile.y, 1, 1});
}

void Obstacles::archive(Archive& io, Extent map, Time now) {
    io.tiles(tiles_, with_all_levels(map));
    io.tiles(still_, with_all_levels(map));
    io.within(next_look_, 0, now + between_looks);
    io(is_stale_);
    if (io.loading()) set_tiles(tiles_);
    io.require(std::ranges::is_sorted(still_));
}

}  // namespace wayfare::pathing::detail
