// Every check of what a person or a file asks of a simulation.

#include "engine/sim/refusals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/sim/editing.hpp"
#include "engine/sim/scene.hpp"
#include "pathing/schedule/find_path.hpp"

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
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Named& one : all) names.emplace_back(one.name);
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
    if (!tile || map.bounds().contains(*tile)) return std::nullopt;
    return fmt::format("{},{} is off the map, which runs from 0,0 to {},{}", tile->x, tile->y,
                       map.width() - 1, map.height() - 1);
}

Reason order_refusal(const Order& order, const TileMap& map) {
    if (!(order.within >= 0 && order.within <= pathing::Grid::max_side))
        return fmt::format("\"within\" must be from 0 to {} tiles", pathing::Grid::max_side);
    if (order.stops.size() > max_stops)
        return fmt::format("a patrol can have at most {} stops", max_stops);
    for (const Point stop : order.stops) {
        if (Reason reason = off_the_map(stop, map)) return reason;
    }
    return std::nullopt;
}

Reason agent_refusal(const SavedAgent& agent, const Scene& scene) {
    const TileMap& map = scene.world.map;
    if (agent.kind >= scene.kinds.size()) return "its kind is not among the kinds";
    if (!(agent.at.x >= -0.5 && agent.at.x <= map.width() - 0.5 && agent.at.y >= -0.5 &&
          agent.at.y <= map.height() - 0.5)) {
        return "it stands off the map";
    }
    if (!(agent.cost_paid >= 0 && agent.cost_paid < 1e12))
        return "the cost that it paid is no cost";
    if (Reason reason = off_the_map(agent.goal, map)) return reason;
    if (Reason reason = order_refusal(*agent.order, map)) return reason;
    if (const auto target = agent.order->target) {
        if (*target >= scene.agents.size() || &scene.agents[*target] == &agent)
            return "it follows itself, or an agent that is not there";
    }
    if (agent.stop < 0 || agent.stop >= std::max<std::ptrdiff_t>(1, std::ssize(agent.order->stops)))
        return "it is bound for a stop that its patrol does not have";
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
        if (!paint.terrain && !paint.cost) return "painting needs a terrain or a cost";
        if (paint.cost && paint.cost->is_wall()) {
            return "a painted cost must be from 0.01 to 600: for a wall, paint a wall terrain";
        }
        if (paint.terrain) return unknown_name(world.palette, *paint.terrain, "terrain");
        if (std::ranges::all_of(world.palette, &Terrain::wall)) {
            return "a cost needs a terrain that is not a wall: add one to the palette";
        }
        return std::nullopt;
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
        return list_refusal(all, max_kinds, "kind");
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
        if (Reason reason = off_the_map(spawn.at, world.map)) return reason;
        if (Reason reason = off_the_map(spawn.to, world.map)) return reason;
        if (Reason reason = speed_refusal(spawn.speed)) return reason;
        return unknown_name(kinds, spawn.kind.value_or(kinds.front().name), "kind");
    }

    Reason operator()(const command::Send& send) const { return off_the_map(send.to, world.map); }
    Reason operator()(const command::Follow& follow) const {
        return order_refusal({.within = follow.within}, world.map);
    }
    Reason operator()(const command::Patrol& patrol) const {
        if (patrol.stops.empty()) return "a patrol needs at least one stop";
        return order_refusal({.stops = patrol.stops}, world.map);
    }
    Reason operator()(const command::Set& set) const { return refusal(changed(settings, set)); }
    Reason operator()(const command::Roam& /*roam*/) const { return std::nullopt; }
    Reason operator()(const command::Remove& /*remove*/) const { return std::nullopt; }
    Reason operator()(const command::Replan& /*replan*/) const { return std::nullopt; }
};

}  // namespace

Reason refusal(const Settings& settings) {
    if (settings.budget < 1 || settings.budget > 1'000'000'000'000) {
        return "the budget must be from 1 to 1000000000000 work units";
    }
    if (const int memory = settings.guide_memory.value_or(0); memory < 0 || memory > 65'536) {
        return "the guides' memory must be from 0 to 65536 MiB";
    }
    if (!(settings.congestion >= 0 && settings.congestion <= 4))
        return "congestion must be from 0 to 4";
    if (Reason reason = pathing::refusal(settings.search, settings.movement)) return reason;
    return pathing::refusal(settings.smoothing, settings.movement);
}

Reason refusal(const Scene& scene) {
    const World& world = scene.world;
    if (Reason reason = refusal(scene.settings)) return reason;
    if (Reason reason = list_refusal(world.palette, max_terrains, "terrain")) return reason;
    if (Reason reason = list_refusal(scene.kinds, max_kinds, "kind")) return reason;

    TerrainId highest = 0;
    for_each_tile(world.map.bounds(),
                  [&](Point tile) { highest = std::max(highest, world.map.at(tile).terrain); });
    if (highest >= world.palette.size()) return "a tile's terrain is not in the palette";
    for (const Point town : world.towns) {
        if (const Reason reason = off_the_map(town, world.map)) return "a town at " + *reason;
    }
    if (scene.agents.size() > max_agents) return too_many_agents();
    for (std::size_t i = 0; i < scene.agents.size(); ++i) {
        if (const Reason reason = agent_refusal(scene.agents[i], scene)) {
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
