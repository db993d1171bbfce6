#include "tests/bench/search/sets.hpp"

#include "engine/formats/files.hpp"
#include "engine/formats/scenario.hpp"
#include "engine/world/random.hpp"

namespace wayfare::bench {

pathing::Grid grid_of(const Set& set, const std::filesystem::path& data) {
    const std::filesystem::path map = data / set.map;
    return make_grid(open_scene(map, {.costs = costs_beside(map)}).scene.world);
}

std::vector<pathing::Query> trips_of(const Set& set, const std::filesystem::path& data,
                                     std::size_t count) {
    Scenario scenario = open_scenario(data / set.trips);
    keep_evenly_spaced(scenario, count);
    std::vector<pathing::Query> trips;
    trips.reserve(scenario.trips.size());
    for (const ScenarioTrip& trip : scenario.trips) trips.push_back({trip.from, trip.to});
    return trips;
}

std::vector<pathing::Query> short_trips(const pathing::Grid& grid, std::size_t count, int within) {
    Random random(1);
    std::vector<pathing::Query> trips;
    while (trips.size() < count) {
        const Point from{random.below(grid.width()), random.below(grid.height())};
        const Point offset{random.between(-within, within), random.between(-within, within)};
        if (grid.connected(from, from + offset)) trips.push_back({from, from + offset});
    }
    return trips;
}

}  // namespace wayfare::bench
