#include "app/editor/reversal.hpp"

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

command::Paint repaint(Patch patch, int level, const Palette& palette) {
    command::Paint paint{.rects = std::move(patch.shape),
                         .terrain = palette[patch.tile.terrain].name,
                         .level = level};
    if (patch.tile.has_own_cost()) paint.cost = patch.tile.own_cost;
    return paint;
}

bool changes(const command::Paint& paint, const Patch& patch, const Palette& palette) {
    if (paint.one_way.value_or(patch.one_way) != patch.one_way) return true;
    if (!paint.terrain && !paint.cost) return false;
    const Terrain& terrain = palette[patch.tile.terrain];
    if (patch.tile.own_cost != paint.cost.value_or(Cost::wall())) return true;
    return paint.terrain ? *paint.terrain != terrain.name : terrain.wall;
}

/// For a command that puts `entry` in the place of whatever is called `name`.
template <typename Set, typename Remove, typename Named>
std::vector<Command> put_back(const std::vector<Named>& all, const std::string& name,
                              const Named& entry) {
    const std::size_t place = place_of(all, name);
    if (place == all.size()) return {Remove{entry.name}};
    if (all[place] == entry) return {};
    return {Set{entry.name, all[place]}};
}

template <typename Set, typename Named>
std::vector<Command> bring_back(const std::vector<Named>& all, const std::string& name) {
    const std::size_t place = place_of(all, name);
    if (place == all.size()) return {};
    return {Set{name, all[place]}};
}

struct Reversal {
    using Commands = std::vector<Command>;

    const World& world;

    Commands operator()(const command::Paint& paint) const {
        if (paint.level >= world.map.levels()) return {};
        Commands reversal;
        for (Patch& patch : patches_in(world.map, paint.rects, paint.level)) {
            if (!changes(paint, patch, world.palette)) continue;
            const OneWay arrow = patch.one_way;
            command::Paint back = repaint(std::move(patch), paint.level, world.palette);
            if (paint.one_way) back.one_way = arrow;
            reversal.emplace_back(std::move(back));
        }
        return reversal;
    }

    Commands operator()(const command::SetTerrain& set) const {
        return put_back<command::SetTerrain, command::RemoveTerrain>(world.palette, set.name,
                                                                     set.terrain);
    }

    Commands operator()(const command::RemoveTerrain& remove) const {
        Commands reversal = bring_back<command::SetTerrain>(world.palette, remove.name);
        const std::optional<TerrainId> id = find_terrain(world.palette, remove.name);
        for (int level = 0; level < world.map.levels(); ++level) {
            for (Patch& patch : patches_in(world.map, {world.map.bounds()}, level)) {
                if (patch.tile.terrain == id)
                    reversal.emplace_back(repaint(std::move(patch), level, world.palette));
            }
        }
        return reversal;
    }

    Commands operator()(const command::AddLevel& /*add*/) const {
        if (find_air(world.palette)) return {command::RemoveLevel{}};
        return {command::RemoveLevel{}, command::RemoveTerrain{fresh_air(world.palette).name}};
    }

    Commands operator()(const command::RemoveLevel& /*remove*/) const {
        const int top = world.map.levels() - 1;
        Commands reversal{command::AddLevel{}};
        for (Patch& patch : patches_in(world.map, {world.map.bounds()}, top)) {
            const OneWay arrow = patch.one_way;
            command::Paint back = repaint(std::move(patch), top, world.palette);
            back.one_way = arrow;
            reversal.emplace_back(std::move(back));
        }
        for (const Link& link : world.links) {
            if (level_of(link.from) == top || level_of(link.to) == top)
                reversal.emplace_back(command::SetLink{link.name, link});
        }
        for (const Door& door : world.doors) {
            if (door.level == top) reversal.emplace_back(command::SetDoor{door.name, door});
        }
        for (const Spawner& spawner : world.spawners) {
            if (level_of(spawner.at) == top || level_of(spawner.to) == top)
                reversal.emplace_back(command::SetSpawner{spawner.name, spawner});
        }
        return reversal;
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
        return put_back<command::SetSpawner, command::RemoveSpawner>(world.spawners, set.name,
                                                                     set.spawner);
    }
    Commands operator()(const command::RemoveSpawner& remove) const {
        return bring_back<command::SetSpawner>(world.spawners, remove.name);
    }

    Commands operator()(const auto& /*other*/) const { return {}; }
};

}  // namespace

std::vector<Command> reversal_of(const Command& edit, const World& world) {
    return std::visit(Reversal{world}, edit);
}

}  // namespace wayfare
