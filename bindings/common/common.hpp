#pragma once

// What the C and Python interfaces both add to the library. They name a kind by its index and a
// level by its number, and they have calls for many agents. Whatever is refused throws
// std::invalid_argument.

#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "pathing/route/route_costs.hpp"
#include "pathing/search/search.hpp"
#include "pathing/stage/stage.hpp"

namespace wayfare::pathing::detail {

inline constexpr double no_route = std::numeric_limits<double>::infinity();

/// An agent's handle, or a ticket, as one number.
template <typename Handle>
std::uint64_t packed(Handle handle) {
    return std::uint64_t{handle.generation} << 32 | handle.index;
}

template <typename Handle>
Handle unpacked(std::uint64_t number) {
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32)};
}

/// Refuses a position so far off the map that it would count to another level.
Location location_on_level(double x, double y, double level);
/// The part of an area that lies on a level of the map.
Rect part_on(const Grid& grid, Rect area, int level);
Goal goal_of(std::vector<Rect> parts, double range, bool needs_sight);
bool has_goal(const Order& order);
Work work_of(std::int64_t work);
Pack pack_in(std::string_view bytes);

/// Grid::changes_since(), with each change on one level.
std::vector<Change> changes_by_level(const Grid& grid, Version version);
/// Promise::bound, for options that can work on the grid.
double bound_of(const SearchOptions& options, const Grid& grid);
/// Row by row, as far as there is room.
void copy_costs(const RouteCosts& table, std::span<double> room);

/// A search with guides of its own.
struct GuidedSearch {
    GuidedSearch(const Grid& grid, const SearchOptions& options);

    /// Returns whether the guides are ready.
    bool prepare(Work work);
    /// Returns whether it is done.
    bool advance(Work work) const;
    /// The query gets its ends from the stops.
    Result via(std::span<const Point> stops, Query query) const;

    Guides guides;
    std::unique_ptr<Search> search;
};

int kind_index_of(const Stage& stage, KindHandle kind);
bool has_room(const Stage& stage, int kind_index, Point tile);
/// Of length 1, or 0,0.
Location facing_of(const AgentStatus& status);
Location waypoint_or_location(const Stage& stage, AgentHandle agent);

// These check every agent first, so that a call that is refused changes nothing. The last three
// take one value for each agent.

void give_all(Stage& stage, std::span<const AgentHandle> agents, const Order& order);
void queue_all(Stage& stage, std::span<const AgentHandle> agents, const Order& order);
void send_all(Stage& stage, std::span<const AgentHandle> agents, std::span<const Point> goals,
              bool nearest);
void set_all_speeds(Stage& stage, std::span<const AgentHandle> agents,
                    std::span<const double> speeds);
/// Replaces each location with where its agent has landed.
void report_all(Stage& stage, std::span<const AgentHandle> agents, std::span<Location> locations);

}  // namespace wayfare::pathing::detail
