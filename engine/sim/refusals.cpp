// Every check of what a person or a file asks of a simulation.

#include "engine/sim/refusals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "engine/sim/editing.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/sim/scene.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare {
namespace {

using Reason = std::optional<std::string>;

template <typename Named>
bool has_name(const std::vector<Named>& all, const std::string& name) {
    return std::ranges::count(all, name, &Named::name) > 0;
}

template <typename Named>
Reason unknown_name(const std::vector<Named>& all, const std::string& name, std::string_view what) {
    if (has_name(all, name)) return std::nullopt;
    if (all.empty()) return fmt::format("there is no {} called \"{}\", nor any other", what, name);
    constexpr std::size_t most_named = 256;
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Named& one : all) names.emplace_back(one.name);
    names.resize(std::min(names.size(), most_named));
    return fmt::format("there is no {} called \"{}\": use one of {}", what, name,
                       fmt::join(names, ", "));
}

Reason speed_refusal(std::optional<double> speed) {
    if (!speed || (*speed >= min_speed && *speed <= max_speed)) return std::nullopt;
    return fmt::format("a speed must be from {} to {}", min_speed, max_speed);
}

Reason entry_refusal(const Terrain& terrain) {
    if (!terrain.cost.is_wall()) return std::nullopt;
    return fmt::format("the terrain \"{}\" needs a cost from 0.01 to 600", terrain.name);
}

Reason entry_refusal(const Kind& kind) {
    if (kind.width < 1 || kind.width > 3) return "a kind's width must be 1, 2 or 3 tiles";
    if (Reason reason = pathing::refusal(kind.movement({}))) return reason;
    if (Reason reason = pathing::refusal(kind.body)) return reason;
    return speed_refusal(kind.speed);
}

/// Checks a palette or a list of kinds.
template <typename Named>
Reason list_refusal(const std::vector<Named>& all, std::size_t most, std::string_view what) {
    if (all.empty() || all.size() > most) {
        return fmt::format("there must be from 1 to {} {}s", most, what);
    }
    std::set<std::string_view> names;
    for (const Named& one : all) {
        if (one.name.empty()) return fmt::format("a {} needs a name", what);
        if (!names.insert(one.name).second) {
            return fmt::format("there is already a {} called \"{}\": choose another name", what,
                               one.name);
        }
        if (Reason reason = entry_refusal(one)) return reason;
    }
    return std::nullopt;
}

Reason off_the_map(std::optional<Point> tile, const TileMap& map) {
    if (!tile || map.extent().contains(*tile)) return std::nullopt;
    return fmt::format("{} is off the map, which runs {}", spell(*tile), spell(map.extent()));
}

Reason level_refusal(int level, const TileMap& map) {
    if (level >= 0 && level < map.levels()) return std::nullopt;
    return fmt::format("there is no level {}: the top one is {}, and add_level adds another", level,
                       map.levels() - 1);
}

Reason kinds_refusal(const std::vector<std::string>& names, const std::vector<Kind>& kinds) {
    for (const std::string& name : names) {
        if (Reason reason = unknown_name(kinds, name, "kind")) return reason;
    }
    return std::nullopt;
}

Reason goal_refusal(const pathing::Goal& goal, const TileMap& map) {
    if (goal.parts().size() > max_stops)
        return fmt::format("a goal can list at most {} places", max_stops);
    if (!(goal.range() >= 0 && goal.range() <= pathing::Grid::max_side))
        return fmt::format("\"within\" must be from 0 to {} tiles", pathing::Grid::max_side);
    for (const Rect part : goal.parts()) {
        if (Reason reason = level_refusal(level_of(part), map); reason && part.area() > 1)
            return reason;
        if (part.area() > 1 && !intersection(part, map.bounds(level_of(part))).empty()) continue;
        if (Reason reason = off_the_map(Point{part.x, part.y}, map)) return reason;
    }
    return pathing::refusal(clipped(goal, map.extent()).value_or(goal), map.extent());
}

