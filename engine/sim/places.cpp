#include "engine/sim/places.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace wayfare {
namespace {

using pathing::detail::Regions;

/// Guessing is far quicker than counting a region's tiles, unless the region is small.
constexpr int guesses = 24;

Point guess_in(Rect area, Random& random) {
    const int x = random.between(area.x, area.right() - 1);
    return {x, random.between(area.y, area.bottom() - 1)};
}

Point counted_tile(const Regions& regions, Regions::Id region, Random& random) {
    return regions.tile_of(region, random.below(static_cast<int>(regions.size_of(region))));
}

Point scattered(const pathing::Grid& grid, Point centre, int radius, Random& random) {
    const Rect area = intersection(Rect{centre.x, centre.y, 1, 1}.grown(radius), grid.bounds());
    for (int guess = 0; guess < guesses && radius > 0; ++guess) {
        const Point tile = guess_in(area, random);
        const Point away = tile - centre;
        if (away.x * away.x + away.y * away.y <= radius * radius && grid.connected(centre, tile))
            return tile;
    }
    return centre;
}

}  // namespace

std::optional<Point> nearest_open(const pathing::Grid& grid, Point tile) {
    if (grid.is_open(tile)) return tile;
    // The steps are in order of length, and settle most cases at once.
    for (const Point step : std::span(pathing::detail::steps).first(8)) {
        if (grid.is_open(tile + step)) return tile + step;
    }
    if (grid.cheapest().is_wall()) return std::nullopt;
    return grid.regions().nearest_tiles(Regions::any, tile).front();
}

Waypoint standing_place(const pathing::Grid& grid, Point position) {
    const Point tile{std::min(tile_at(position).x, grid.width() - 1),
                     std::min(tile_at(position).y, grid.height() - 1)};
    if (!grid.is_open(tile)) return {nearest_open(grid, tile).value_or(tile)};
    return position == Waypoint{tile}.position() ? Waypoint{tile}
                                                 : Waypoint::inside(tile, position);
}

Point choose_start(const pathing::Grid& grid, std::span<const Point> towns,
                   const command::Spawn& spawn, Random& random) {
    constexpr int town_radius = 40;
    if (spawn.at) return scattered(grid, *spawn.at, spawn.scatter, random);
    if (spawn.roam == Roaming::towns && !towns.empty()) {
        const Point town = towns[random.below(static_cast<int>(towns.size()))];
        if (grid.is_open(town)) return scattered(grid, town, town_radius, random);
    }
    for (int guess = 0; guess < guesses; ++guess) {
        if (const Point tile = guess_in(grid.bounds(), random); grid.is_open(tile)) return tile;
    }
    return counted_tile(grid.regions(), Regions::any, random);
}

Point choose_goal(const pathing::Grid& grid, std::span<const Point> towns, Point from,
                  Roaming roaming, Random& random) {
    const auto suits = [&](Point goal) { return goal != from && grid.connected(from, goal); };
    if (roaming == Roaming::towns) {
        std::vector<Point> in_reach;
        std::ranges::copy_if(towns, std::back_inserter(in_reach), suits);
        if (!in_reach.empty()) return in_reach[random.below(static_cast<int>(in_reach.size()))];
    }
    if (!grid.is_open(from) || grid.tiles().moves[grid.tiles().index_of(from)] == 0) return from;
    for (int guess = 0; guess < guesses; ++guess) {
        if (const Point goal = guess_in(grid.bounds(), random); suits(goal)) return goal;
    }
    while (true) {
        const Point goal = counted_tile(grid.regions(), grid.regions().region_of(from), random);
        if (goal != from) return goal;
    }
}

}  // namespace wayfare
