// Times tables of route costs beside a flood from each start, and places_cut_off() beside walling a
// copy of the grid. Times are of the processor, and each is the least of a few runs.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <limits>

#include "engine/sim/kind.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/random.hpp"
#include "pathing/route/cut_off.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/route/route_costs.hpp"
#include "pathing/search/vectors.hpp"

namespace wayfare {
namespace {

using pathing::Grid;
using Places = std::vector<Point>;

double milliseconds_of(auto task) {
    const std::clock_t start = std::clock();
    task();
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Places open_places(const Grid& grid, Rect area, std::size_t count, Random& random) {
    Places places;
    while (places.size() < count) {
        const Point tile{area.x + random.below(area.width), area.y + random.below(area.height)};
        if (grid.is_open(tile)) places.push_back(tile);
    }
    return places;
}

/// Row by row.
std::vector<std::optional<double>> costs_by_floods(const Grid& grid, const Places& from,
                                                   const Places& to, double& milliseconds) {
    std::vector<std::optional<double>> costs;
    pathing::ReachSearch flood(grid);
    for (const Point start : from) {
        milliseconds += milliseconds_of([&] {
            flood.start(start, std::numeric_limits<double>::infinity());
            flood.advance();
        });
        std::vector<std::optional<double>> by_tile(grid.extent().area());
        for (const pathing::ReachedTile& reached : flood.tiles())
            by_tile[grid.extent().number_of(reached.tile)] = reached.cost;
        for (const Point goal : to) costs.push_back(by_tile[grid.extent().number_of(goal)]);
    }
    return costs;
}

/// Returns how many costs differ. No run finds anything worked out on its grid.
int race_table(std::string_view name, const Grid& map, std::size_t starts, std::size_t goals) {
    Random random(1);
    const Places from = open_places(map, map.bounds(), starts, random);
    const Places to = open_places(map, map.bounds(), goals, random);
    double floods = std::numeric_limits<double>::infinity();
    double table = floods;
    pathing::Work work = 0;
    int wrong = 0;
    for (int run = map.width() > 256 ? 1 : 3; run > 0; --run) {
        const Grid grid = map;  // NOLINT(performance-unnecessary-copy-initialization)
        double flooding = 0;
        const auto expected = costs_by_floods(grid, from, to, flooding);
        floods = std::min(floods, flooding);
        pathing::RouteCostSearch search(grid);
        table = std::min(table, milliseconds_of([&] {
                             search.start(from, to);
                             work = search.advance();
                         }));
        for (std::size_t i = 0; i < expected.size(); ++i)
            wrong += search.result().cost(i / goals, i % goals) != expected[i];
    }
    fmt::print("{:<24}{:>5}{:>7}{:>6}{:>11.1f}{:>10.1f}{:>7.1f}{:>9.0f}{:>7}\n", name, map.width(),
               starts, goals, floods, table, floods / table,
               table * 1e6 / static_cast<double>(work), wrong);
    return wrong;
}

/// Returns whether the answer is wrong.
bool race_wall(std::string_view name, std::string_view shape, const Grid& grid,
               const std::vector<Rect>& wall) {
    Random random(1);
    const Places from = open_places(grid, grid.bounds(), 100, random);
    const Places to = open_places(grid, {0, 0, grid.width() / 8, grid.height() / 8}, 4, random);
    const auto has_route = [&](const Grid& map, Point place) {
        return std::ranges::any_of(to, [&](Point goal) { return map.connected(place, goal); });
    };
    Places expected;
    Places found = pathing::places_cut_off(grid, wall, from, to);
    double copying = std::numeric_limits<double>::infinity();
    double asking = copying;
    for (int run = 0; run < 5; ++run) {
        copying = std::min(copying, milliseconds_of([&] {
                               Grid walled = grid;
                               for (const Rect area : wall) walled.fill(area, Cost::wall());
                               expected = from;
                               std::erase_if(expected, [&](Point place) {
                                   return !has_route(grid, place) || has_route(walled, place);
                               });
                           }));
        asking = std::min(asking, milliseconds_of([&] {
                              found = pathing::places_cut_off(grid, wall, from, to);
                          }));
    }
    fmt::print("{:<13}{:>5}  {:<10}{:>8}{:>9.3f}{:>9.3f}{:>7.1f}{:>7}\n", name, grid.width(), shape,
               found.size(), copying, asking, copying / asking, found != expected ? 1 : 0);
    return found != expected;
}

Grid map_of(Landscape landscape, int side, pathing::Movement movement = {}) {
    return make_grid(generate(landscape, side, side, 1), movement);
}

/// Its passages are one tile wide, and wind as far as they can.
Grid narrow_maze(int side) {
    Grid grid(side, side, Cost::wall());
    Random random(1);
    grid.set({0, 0}, Cost{1});
    for (Places trail{{0, 0}}; !trail.empty();) {
        const Point here = trail.back();
        Places ways{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        std::erase_if(ways, [&](Point way) {
            return !grid.bounds().contains(here + way + way) || grid.is_open(here + way + way);
        });
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const Point way = ways[random.below(static_cast<int>(ways.size()))];
        grid.set(here + way, Cost{1});
        grid.set(trail.emplace_back(here + way + way), Cost{1});
    }
    return grid;
}

constexpr auto& landscapes = pathing::Names<Landscape>::all;

int race_tables() {
    fmt::print(
        "map                      side starts goals  floods ms  table ms  ratio  ns/unit  "
        "wrong\n");
    int wrong = 0;
    for (std::size_t i = 0; i < landscapes.size(); ++i)
        wrong += race_table(landscapes[i], map_of(static_cast<Landscape>(i), 256), 50, 200);
    wrong += race_table("narrow maze", narrow_maze(256), 50, 200);
    wrong += race_table("empty", Grid(256, 256), 50, 200);

    const Grid country = map_of(Landscape::countryside, 256);
    Grid one_way = country;
    one_way.set_one_way({100, 100, 40, 4}, pathing::OneWay::north);
    wrong += race_table("countryside, arrows", one_way, 50, 200);
    wrong += race_table(
        "countryside, 16 ways",
        map_of(Landscape::countryside, 256, {.neighbours = pathing::Neighbours::sixteen}), 50, 200);
    wrong += race_table("countryside", country, 3, 3);
    wrong += race_table("countryside", country, 5, 200);
    wrong += race_table("countryside", map_of(Landscape::countryside, 1024), 50, 200);
    for (const int bytes : {32, 16}) {
        pathing::detail::vector_limit = bytes;
        wrong += race_table(fmt::format("countryside, {} bytes", bytes), country, 50, 200);
        wrong += race_table(fmt::format("empty, {} bytes", bytes), Grid(256, 256), 50, 200);
    }
    return wrong;
}

int race_walls() {
    fmt::print("\nmap           side  wall       cut off  copy ms   ask ms  ratio  wrong\n");
    int wrong = 0;
    for (const int side : {256, 1024}) {
        std::vector<Rect> diagonal;
        diagonal.reserve(side);
        for (int x = 0; x < side; ++x) diagonal.push_back({x, side - 1 - x, 1, 1});
        const auto race_on = [&](std::string_view name, const Grid& grid) {
            wrong += race_wall(name, "tower", grid, {{side / 2 - 1, side / 2 - 1, 2, 2}});
            wrong += race_wall(name, "across", grid, {{side / 2, 0, 1, side}});
            wrong += race_wall(name, "diagonal", grid, diagonal);
        };
        for (std::size_t i = 0; i < landscapes.size(); ++i)
            race_on(landscapes[i], map_of(static_cast<Landscape>(i), side));
        race_on("narrow maze", narrow_maze(side));
    }
    return wrong;
}

}  // namespace
}  // namespace wayfare

int main() {
    const int wrong = wayfare::race_tables();
    return wrong + wayfare::race_walls() == 0 ? 0 : 1;
}