/// An area may reach off the map, as it is clipped.
Reason order_refusal(const Order& order, const TileMap& map) {
    if (order.type == OrderType::patrol && order.places.empty())
        return "a patrol needs at least one stop";
    if (order.type == OrderType::patrol && order.next_stop >= order.places.size())
        return "it is bound for a stop that its patrol does not have";
    if (order.places.size() > max_stops)
        return order.type == OrderType::patrol
                   ? fmt::format("a patrol can have at most {} stops", max_stops)
                   : fmt::format("at most {} places can be fled", max_stops);
    if (order.type == OrderType::follow &&
        !(order.distance >= 0 && order.distance <= pathing::Grid::max_side))
        return fmt::format("\"within\" must be from 0 to {} tiles", pathing::Grid::max_side);
    for (const Point place : order.places) {
        if (Reason reason = off_the_map(place, map)) return reason;
    }
    if (Reason reason = goal_refusal(order.goal, map)) return reason;
    return pathing::refusal(clipped({order}, map.extent()).front(), map.extent());
}

/// These are kept as they are, so they must lie on the map.
Reason orders_refusal(const std::vector<Order>& orders, std::size_t most, const TileMap& map) {
    if (orders.size() > most)
        return fmt::format("at most {} orders can be queued", Order::most_queued - 1);
    for (const Order& order : orders) {
        if (Reason reason = order_refusal(order, map)) return reason;
        if (Reason reason = pathing::refusal(order, map.extent())) return reason;
    }
    return std::nullopt;
}

/// Whether an agent's orders name one for which this holds.
template <typename Holds>
bool names_any(const SavedAgent& agent, Holds holds) {
    return std::ranges::any_of(agent.orders->all, [&](const Order& order) {
        return std::ranges::any_of(order.agents, holds, &pathing::AgentHandle::index);
    });
}

Reason passage_refusal(const Link& link, const TileMap& map, const std::vector<Kind>& kinds) {
    if (link.name.empty()) return "a link needs a name";
    for (const Point end : {link.from, link.to}) {
        if (Reason reason = off_the_map(end, map)) return reason;
    }
    if (Reason reason = kinds_refusal(link.closed_to, kinds)) return reason;
    return pathing::refusal(pathing::Link{link.from, link.to, link.cost}, map.extent());
}

Reason passage_refusal(const Door& door, const TileMap& map, const std::vector<Kind>& kinds) {
    if (door.name.empty()) return "a door needs a name";
    if (Reason reason = level_refusal(door.level, map)) return reason;
    if (Reason reason =
            pathing::refusal(pathing::Door{door.rect}, Extent{map.width(), map.height()}))
        return reason;
    const auto [open_for, shut_for, offset] = door.timetable.value_or(Timetable{});
    if (std::min(open_for, shut_for) < 1 || std::max(open_for, shut_for) > Timetable::longest)
        return fmt::format("a timed door must stay open, and shut, for 1 to {} ticks",
                           Timetable::longest);
    if (offset < 0) return "a timetable's offset cannot be negative";
    return door.kinds ? kinds_refusal(*door.kinds, kinds) : std::nullopt;
}

Reason passage_refusal(const Spawner& spawner, const TileMap& map, const std::vector<Kind>& kinds) {
    if (spawner.name.empty()) return "a spawner needs a name";
    if (Reason reason = off_the_map(spawner.at, map)) return reason;
    if (Reason reason = goal_refusal(pathing::Goal::any_of(spawner.exits()), map)) return reason;
    if (const auto [width, height] = spawner.size;
        width < 1 || height < 1 || width > map.width() - spawner.at.x ||
        height > map.height() - on_level(spawner.at, 0).y)
        return "a spawner's size must be at least [1, 1], and keep its area on the map";
    if (spawner.total.value_or(0) < 0 || spawner.sent < 0)
        return "a spawner's total, and the number that it has sent, cannot be negative";
    if (!(spawner.speed_spread >= 0 && spawner.speed_spread <= pathing::Spawner::widest_spread))
        return fmt::format("a spawner's speed_spread must be from 0 to {}",
                           pathing::Spawner::widest_spread);
    if (spawner.every < 1 || spawner.every > Spawner::longest_pause)
        return fmt::format("a spawner must send every 1 to {} ticks", Spawner::longest_pause);
    if (spawner.count < 0 || spawner.count > Spawner::largest_wave)
        return fmt::format("a spawner's count must be from 0 to {}", Spawner::largest_wave);
    if (spawner.offset.value_or(0) < 0) return "a spawner's offset cannot be negative";
    if (Reason reason = orders_refusal(spawner.then, Order::most_queued - 1, map)) return reason;
    if (std::ranges::any_of(spawner.then, [](const Order& order) { return !order.agents.empty(); }))
        return "a spawner's orders cannot name agents";
    return spawner.kind ? unknown_name(kinds, *spawner.kind, "kind") : std::nullopt;
}

