#include "engine/sim/resizing.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

/// The goal with each part changed, less those that become empty; nothing if all do.
template <typename Change>
std::optional<pathing::Goal> with_parts(const pathing::Goal& goal, Change change) {
    std::vector<Point> tiles;
    Rect last;
    for (const Rect part : goal.parts()) {
        if (change(part).empty()) continue;
        last = change(part);
        tiles.push_back({last.x, last.y});
    }
    if (tiles.empty()) return std::nullopt;
    const pathing::Goal changed =
        tiles.size() == 1 ? pathing::Goal::area(last) : pathing::Goal::any_of(tiles);
    return goal.needs_sight() ? changed.in_sight(goal.range()) : changed.within(goal.range());
}

}  // namespace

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
        move(spawner.at);
        move(spawner.to);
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
    // A crowd goes on sharing its order. The old one is kept, so that no other gets its address.
    std::map<const Order*, std::pair<SharedOrder, SharedOrder>> orders;
    for (NumberedAgent& agent : agents) {
        agent.at = {agent.at.x - area.x, agent.at.y - area.y};
        move(agent.goal);
        if (agent.order->stops.empty() && !agent.order->goal) continue;
        const auto [moved, is_new] = orders.try_emplace(&*agent.order, agent.order, SharedOrder{});
        if (is_new) {
            Order order = *agent.order;
            std::ranges::for_each(order.stops, move);
            if (order.goal) {
                const auto stays = [&](Rect part) {
                    return !intersection(on_level(part, 0), area).empty();
                };
                const bool some_stay = std::ranges::any_of(order.goal->parts(), stays);
                order.goal = with_parts(*order.goal, [&](Rect part) {
                    if (some_stay && !stays(part)) return Rect{};
                    Point first{part.x, part.y};
                    Point last{part.right() - 1, part.bottom() - 1};
                    move(first);
                    move(last);
                    return block_between(first, last);
                });
            }
            moved->second.second = SharedOrder(std::move(order));
        }
        agent.order = moved->second.second;
    }
    return agents;
}

std::optional<pathing::Goal> clipped(const pathing::Goal& goal, Extent map) {
    return with_parts(goal, [&](Rect part) {
        return level_of(part) < map.levels ? intersection(part, map.bounds(level_of(part)))
                                           : Rect{};
    });
}

}  // namespace wayfare
