#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::bench {

/// A map with its published trips.
struct Set {
    std::string_view name;
    std::string_view group;
    std::string_view map;
    std::string_view trips;
};

inline constexpr auto all_sets = std::to_array<Set>({
    {"country1024", "weighted", "weighted/country1024.csv", "weighted/country1024.scen"},
    {"swampofsorrows", "weighted", "weighted/swampofsorrows.map", "weighted/swampofsorrows.scen"},
    {"Map1", "weighted", "weighted/Map1.map", "weighted/Map1.scen"},
    {"brc202d", "uniform", "movingai/brc202d.map", "movingai/brc202d.map.scen"},
    {"TheFrozenSea", "uniform", "movingai/TheFrozenSea.map", "movingai/TheFrozenSea.map.scen"},
    {"Berlin_0_1024", "uniform", "movingai/Berlin_0_1024.map", "movingai/Berlin_0_1024.map.scen"},
    {"maze512-8-0", "uniform", "movingai/maze512-8-0.map", "movingai/maze512-8-0.map.scen"},
    {"16room_000", "uniform", "movingai/16room_000.map", "movingai/16room_000.map.scen"},
    {"random512-10-0", "uniform", "movingai/random512-10-0.map",
     "movingai/random512-10-0.map.scen"},
});

pathing::Grid grid_of(const Set& set, const std::filesystem::path& data);

/// At most `count` of the set's trips, evenly spaced.
std::vector<pathing::Query> trips_of(const Set& set, const std::filesystem::path& data,
                                     std::size_t count);

/// Seeded trips between connected tiles, at most `within` columns and rows apart.
std::vector<pathing::Query> short_trips(const pathing::Grid& grid, std::size_t count, int within);

}  // namespace wayfare::bench