/// Checks that `passage` can take the place of the one called `name`, or be added.
template <typename Passage>
Reason room_refusal(const std::vector<Passage>& all, const std::string& name,
                    const Passage& passage, std::size_t most, std::string_view what) {
    if (all.size() == most && !has_name(all, name))
        return fmt::format("a map can have at most {} {}s", most, what);
    if (passage.name == name || !has_name(all, passage.name)) return std::nullopt;
    return fmt::format("there is already a {} called \"{}\": choose another name", what,
                       passage.name);
}

template <typename Passage>
Reason passages_refusal(const std::vector<Passage>& all, const Scene& scene, std::size_t most,
                        std::string_view what) {
    if (all.size() > most) return fmt::format("a map can have at most {} {}s", most, what);
    std::set<std::string_view> names;
    for (const Passage& one : all) {
        if (!names.insert(one.name).second)
            return fmt::format("two {}s are called \"{}\"", what, one.name);
        if (const Reason reason = passage_refusal(one, scene.world.map, scene.kinds))
            return fmt::format("the {} \"{}\": {}", what, one.name, *reason);
    }
    return std::nullopt;
}

Reason agent_refusal(const SavedAgent& agent, const TileMap& map, const std::vector<Kind>& kinds) {
    if (agent.kind >= kinds.size()) return "its kind is not among the kinds";
    const bool is_near = agent.at.y >= -1 && agent.at.y <= map.extent().all().bottom();
    const Location at = is_near ? on_level(agent.at, 0) : agent.at;
    if (!(is_near && at.x >= -0.5 && at.x <= map.width() - 0.5 && at.y >= -0.5 &&
          at.y <= map.height() - 0.5)) {
        return "it stands off the map";
    }
    if (!(agent.cost_paid >= 0 && agent.cost_paid < 1e12))
        return "the cost that it paid is no cost";
    if (Reason reason = off_the_map(agent.goal, map)) return reason;
    if (agent.orders->all.empty()) return "its list of orders is empty";
    if (Reason reason = agent.orders ? orders_refusal(agent.orders->all, Order::most_queued, map)
                                     : std::nullopt)
        return reason;
    return speed_refusal(agent.speed);
}

std::string too_many_agents() {
    return fmt::format("the limit is {} agents", max_agents);
}

struct CommandCheck {
    const World& world;
    const std::vector<Kind>& kinds;
    const Settings& settings;
    std::size_t agent_count;

    Reason operator()(const command::Paint& paint) const {
        if (Reason reason = level_refusal(paint.level, world.map)) return reason;
        if (paint.one_way.value_or(OneWay::none) != OneWay::none) {
            if (Reason reason = pathing::refusal_unless_flat(settings.search)) return reason;
        }
        if (paint.toll && !(*paint.toll >= 0 && *paint.toll <= Cost::highest))
            return "a toll must be from 0 to 600";
        if (paint.kind && !paint.toll)
            return "only a toll is painted for one kind: give \"toll\" too";
        if (Reason reason = unknown_name(kinds, tolled_kind(paint, kinds), "kind")) return reason;
        if (!paint.terrain && !paint.cost)
            return paint.one_way || paint.toll
                       ? Reason{}
                       : "painting needs a terrain, a cost, a toll or one_way";
        if (paint.cost && paint.cost->is_wall()) {
            return "a painted cost must be from 0.01 to 600: for a wall, paint a wall terrain";
        }
        if (paint.terrain) return unknown_name(world.palette, *paint.terrain, "terrain");
        if (std::ranges::all_of(world.palette, &Terrain::wall)) {
            return "a cost needs a terrain that is not a wall: add one to the palette";
        }
        return std::nullopt;
    }

