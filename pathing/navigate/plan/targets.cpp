#include "pathing/navigate/plan/targets.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/tiles.hpp"
#include "pathing/navigate/agents/route.hpp"
#include "pathing/navigate/agents/sorting.hpp"

namespace wayfare::pathing::detail {
namespace {

/// The tiles of a goal that touch a tile outside it, whether or not they are open.
std::vector<Point> rim_of(const Grid& grid, const Goal& goal) {
    std::vector<Point> rim;
    for (std::size_t part = 0; part < goal.parts().size(); ++part) {
        if (goal.is_shut(grid, goal.anchor(part))) continue;
        const Goal alone = Goal::area(goal.parts()[part]).with(goal.range(), goal.line());
        const Rect bounds = goal.bounds_of(grid, part);
        std::vector<bool> is_in(bounds.area());
        for_each_tile(bounds, [&](Point tile) {
            is_in[number_in(bounds, tile)] = alone.part_at(grid, tile).has_value();
        });
        for_each_tile(bounds, [&](Point tile) {
            const auto leads_out = [&](Point step) {
                return !bounds.contains(tile + step) || !is_in[number_in(bounds, tile + step)];
            };
            if (is_in[number_in(bounds, tile)] &&
                std::ranges::any_of(std::span(steps).first(8), leads_out))
                rim.push_back(tile);
        });
    }
    return rim;
}

/// For a goal that has no tile in reach. A wide body may still cover a part's anchor.
Goals ends_near(const Grid& grid, const Goal& goal, bool nearest, Point from) {
    Goals best{.status = Status::unreachable};
    std::int64_t least_gap = unlimited;
    for (std::size_t part = 0; part < goal.parts().size(); ++part) {
        Goals ends = goals_in_reach(grid, {from, goal.anchor(part), {}, nearest});
        if (ends.tiles.empty()) continue;
        const Point end = ends.tiles.front();
        const std::int64_t gap =
            ends.status == Status::found
                ? -1
                : squared_tiles_apart(end, nearest_in(goal.parts()[part], end));
        if (gap >= least_gap) continue;
        least_gap = gap;
        best = std::move(ends);
    }
    return best;
}

}  // namespace

std::optional<Target> Targets::choose(const Goal& goal, bool nearest, Point from,
                                      std::optional<Point> usual) {
    if (goal.is_tile() && grid_.connected(from, goal.anchor())) return Target{goal.anchor()};
    const auto gap = [&](Point tile) { return squared_tiles_apart(from, tile); };
    const auto nearest_of = [&](Rect part) {
        return nearest_in(part, on_level(from, level_of(part)));
    };
    const Point guess = nearest_of(
        std::ranges::min(goal.parts(), {}, [&](Rect part) { return gap(nearest_of(part)); }));
    for (const Point tile : {from, usual.value_or(guess), guess}) {
        if (grid_.connected(from, tile) && goal.contains(grid_, tile)) return Target{tile};
    }
    const Goals& in_reach = ends(goal, nearest, from);
    if (in_reach.tiles.empty()) return std::nullopt;
    const auto rank = [&](Point tile) {
        return std::pair(tile != from && tile != usual, gap(tile));
    };
    return Target{std::ranges::min(in_reach.tiles, {}, rank), in_reach.status == Status::partial};
}

const Goals& Targets::ends(const Goal& goal, bool nearest, Point from) {
    if (last_ && last_->version == grid_.version() && last_->goal == goal &&
        last_->nearest == nearest && grid_.connected(last_->from, from) &&
        grid_.connected(from, last_->from))
        return last_->ends;

    Goals found;
    const auto add_if_in_reach = [&](Point tile) {
        if (grid_.connected(from, tile)) found.tiles.push_back(tile);
    };
    std::ranges::for_each(rim(goal), add_if_in_reach);
    for (const Point port : grid_.tiles().hops.ports()) {
        if (!goal.is_tile() && goal.part_at(grid_, port)) add_if_in_reach(port);
    }
    sort_once_each(found.tiles);
    if (found.tiles.empty()) found = ends_near(grid_, goal, nearest, from);
    return last_.emplace(Answer{grid_.version(), goal, nearest, from, std::move(found)}).ends;
}

const std::vector<Point>& Targets::rim(const Goal& goal) {
    constexpr std::size_t most_kept = 256;
    const auto still_holds = [&](Version version) {
        for (std::size_t part = 0; goal.depends_on(grid_) && part < goal.parts().size(); ++part) {
            if (grid_.has_changed(goal.bounds_of(grid_, part), version)) return false;
        }
        return !grid_.reset_since(version);
    };
    if (rims_.size() == most_kept && !rims_.contains(goal)) rims_.clear();
    const auto [entry, is_new] = rims_.try_emplace(goal);
    Rim& kept = entry->second;
    if (is_new || !still_holds(kept.version)) kept.tiles = rim_of(grid_, goal);
    kept.version = grid_.version();
    return kept.tiles;
}

std::optional<std::uint32_t> Targets::stop_in_reach(const Trip& patrol, Point from) {
    for (std::size_t later = 0; later < patrol.stops.size(); ++later) {
        const auto stop = static_cast<std::uint32_t>((patrol.stop + later) % patrol.stops.size());
        const auto target = choose(patrol.stops[stop], false, from);
        if (target && (later == 0 || target->tile != from)) return stop;
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing::detail
