#include "engine/sim/reversal.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

using Commands = std::vector<Command>;

bool changes(const command::Paint& paint, const Patch& patch, const Palette& palette) {
    if (paint.one_way.value_or(patch.one_way) != patch.one_way) return true;
    if (!paint.terrain && !paint.cost) return false;
    const Terrain& terrain = palette[patch.tile.terrain];
    if (patch.tile.own_cost != paint.cost.value_or(Cost::wall())) return true;
    return paint.terrain ? *paint.terrain != terrain.name : terrain.wall;
}

/// For a command that puts `entry` in the place of whatever is called `name`.
template <typename Set, typename Remove, typename Named>
Commands put_back(const std::vector<Named>& all, const std::string& name, const Named& entry) {
    const std::size_t place = place_of(all, name);
    if (place == all.size()) return {Remove{entry.name}};
    if (all[place] == entry) return {};
    return {Set{entry.name, all[place]}};
}

template <typename Set, typename Named>
Commands bring_back(const std::vector<Named>& all, const std::string& name) {
    const std::size_t place = place_of(all, name);
    if (place == all.size()) return {};
    Set set{name, all[place]};
    if constexpr (requires { set.place; }) set.place = static_cast<int>(place);
    return {set};
}

/// What takes back a command's changes to the world, the kinds and the settings. It looks at them
/// before the command, which may yet be refused.
struct Reversal {
    explicit Reversal(const Simulation& simulation)
        : world(simulation.world()), kinds(simulation.kinds()), settings(simulation.settings()) {}

    const World& world;
    const std::vector<Kind>& kinds;
    const Settings& settings;

    /// Adds paint for the tiles of `shape` that `matters` picks.
    void repaint(Commands& reversal, const Shape& shape, int level, auto matters) const {
        for (Patch& patch : patches_in(world.map, shape, level)) {
            if (matters(patch))
                reversal.emplace_back(painting(std::move(patch), level, world.palette));
        }
    }

    /// Adds the links, doors and spawners that `harm` removes or changes.
    void mend_passages(Commands& reversal, auto harm) const {
        World harmed{.links = world.links, .doors = world.doors, .spawners = world.spawners};
        harm(harmed);
        const auto mend = [&]<typename Set>(const Set&, const auto& before, const auto& after) {
            for (const auto& one : before) {
                if (std::ranges::find(after, one) == after.end())
                    reversal.emplace_back(Set{one.name, one});
            }
        };
        mend(command::SetLink{}, world.links, harmed.links);
        mend(command::SetDoor{}, world.doors, harmed.doors);
        mend(command::SetSpawner{}, world.spawners, harmed.spawners);
    }

    /// Adds paint for the tolls within `shape`, of one kind or of all.
    void repaint_tolls(Commands& reversal, const Shape& shape, int level,
                       const std::optional<std::string>& only_kind = std::nullopt) const {
        for (const auto& [kind, tolls] : world.tolls) {
            if (tolls.has_any_on(level) && only_kind.value_or(kind) == kind)
                std::ranges::move(toll_paintings(world, kind, shape, level, 0),
                                  std::back_inserter(reversal));
        }
    }

    void mend_kinds_that_price(Commands& reversal, const std::string& terrain) const {
        for (const Kind& kind : kinds) {
            if (kind.costs.contains(terrain) || kind.breaks.contains(terrain))
                reversal.emplace_back(command::SetKind{kind.name, kind});
        }
    }

    Commands operator()(const command::Paint& paint) const {
        Commands reversal;
        if (paint.level < 0 || paint.level >= world.map.levels()) return reversal;
        repaint(reversal, paint.rects, paint.level,
                [&](const Patch& patch) { return changes(paint, patch, world.palette); });
        if (paint.toll)
            std::ranges::move(toll_paintings(world, tolled_kind(paint, kinds), paint.rects,
                                             paint.level, *paint.toll),
                              std::back_inserter(reversal));
        return reversal;
    }

    Commands operator()(const command::SetTerrain& set) const {
        Commands reversal = put_back<command::SetTerrain, command::RemoveTerrain>(
            world.palette, set.name, set.terrain);
        if (!find_terrain(world.palette, set.terrain.name))
            mend_kinds_that_price(reversal, set.terrain.name);
        return reversal;
    }

    Commands operator()(const command::RemoveTerrain& remove) const {
        Commands reversal = bring_back<command::SetTerrain>(world.palette, remove.name);
        const std::optional<TerrainId> id = find_terrain(world.palette, remove.name);
        for (int level = 0; level < world.map.levels(); ++level) {
            repaint(reversal, {world.map.bounds()}, level,
                    [&](const Patch& patch) { return patch.tile.terrain == id; });
        }
        mend_kinds_that_price(reversal, remove.name);
        return reversal;
    }

    Commands operator()(const command::AddLevel& /*add*/) const {
        if (find_air(world.palette)) return {command::RemoveLevel{}};
        return {command::RemoveLevel{}, command::RemoveTerrain{fresh_air(world.palette).name}};
    }

    Commands operator()(const command::RemoveLevel& /*remove*/) const {
        const int top = world.map.levels() - 1;
        Commands reversal{command::AddLevel{}};
        if (!find_air(world.palette))
            reversal.emplace_back(command::RemoveTerrain{fresh_air(world.palette).name});
        repaint(reversal, {world.map.bounds()}, top, [](const Patch&) { return true; });
        repaint_tolls(reversal, {world.map.bounds()}, top);
        mend_passages(reversal, [&](World& harmed) {
            keep_passages_within(harmed, {world.map.width(), world.map.height(), top});
        });
        return reversal;
    }

