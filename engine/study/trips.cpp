#include "engine/study/trips.hpp"

#include <algorithm>
#include <optional>

#include "pathing/stage/random_places.hpp"

namespace wayfare {
namespace {

std::optional<Trip> trip_of(const Simulation& simulation, const AgentView& agent) {
    const bool can_be_made =
        agent.tile != agent.goal && simulation.grid(agent.kind)->connected(agent.tile, agent.goal);
    return can_be_made ? std::optional(Trip{agent.tile, agent.goal, agent.kind}) : std::nullopt;
}

}  // namespace

std::vector<Trip> random_trips(const pathing::Grid& grid, std::span<const Point> towns, int count,
                               std::uint64_t seed) {
    constexpr int tries_per_trip = 8;
    std::vector<Trip> trips;
    if (grid.cheapest().is_wall()) return trips;
    if (towns.size() == 1) towns = {};
    pathing::Random random(seed);
    for (std::int64_t tries = std::int64_t{count} * tries_per_trip;
         tries > 0 && std::ssize(trips) < count; --tries) {
        const Point from = random_start(grid, towns, random);
        const Point to = random_goal(grid, towns, from, random);
        if (from != to) trips.push_back({from, to});
    }
    return trips;
}

std::vector<Trip> agents_trips(const Simulation& simulation, int count) {
    const std::size_t agents = simulation.agent_count();
    const std::size_t groups = std::min<std::size_t>(agents, std::max(count, 0));
    std::vector<Trip> trips;
    for (std::size_t group = 0; group < groups; ++group) {
        std::optional<Trip> trip;
        for (std::size_t i = group * agents / groups; !trip && i < (group + 1) * agents / groups;
             ++i) {
            trip = trip_of(simulation, simulation.agent(i));
        }
        if (trip) trips.push_back(*trip);
    }
    return trips;
}

}  // namespace wayfare
