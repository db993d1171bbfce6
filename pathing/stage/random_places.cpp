#include "pathing/stage/random_places.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "pathing/grid/places.hpp"

namespace wayfare::pathing {
namespace {

/// Guessing is far quicker than counting a region's tiles, unless the region is small.
constexpr int guesses = 24;

Point guess_on(Extent map, Random& random) {
    return random_tile_in(map.bounds(map.levels > 1 ? random.below(map.levels) : 0), random);
}

bool is_boxed_in(const Grid& grid, Point tile) {
    bool boxed_in = true;
    for_each_tile(Rect{tile.x, tile.y, 1, 1}.grown(1),
                  [&](Point next) { boxed_in = boxed_in && !grid.step_cost(tile, next); });
    return boxed_in && std::ranges::none_of(grid.links(), [&](const Link& link) {
               return grid.step_cost(tile, link.from == tile ? link.to : link.from).has_value();
           });
}

}  // namespace

Point random_tile_in(Rect area, Random& random) {
    const int x = random.between(area.x, area.right() - 1);
    return {x, random.between(area.y, area.bottom() - 1)};
}

double random_factor(double spread, Random& random) {
    constexpr int steps = 1000;
    return 1 + spread * random.between(-steps, steps) / steps;
}

Point random_tile_near(const Grid& grid, Point centre, int radius, Random& random) {
    const Rect area = intersection(Rect{centre.x, centre.y, 1, 1}.grown(radius),
                                   grid.extent().bounds(level_of(centre)));
    for (int guess = 0; guess < guesses && radius > 0; ++guess) {
        const Point tile = random_tile_in(area, random);
        const Point away = tile - centre;
        if (away.x * away.x + away.y * away.y <= radius * radius && grid.connected(centre, tile) &&
            grid.can_stand_on(tile))
            return tile;
    }
    return centre;
}

Point random_start(const Grid& grid, std::span<const Point> towns, Random& random) {
    constexpr int town_radius = 40;
    if (!towns.empty()) {
        const Point town = towns[random.below(static_cast<int>(towns.size()))];
        if (grid.is_open(town)) return random_tile_near(grid, town, town_radius, random);
    }
    for (int guess = 0; guess < guesses; ++guess) {
        if (const Point tile = guess_on(grid.extent(), random); grid.can_stand_on(tile))
            return tile;
    }
    return *pick_open_tile(grid, random.next());
}

Point random_goal(const Grid& grid, std::span<const Point> towns, Point from, Random& random) {
    // A roamer keeps out of dead ends while it can.
    const auto suits = [&](Point goal) {
        return goal != from && grid.can_stand_on(goal) && grid.connected(from, goal) &&
               grid.connected(goal, from);
    };
    std::vector<Point> in_reach;
    std::ranges::copy_if(towns, std::back_inserter(in_reach), suits);
    if (!in_reach.empty()) return in_reach[random.below(static_cast<int>(in_reach.size()))];
    if (is_boxed_in(grid, from)) return from;
    for (int guess = 0; guess < guesses; ++guess) {
        if (const Point goal = guess_on(grid.extent(), random); suits(goal)) return goal;
    }
    while (true) {
        const Point goal = *pick_open_tile(grid, random.next(), from);
        if (goal != from) return goal;
    }
}

}  // namespace wayfare::pathing