    Commands operator()(const command::Resize& resize) const {
        const Rect map = world.map.bounds();
        if (resize.area == map && resize.towns.value_or(world.towns) == world.towns) return {};
        const command::Resize back{{-resize.area.x, -resize.area.y, map.width, map.height},
                                   world.towns};
        Commands reversal{back};
        for (int level = 0; level < world.map.levels(); ++level) {
            repaint(reversal, shape_outside(map, resize.area), level,
                    [](const Patch&) { return true; });
            repaint_tolls(reversal, shape_outside(map, resize.area), level);
        }
        mend_passages(reversal, [&](World& harmed) {
            crop_passages(harmed, resize.area, world.map.levels());
            crop_passages(harmed, back.area, world.map.levels());
        });
        return reversal;
    }

    Commands operator()(const command::SetKind& set) const {
        return put_back<command::SetKind, command::RemoveKind>(kinds, set.name, set.kind);
    }

    Commands operator()(const command::RemoveKind& remove) const {
        Commands reversal = bring_back<command::SetKind>(kinds, remove.name);
        mend_passages(reversal,
                      [&](World& harmed) { rename_kind(harmed, remove.name, std::nullopt); });
        for (int level = 0; level < world.map.levels(); ++level)
            repaint_tolls(reversal, {world.map.bounds()}, level, remove.name);
        return reversal;
    }

    Commands operator()(const command::Set& set) const {
        if (changed(settings, set) == settings) return {};
        return {change_between(changed(settings, set), settings)};
    }

    Commands operator()(const command::SetLink& set) const {
        return put_back<command::SetLink, command::RemoveLink>(world.links, set.name, set.link);
    }
    Commands operator()(const command::RemoveLink& remove) const {
        return bring_back<command::SetLink>(world.links, remove.name);
    }
    Commands operator()(const command::SetDoor& set) const {
        return put_back<command::SetDoor, command::RemoveDoor>(world.doors, set.name, set.door);
    }
    Commands operator()(const command::RemoveDoor& remove) const {
        return bring_back<command::SetDoor>(world.doors, remove.name);
    }
    Commands operator()(const command::SetSpawner& set) const {
        const std::size_t place = place_of(world.spawners, set.name);
        if (place == world.spawners.size()) return {command::RemoveSpawner{set.spawner.name}};
        const Spawner& old = world.spawners[place];
        Spawner spawner = set.spawner;
        if (set.keep_sent) spawner.sent = old.sent;
        if (spawner == old) return {};
        // Undo does not rewind time, so agents that are sent meanwhile still count.
        return {command::SetSpawner{spawner.name, old, spawner.sent == old.sent}};
    }
    Commands operator()(const command::RemoveSpawner& remove) const {
        return bring_back<command::SetSpawner>(world.spawners, remove.name);
    }

    Commands operator()(const auto& /*other*/) const { return {}; }
};

/// Adds what turns the agents `after` into those `before`. Both are in order of their numbers.
/// If the map has `shifted`, a goal that reads the same is another tile.
void mend_agents(Commands& reversal, const std::vector<NumberedAgent>& before,
                 const std::vector<NumberedAgent>& after, bool shifted) {
    std::vector<AgentId> unwanted;
    command::Restore restore;
    auto now = after.begin();
    for (const NumberedAgent& was : before) {
        for (; now != after.end() && now->id < was.id; ++now) unwanted.push_back(now->id);
        const bool stays = now != after.end() && now->id == was.id;
        const bool fell = stays && level_of(now->at) != level_of(was.at);
        if (fell) unwanted.push_back(was.id);
        if (!stays || fell || shifted || now->goal != was.goal || now->roam != was.roam ||
            now->orders != was.orders || now->from_spawner != was.from_spawner)
            restore.agents.push_back(was);
        if (stays) ++now;
    }
    for (; now != after.end(); ++now) unwanted.push_back(now->id);
    if (!unwanted.empty()) reversal.emplace_back(command::Remove{std::move(unwanted)});
    if (!restore.agents.empty()) reversal.emplace_back(std::move(restore));
}

}  // namespace

bool is_about_agents(const Command& command) {
    using namespace command;
    return is_one_of<Spawn, Give, Roam, Remove, Restore, Replan>(command);
}

bool changes_nothing(const Command& command, const Simulation& simulation) {
    // A removal always has something to do, and its reversal may read the whole map.
    using namespace command;
    if (is_about_agents(command) || is_one_of<RemoveTerrain, RemoveLevel, RemoveKind>(command))
        return false;
    return std::visit(Reversal(simulation), command).empty() &&
           !refusal(command, simulation.world(), simulation.kinds(), simulation.settings(), 0);
}

Commands apply_reversibly(Simulation& simulation, const Command& command) {
    using namespace command;
    const bool touches_agents = (is_about_agents(command) && !is_one_of<Replan>(command)) ||
                                is_one_of<RemoveKind, RemoveLevel, Resize>(command);
    if (const auto reason = refusal(command, simulation.world(), simulation.kinds(),
                                    simulation.settings(), simulation.agent_count()))
        throw Refused(*reason);
    const auto agents =
        touches_agents ? simulation.numbered_agents() : std::vector<NumberedAgent>{};
    Commands reversal = std::visit(Reversal(simulation), command);
    simulation.apply(command);
    const auto* const resize = std::get_if<Resize>(&command);
    const bool shifted = resize != nullptr && (resize->area.x != 0 || resize->area.y != 0);
    if (touches_agents) mend_agents(reversal, agents, simulation.numbered_agents(), shifted);
    return reversal;
}

}  // namespace wayfare
