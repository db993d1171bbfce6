#include "engine/study/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace wayfare {
namespace {

std::string tiles_in_words(std::size_t count) {
    return fmt::format("{} tile{}", count, count == 1 ? "" : "s");
}

std::string name_of_blocker(Point tile, const World& world, const Kind& kind,
                            const pathing::Grid& grid) {
    std::vector<std::string> names;
    if (is_closed(grid, tile)) {
        if (grid.ground(tile).is_wall())
            names.push_back(world.palette[world.map.at(tile).terrain].name);
        for (const Door& door : world.doors) {
            if (!door.open && !door.timetable && door.area().contains(tile) &&
                (!door.kinds || std::ranges::count(*door.kinds, kind.name) > 0))
                names.push_back(fmt::format("shut door \"{}\"", door.name));
        }
    }
    if (grid.one_way(tile) != OneWay::none) names.emplace_back("one-way arrow");
    return fmt::format("{}", fmt::join(names, " and "));
}

std::vector<Obstacle> obstacles_of(std::span<const Point> tiles, const World& world,
                                   const Kind& kind, const pathing::Grid& grid) {
    std::vector<Obstacle> obstacles;
    for (const Point tile : tiles) {
        std::string name = name_of_blocker(tile, world, kind, grid);
        const Rect near = Rect{tile.x, tile.y, 1, 1}.grown(grid.body_width());
        const auto joined = std::ranges::find_if(obstacles, [&](const Obstacle& obstacle) {
            return obstacle.name == name && near.contains(obstacle.tiles.back());
        });
        if (joined != obstacles.end()) {
            joined->tiles.push_back(tile);
        } else {
            obstacles.push_back({std::move(name), {tile}});
        }
    }
    return obstacles;
}

/// The open tiles that `blocker` widens into just enough room for the body, if there are any.
std::vector<Point> gap_beside(Point blocker, const std::set<Point>& all,
                              const pathing::Grid& grid) {
    const auto would_be_open = [&](Point tile) {
        return grid.extent().contains(tile) && (all.contains(tile) || !is_closed(grid, tile));
    };
    for (const Point across : {Point{1, 0}, Point{0, 1}}) {
        std::vector<Point> line{blocker};
        for (const Point step : {across, Point{} - across}) {
            for (Point tile = blocker + step;
                 would_be_open(tile) && std::ssize(line) <= grid.body_width(); tile = tile + step)
                line.push_back(tile);
        }
        if (std::ssize(line) != grid.body_width()) continue;
        std::erase_if(line, [&](Point tile) { return is_closed(grid, tile); });
        if (!line.empty()) return line;
    }
    return {};
}

/// Finds the gap, and says so, if all the blockers do nothing but widen one.
void diagnose_gap(Diagnosis& diagnosis, std::span<const Point> tiles, const Kind& kind,
                  const pathing::Grid& grid) {
    const std::set<Point> all(tiles.begin(), tiles.end());
    std::set<Point> gap;
    std::vector<Point> narrowest;
    for (const Point tile : tiles) {
        const std::vector<Point> beside = gap_beside(tile, all, grid);
        if (!is_closed(grid, tile) || beside.empty()) return;
        gap.insert(beside.begin(), beside.end());
        if (narrowest.empty() || beside.size() < narrowest.size()) narrowest = beside;
    }
    diagnosis.gap.assign(gap.begin(), gap.end());
    diagnosis.verdict =
        fmt::format("The gap at {} is {} wide, which is too narrow for the {}. ",
                    spell(narrowest.front()), tiles_in_words(narrowest.size()), kind.name);
}

std::string lack_of_links(const Blockers& blockers, const World& world, const Kind& kind) {
    for (const Link& link : world.links) {
        if (blockers.linked_levels[level_of(link.from)] ==
            blockers.linked_levels[level_of(link.to)])
            continue;
        const bool starts_here = blockers.linked_levels[level_of(link.from)];
        const std::string fault = std::ranges::count(link.closed_to, kind.name) > 0
                                      ? "is closed to the " + kind.name
                                  : link.one_way && !starts_here ? "leads only the other way"
                                                                 : "is too near the map's edge";
        return fmt::format("No link leads to the goal's level. \"{}\", at {}, {}.", link.name,
                           spell(starts_here ? link.from : link.to), fault);
    }
    return "No link leads to the goal's level. Add one, such as stairs.";
}

}  // namespace

Diagnosis diagnose(const Blockers& blockers, const World& world, const Kind& kind,
                   const pathing::Grid& grid) {
    switch (blockers.verdict) {
        case Blockers::Verdict::has_route:
            return {"Nothing that could be opened is in the way."};
        case Blockers::Verdict::no_link:
            return {lack_of_links(blockers, world, kind)};
        case Blockers::Verdict::off_map:
            return {blockers.tiles_in_reach > 0
                        ? "The goal is off the map."
                        : fmt::format("At the start, part of the {} is off the map.", kind.name)};
        case Blockers::Verdict::blocked:
            break;
    }
    Diagnosis diagnosis{"", obstacles_of(blockers.tiles, world, kind, grid)};
    if (blockers.tiles_in_reach == 0) {
        diagnosis.verdict = "There is no room to stand at the start. ";
    } else {
        diagnose_gap(diagnosis, blockers.tiles, kind, grid);
    }
    const std::string count = tiles_in_words(blockers.tiles.size());
    diagnosis.verdict += blockers.is_fewest
                             ? count + " would have to open."
                             : "Opening " + count + " would give a route, though fewer might do.";
    return diagnosis;
}

std::optional<CutOffTrip> cut_off_trip(const Simulation& simulation, AgentId id) {
    const std::optional<AgentView> agent = simulation.find_agent(id);
    if (!agent) return std::nullopt;
    const Order order = simulation.orders_of(id).front();
    const bool goes = order.type == OrderType::go;
    CutOffTrip trip{agent->kind, agent->tile, goes ? order.goal : agent->goal, id};
    if (agent->state == AgentState::stranded) return trip;
    if (!goes || !order.nearest) return std::nullopt;
    if (agent->arrival)
        return agent->arrival->outcome == pathing::Outcome::nearest ? std::optional(trip)
                                                                    : std::nullopt;
    // Of one that is still on its way, only a plain goal is quick to check.
    const pathing::Grid& grid = *simulation.grid(agent->kind);
    if (!order.goal.is_tile() || !grid.is_open(agent->tile)) return std::nullopt;
    bool is_cut_off = true;
    for_each_tile(grid.places_covering(order.goal.parts().front()), [&](Point tile) {
        is_cut_off = is_cut_off && !grid.connected(agent->tile, tile);
    });
    return is_cut_off ? std::optional(trip) : std::nullopt;
}

}  // namespace wayfare