    Reason operator()(const command::AddLevel& /*add*/) const {
        if (!find_air(world.palette) && world.palette.size() == max_terrains)
            return "a new level needs a terrain for its air: remove one from the full palette";
        if (Reason reason = pathing::refusal_unless_flat(settings.search)) return reason;
        return pathing::refusal(
            Extent{world.map.width(), world.map.height(), world.map.levels() + 1});
    }

    Reason operator()(const command::RemoveLevel& /*remove*/) const {
        return world.map.levels() > 1 ? Reason{} : "the only level cannot be removed";
    }

    Reason operator()(const command::Resize& resize) const {
        constexpr int farthest = pathing::Grid::max_side;
        const auto [x, y, width, height] = resize.area;
        const Extent map{width, height, world.map.levels()};
        if (Reason reason = pathing::refusal(map)) return reason;
        if (std::min(x, y) < -farthest || std::max(x, y) > farthest)
            return fmt::format("the new map's corner must be within {} tiles of the old one's",
                               farthest);
        for (const Point town : resize.towns.value_or(std::vector<Point>{})) {
            if (!map.contains(town))
                return fmt::format("a town at {} is off the new map", spell(town));
        }
        return std::nullopt;
    }

    Reason operator()(const command::Restore& restore) const {
        for (const NumberedAgent& agent : restore.agents) {
            if (names_any(agent, [&](AgentId other) { return other == agent.id; }))
                return fmt::format("agent {} cannot follow itself, or flee itself", agent.id);
            if (const Reason reason = agent_refusal(agent, world.map, kinds))
                return fmt::format("agent {}: {}", agent.id, *reason);
        }
        return std::nullopt;
    }

    Reason operator()(const command::SetLink& set) const {
        if (Reason reason = passage_refusal(set.link, world.map, kinds)) return reason;
        if (Reason reason = pathing::refusal_unless_flat(settings.search)) return reason;
        return room_refusal(world.links, set.name, set.link, pathing::max_links, "link");
    }

    Reason operator()(const command::RemoveLink& remove) const {
        return unknown_name(world.links, remove.name, "link");
    }

    Reason operator()(const command::SetDoor& set) const {
        if (Reason reason = passage_refusal(set.door, world.map, kinds)) return reason;
        return room_refusal(world.doors, set.name, set.door, pathing::max_doors, "door");
    }

    Reason operator()(const command::RemoveDoor& remove) const {
        return unknown_name(world.doors, remove.name, "door");
    }

    Reason operator()(const command::SetSpawner& set) const {
        if (Reason reason = passage_refusal(set.spawner, world.map, kinds)) return reason;
        return room_refusal(world.spawners, set.name, set.spawner, max_spawners, "spawner");
    }

    Reason operator()(const command::RemoveSpawner& remove) const {
        return unknown_name(world.spawners, remove.name, "spawner");
    }

    Reason operator()(const command::SetTerrain& set) const {
        Palette palette = world.palette;
        put_named(palette, set.name, set.terrain);
        return list_refusal(palette, max_terrains, "terrain");
    }

    Reason operator()(const command::RemoveTerrain& remove) const {
        if (world.palette.size() == 1) return "the last terrain cannot be removed";
        return unknown_name(world.palette, remove.name, "terrain");
    }

    Reason operator()(const command::SetKind& set) const {
        std::vector<Kind> all = kinds;
        put_named(all, set.name, set.kind);
        if (Reason reason = list_refusal(all, max_kinds, "kind")) return reason;
        return refusal(settings, all, world.is_flat());
    }

    Reason operator()(const command::RemoveKind& remove) const {
        if (remove.name == kinds.front().name)
            return "the first kind cannot be removed: edit it instead";
        return unknown_name(kinds, remove.name, "kind");
    }

    Reason operator()(const command::Spawn& spawn) const {
        if (spawn.count < 0) return "a count cannot be negative";
        if (agent_count + spawn.count > max_agents) return too_many_agents();
        if (spawn.scatter < 0 || spawn.scatter > pathing::Grid::max_side) {
            return fmt::format("scatter must be from 0 to {} tiles", pathing::Grid::max_side);
        }
        if (spawn.at && !spawn.not_in.empty()) return "give either \"at\" or \"not_in\"";
        if (Reason reason = off_the_map(spawn.at, world.map)) return reason;
        if (Reason reason = off_the_map(spawn.to, world.map)) return reason;
        if (Reason reason = speed_refusal(spawn.speed)) return reason;
        return unknown_name(kinds, spawn.kind.value_or(kinds.front().name), "kind");
    }

