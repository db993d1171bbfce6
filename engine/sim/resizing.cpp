#include "engine/sim/resizing.hpp"

#include <algorithm>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

World resized(const World& world, Rect area) {
    const Point corner{area.x, area.y};
    World made{world.palette, TileMap(area.width, area.height), {}, world.links, world.doors,
               world.spawners};
    for (int level = 0; level < world.map.levels(); ++level) {
        if (level > 0) made.map.add_level(ground_of(world.palette, level));
        for_each_tile(on_level(intersection(area, world.map.bounds()), level), [&](Point tile) {
            made.map.set(tile - corner, world.map.at(tile));
            made.map.set_one_way(tile - corner, world.map.one_way(tile));
        });
    }
    for (const auto& [kind, tolls] : world.tolls) {
        Tolls kept(made.map.bounds());
        for (int level = 0; level < world.map.levels(); ++level) {
            for_each_tile(tolls.has_any_on(level)
                              ? on_level(intersection(area, world.map.bounds()), level)
                              : Rect{},
                          [&](Point tile) { kept.set(tile - corner, tolls.at(tile)); });
        }
        if (!kept.empty()) made.tolls.emplace(kind, std::move(kept));
    }
    for (const Point town : world.towns) {
        if (area.contains(on_level(town, 0))) made.towns.push_back(town - corner);
    }
    crop_passages(made, area, world.map.levels());
    return made;
}

void crop_passages(World& world, Rect area, int levels) {
    const auto move = [&](Point& place) {
        constexpr Point off_the_map{-1, 0};
        place = area.contains(on_level(place, 0)) ? place - Point{area.x, area.y} : off_the_map;
    };
    for (Link& link : world.links) {
        move(link.from);
        move(link.to);
    }
    for (Spawner& spawner : world.spawners) {
        const Rect left = intersection(spawner.start(), on_level(area, level_of(spawner.at)));
        if (!left.empty()) spawner.set_start(left);
        move(spawner.at);
        move(spawner.to);
        std::ranges::for_each(spawner.other_exits, move);
        spawner.then = cropped(std::move(spawner.then), area);
    }
    for (Door& door : world.doors) {
        door.rect = intersection(door.rect, area);
        door.rect.x -= area.x;
        door.rect.y -= area.y;
    }
    keep_passages_within(world, {area.width, area.height, levels});
}

std::vector<NumberedAgent> crop_agents(std::vector<NumberedAgent> agents, Rect area) {
    const auto move = [&](Point& place) {
        place = clamped(place, on_level(area, level_of(place))) - Point{area.x, area.y};
    };
    std::erase_if(agents, [&](const NumberedAgent& agent) {
        const Location at = on_level(agent.at, 0);
        return at.x < area.x - 0.5 || at.x >= area.right() - 0.5 || at.y < area.y - 0.5 ||
               at.y >= area.bottom() - 0.5;
    });
    OrderPool pool;
    for (NumberedAgent& agent : agents) {
        agent.at = {agent.at.x - area.x, agent.at.y - area.y};
        const std::vector<Order> orders = cropped(agent.all_orders(), area);
        move(agent.goal);
        pool.give(agent, orders, agent.orders->leave);
    }
    return agents;
}

}  // namespace wayfare
