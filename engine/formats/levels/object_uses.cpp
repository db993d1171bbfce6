#include "engine/formats/levels/object_uses.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "engine/sim/building.hpp"
#include "engine/sim/editing.hpp"
#include "engine/study/flood.hpp"
#include "pathing/grid/places.hpp"

namespace wayfare {
namespace {

/// No more than it takes to pass a limit, so that the edit is refused soon.
std::vector<LevelObject> objects_used_as(ObjectUse use, std::span<const ObjectSort> sorts,
                                         std::size_t limit) {
    std::vector<LevelObject> objects;
    for (const ObjectSort& sort : sorts) {
        if (sort.use == use) std::ranges::copy(sort.objects, std::back_inserter(objects));
    }
    objects.resize(std::min(objects.size(), limit + 1));
    return objects;
}

template <typename Named>
std::string name_among(const std::vector<Named>& all, const LevelObject& object) {
    const bool is_free = !object.name.empty() && place_of(all, object.name) == all.size();
    return is_free ? object.name : fresh_name(all, object.name);
}

Point farthest_from(Point start, const pathing::Grid& grid) {
    Point last = start;
    Flood flood(grid, Flood::Way::forwards);
    flood.start_at(start);
    while (!flood.done()) last = flood.spread().tile;
    return last;
}

}  // namespace

std::vector<ObjectSort> sorts_of(std::span<const LevelObject> objects) {
    std::map<std::string, std::vector<LevelObject>> by_sort;
    for (const LevelObject& object : objects) by_sort[object.sort].push_back(object);
    std::vector<ObjectSort> sorts;
    sorts.reserve(by_sort.size());
    for (auto& [name, alike] : by_sort)
        sorts.push_back({name, std::move(alike), use_suggested_by(name)});
    std::ranges::stable_partition(
        sorts, [](const ObjectSort& sort) { return sort.use != ObjectUse::none; });
    return sorts;
}

std::vector<Command> doors_from(std::span<const ObjectSort> sorts, const World& world) {
    std::vector<Command> edits;
    std::vector<Door> doors = world.doors;
    for (const LevelObject& object : objects_used_as(ObjectUse::door, sorts, pathing::max_doors)) {
        if (std::ranges::count(doors, object.area, &Door::area) > 0) continue;
        if (is_walled_up(world, object.area))
            std::ranges::move(knocking_through(world, object.area), std::back_inserter(edits));
        doors.push_back({name_among(doors, object), object.area});
        edits.emplace_back(command::SetDoor{doors.back().name, doors.back()});
    }
    return edits;
}

std::vector<Command> spawners_from(std::span<const ObjectSort> sorts,
                                   const Simulation& simulation) {
    const pathing::Grid& grid = *simulation.grid();
    if (grid.cheapest().is_wall()) return {};
    std::vector<Point> exits;
    for (const LevelObject& object : objects_used_as(ObjectUse::exit, sorts, max_spawners))
        exits.push_back(*pathing::nearest_open(grid, object.tile));

    std::vector<Command> edits;
    std::vector<Spawner> spawners = simulation.world().spawners;
    for (const LevelObject& object : objects_used_as(ObjectUse::spawner, sorts, max_spawners)) {
        const Point start = *pathing::nearest_open(grid, object.tile);
        Spawner spawner{.name = name_among(spawners, object), .at = start};
        if (object.area.contains(start)) spawner.set_start(object.area);
        if (std::ranges::count(spawners, spawner.start(), &Spawner::start) > 0) continue;
        std::vector<Point> in_reach = exits;
        std::erase_if(in_reach,
                      [&](Point exit) { return exit == start || !grid.connected(start, exit); });
        if (in_reach.empty()) in_reach = {farthest_from(start, grid)};
        spawner.set_exits(in_reach);
        spawners.push_back(std::move(spawner));
        edits.emplace_back(command::SetSpawner{spawners.back().name, spawners.back()});
    }
    return edits;
}

}  // namespace wayfare