    Reason operator()(const command::Give& give) const {
        return order_refusal(give.order, world.map);
    }
    Reason operator()(const command::Set& set) const {
        return refusal(changed(settings, set), kinds, world.is_flat());
    }
    Reason operator()(const command::Roam& /*roam*/) const { return std::nullopt; }
    Reason operator()(const command::Remove& /*remove*/) const { return std::nullopt; }
    Reason operator()(const command::Replan& /*replan*/) const { return std::nullopt; }
};

}  // namespace

Reason unknown_agent(const Order& order, std::size_t spawned) {
    for (const pathing::AgentHandle other : order.agents) {
        if (other.index >= spawned)
            return fmt::format("there is no agent {} to {}", other.index,
                               order.type == OrderType::follow ? "follow" : "flee");
    }
    return std::nullopt;
}

Reason refusal(const Settings& settings) {
    if (Reason reason = pathing::range_refusal(settings)) return reason;
    if (Reason reason = pathing::refusal(settings.search, settings.movement)) return reason;
    return pathing::refusal(settings.smoothing, settings.movement);
}

Reason refusal(const Settings& settings, const std::vector<Kind>& kinds, bool flat) {
    if (Reason reason = refusal(settings)) return reason;
    for (const Kind& kind : kinds) {
        if (const Reason reason =
                pathing::refusal(settings.search, kind.movement(settings.movement)))
            return fmt::format("for the kind \"{}\", {}", kind.name, *reason);
    }
    return flat ? std::nullopt : pathing::refusal_unless_flat(settings.search);
}

Reason refusal(const Scene& scene) {
    const World& world = scene.world;

    if (Reason reason = list_refusal(world.palette, max_terrains, "terrain")) return reason;
    if (Reason reason = list_refusal(scene.kinds, max_kinds, "kind")) return reason;

    if (Reason reason = refusal(scene.settings, scene.kinds, world.is_flat())) return reason;
    if (Reason reason = pathing::refusal(world.map.extent())) return reason;
    if (Reason reason = passages_refusal(world.links, scene, pathing::max_links, "link"))
        return reason;
    if (Reason reason = passages_refusal(world.doors, scene, pathing::max_doors, "door"))
        return reason;

    if (Reason reason = passages_refusal(world.spawners, scene, max_spawners, "spawner"))
        return reason;

    TerrainId highest = 0;
    for (int level = 0; level < world.map.levels(); ++level) {
        const Rect all = world.map.bounds(level);
        for_each_tile(world.map.blank(level) ? Rect{0, all.y, 1, 1} : all,
                      [&](Point tile) { highest = std::max(highest, world.map.at(tile).terrain); });
    }
    if (highest >= world.palette.size()) return "a tile's terrain is not in the palette";
    for (const Point town : world.towns) {
        if (const Reason reason = off_the_map(town, world.map)) return "a town at " + *reason;
    }
    for (const auto& [kind, tolls] : world.tolls) {
        if (const Reason reason = unknown_name(scene.kinds, kind, "kind"))
            return "for the tolls, " + *reason;
    }
    if (!(scene.annotations.pin_range >= 0)) return "the pins' range cannot be negative";
    if (scene.agents.size() > max_agents) return too_many_agents();
    for (std::size_t i = 0; i < scene.agents.size(); ++i) {
        if (names_any(scene.agents[i],
                      [&](AgentId other) { return other >= scene.agents.size() || other == i; }))
            return fmt::format("agent {}: it follows itself, or names an agent that is not there",
                               i);
        if (const Reason reason = agent_refusal(scene.agents[i], world.map, scene.kinds)) {
            return fmt::format("agent {}: {}", i, *reason);
        }
    }
    return std::nullopt;
}

Reason refusal(const Command& command, const World& world, const std::vector<Kind>& kinds,
               const Settings& settings, std::size_t agent_count) {
    return std::visit(CommandCheck{world, kinds, settings, agent_count}, command);
}

}  // namespace wayfare
