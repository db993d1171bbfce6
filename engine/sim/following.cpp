#include "engine/sim/following.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/sim/scene_editing.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare {
namespace {

/// For each terrain of the level as it was, the scene's terrain that stands for it.
using Counterparts = std::array<std::optional<TerrainId>, max_terrains>;

/// That is its namesake or, if the user renamed it, the new terrain that has most of its tiles.
Counterparts counterparts_in(const World& open, const World& before) {
    Counterparts counterparts;
    for (std::size_t id = 0; id < before.palette.size(); ++id)
        counterparts[id] = find_terrain(open.palette, before.palette[id].name);
    std::map<TerrainId, std::array<std::int64_t, max_terrains>> heirs;
    for_each_tile(before.map.bounds(), [&](Point place) {
        const TerrainId old = before.map.at(place).terrain;
        if (!counterparts[old]) ++heirs[old][open.map.at(place).terrain];
    });
    for (const auto& [old, tiles] : heirs) {
        const auto heir = static_cast<TerrainId>(std::ranges::max_element(tiles) - tiles.begin());
        if (std::ranges::count(counterparts, heir) == 0) counterparts[old] = heir;
    }
    return counterparts;
}

/// Each of a terrain's fields as the user set it, or else as the level now has it.
Terrain merged(Terrain open, const Terrain& before, const Terrain& after) {
    const auto merge = [&](auto field) {
        if (open.*field == before.*field) open.*field = after.*field;
    };
    merge(&Terrain::colour);
    merge(&Terrain::cost);
    merge(&Terrain::wall);
    merge(&Terrain::pattern);
    return open;
}

command::Paint paint_with(Shape shape, std::string terrain, Cost own_cost) {
    return {std::move(shape), std::move(terrain),
            own_cost.is_wall() ? std::nullopt : std::optional(own_cost)};
}

class LevelMerge {
public:
    LevelMerge(Scene& scene, const World& before, const World& after, Point corner)
        : scene_(scene),
          before_(before),
          after_(after),
          corner_(corner),
          old_palette_(scene.world.palette),
          counterparts_(counterparts_in(scene.world, before)) {
        for (const Terrain& terrain : after.palette) {
            const auto old = find_terrain(before.palette, terrain.name);
            earlier_.push_back(old);
            names_.push_back(old && counterparts_[*old] ? old_palette_[*counterparts_[*old]].name
                                                        : terrain.name);
        }
    }

    LevelChanges run() {
        resize();
        compare_tiles();
        note_needed_terrains();
        update_terrains();
        add_terrains();
        for (auto& [tile, shape] : repainted_) {
            carry_out(
                painting_of(std::move(shape), {tile.first, Cost::from_hundredths(tile.second)}));
        }
        follow_arrows();
        return std::move(changes_);
    }

private:
    const World& open() const { return scene_.world; }

    void carry_out(Command command) {
        edit_scene(scene_, changes_.commands.emplace_back(std::move(command)));
    }

    void resize() {
        const command::Resize resize{
            {corner_.x, corner_.y, after_.map.width(), after_.map.height()}};
        if (resize.area == before_.map.bounds()) return;
        if (const auto reason = refusal(resize, open(), scene_.kinds, scene_.settings, 0))
            throw Refused("the scene cannot take the level's new size: " + *reason);
        carry_out(resize);
    }

    void compare_tiles() {
        for_each_tile(after_.map.bounds(), [&](Point place) {
            const Tile fresh = after_.map.at(place);
            const Tile mine = open().map.at(place);
            if (!before_.map.bounds().contains(place + corner_)) return repaint(place, fresh);
            const Tile old = before_.map.at(place + corner_);
            const std::optional<TerrainId> counterpart = counterparts_[old.terrain];
            const bool edited = counterpart != mine.terrain || old.own_cost != mine.own_cost;
            const bool changed =
                earlier_[fresh.terrain] != old.terrain || old.own_cost != fresh.own_cost;
            if (changed && !edited) return repaint(place, fresh);
            needed_[mine.terrain] = true;
            if (!counterpart) return;
            needed_[*counterpart] = true;  // An undo paints it again.
            if (changed && (old_palette_[mine.terrain].name != names_[fresh.terrain] ||
                            mine.own_cost != fresh.own_cost)) {
                const Shape shape{{place.x, place.y, 1, 1}};
                changes_.covered.push_back(
                    {place, paint_with(shape, old_palette_[*counterpart].name, old.own_cost),
                     paint_with(shape, names_[fresh.terrain], fresh.own_cost)});
            }
        });
    }

    void repaint(Point place, Tile tile) {
        Shape& runs = repainted_[{tile.terrain, tile.own_cost.hundredths()}];
        const bool goes_on =
            !runs.empty() && runs.back().y == place.y && runs.back().right() == place.x;
        if (!goes_on) runs.push_back({place.x, place.y, 0, 1});
        ++runs.back().width;
        ++changes_.tiles;
    }

    /// A level may have arrows of its own. Each follows it, unless the user has changed that one.
    void follow_arrows() {
        if (!before_.map.has_arrows(0) && !after_.map.has_arrows(0)) return;
        std::map<OneWay, Shape> turned;
        for_each_tile(after_.map.bounds(), [&](Point place) {
            const bool is_new = !before_.map.bounds().contains(place + corner_);
            const OneWay old = is_new ? OneWay::none : before_.map.one_way(place + corner_);
            const OneWay fresh = after_.map.one_way(place);
            if (fresh != old && open().map.one_way(place) == old)
                turned[fresh].push_back({place.x, place.y, 1, 1});
        });
        for (auto& [arrow, shape] : turned)
            carry_out(command::Paint{.rects = std::move(shape), .one_way = arrow});
    }

    /// A terrain that the level has dropped stays while an upper floor or a kind uses it.
    void note_needed_terrains() {
        const TileMap& map = open().map;
        for (int level = 1; level < map.levels(); ++level) {
            const Rect all = map.bounds(level);
            for_each_tile(map.blank(level) ? Rect{0, all.y, 1, 1} : all,
                          [&](Point place) { needed_[map.at(place).terrain] = true; });
        }
        for (const Kind& kind : scene_.kinds) {
            for (const std::map<std::string, Cost>* const listed : {&kind.costs, &kind.breaks}) {
                for (const auto& [name, cost] : *listed) {
                    if (const auto id = find_terrain(old_palette_, name)) needed_[*id] = true;
                }
            }
        }
        needed_[0] = true;
    }

    void update_terrains() {
        for (std::size_t id = 0; id < before_.palette.size(); ++id) {
            if (!counterparts_[id]) continue;
            const Terrain& old = before_.palette[id];
            const Terrain& mine = old_palette_[*counterparts_[id]];
            if (const auto fresh = find_terrain(after_.palette, old.name)) {
                const Terrain terrain = merged(mine, old, after_.palette[*fresh]);
                if (terrain != mine) carry_out(command::SetTerrain{mine.name, terrain});
            } else if (mine == old && !needed_[*counterparts_[id]]) {
                carry_out(command::RemoveTerrain{mine.name});
            }
        }
    }

    /// One that the user removed comes back only if the level has painted with it since.
    void add_terrains() {
        std::set<std::size_t> painted;
        for (const auto& entry : repainted_) painted.insert(entry.first.first);
        for (std::size_t id = 0; id < after_.palette.size(); ++id) {
            if ((earlier_[id] && !painted.contains(id)) ||
                find_terrain(open().palette, names_[id]) || open().palette.size() == max_terrains)
                continue;
            carry_out(command::SetTerrain{names_[id], after_.palette[id]});
        }
    }

    /// Paints a tile of the level. Where its terrain found no room in the palette, or has the name
    /// of one of the user's that is quite unlike it, the tile still costs what it should.
    command::Paint painting_of(Shape shape, Tile tile) const {
        const Palette& palette = open().palette;
        const Cost cost = cost_of(tile, after_.palette);
        const auto id = find_terrain(palette, names_[tile.terrain]);
        if (id && (earlier_[tile.terrain] || palette[*id].wall == cost.is_wall()))
            return paint_with(std::move(shape), palette[*id].name, tile.own_cost);
        const auto alike = std::ranges::find(palette, cost.is_wall(), &Terrain::wall);
        return paint_with(std::move(shape), (alike != palette.end() ? *alike : palette[0]).name,
                          cost);
    }

    Scene& scene_;
    const World& before_;
    const World& after_;
    Point corner_;
    const Palette old_palette_;  // The scene's, as the merge found it.
    Counterparts counterparts_;
    // For each terrain of `after_`: its place in `before_`, and its name in the scene.
    std::vector<std::optional<TerrainId>> earlier_;
    std::vector<std::string> names_;
    std::array<bool, max_terrains> needed_{};               // By places in `old_palette_`.
    std::map<std::pair<TerrainId, int>, Shape> repainted_;  // By tiles of `after_`.
    LevelChanges changes_;
};

/// A list such as "1 door", "3 agents".
struct WorkList {
    std::vector<std::string> items;

    void add(std::size_t count, std::string_view noun) {
        if (count > 0) items.push_back(fmt::format("{} {}{}", count, noun, count > 1 ? "s" : ""));
    }
};

}  // namespace

LevelChanges follow_level(Scene& scene, const World& before, const World& after, Point corner) {
    return LevelMerge(scene, before, after, corner).run();
}

std::vector<std::string> work_outside(const Scene& scene, const World& before, Rect area) {
    const World& world = scene.world;
    const TileMap& map = world.map;
    if (intersection(area, map.bounds()) == map.bounds()) return {};
    const Counterparts counterparts = counterparts_in(world, before);
    std::size_t tiles = 0;
    std::size_t arrows = 0;
    for (int level = 0; level < map.levels(); ++level) {
        const Tile blank{ground_of(world.palette, level)};
        for (const Rect part : shape_outside(map.bounds(), area)) {
            for_each_tile(on_level(part, level), [&](Point place) {
                const Tile mine = map.at(place);
                tiles += level > 0 ? mine != blank
                                   : counterparts[before.map.at(place).terrain] != mine.terrain ||
                                         before.map.at(place).own_cost != mine.own_cost;
                const OneWay levels_own = level > 0 ? OneWay::none : before.map.one_way(place);
                arrows += map.one_way(place) != OneWay::none && map.one_way(place) != levels_own;
            });
        }
    }
    const auto is_outside = [&](Point place) { return !area.contains(on_level(place, 0)); };
    World kept{.links = world.links, .doors = world.doors, .spawners = world.spawners};
    crop_passages(kept, area, map.levels());
    std::vector<NumberedAgent> agents;
    agents.reserve(scene.agents.size());
    for (const SavedAgent& agent : scene.agents) agents.push_back({agent});

    WorkList lost;
    lost.add(tiles, "edited tile");
    lost.add(arrows, "arrow");
    lost.add(world.doors.size() - kept.doors.size(), "door");
    lost.add(world.links.size() - kept.links.size(), "link");
    lost.add(world.spawners.size() - kept.spawners.size(), "spawner");
    lost.add(scene.agents.size() - crop_agents(std::move(agents), area).size(), "agent");
    lost.add(std::ranges::count_if(scene.annotations.pins, is_outside), "pin");
    return lost.items;
}

std::vector<std::string> work_beyond_tiles(const Scene& scene) {
    const World& world = scene.world;
    std::size_t arrows = 0;
    for (int level = 0; level < world.map.levels(); ++level) {
        for_each_tile(world.map.has_arrows(level) ? world.map.bounds(level) : Rect{},
                      [&](Point place) { arrows += world.map.one_way(place) != OneWay::none; });
    }
    WorkList held;
    held.add(world.doors.size(), "door");
    held.add(world.links.size(), "link");
    held.add(arrows, "arrow");
    held.add(world.spawners.size(), "spawner");
    held.add(world.map.levels() - 1, "upper floor");
    held.add(scene.agents.size(), "agent");
    held.add(scene.annotations.pins.size(), "pin");
    if (scene.annotations.baseline) held.items.emplace_back("the baseline");
    if (!world.tolls.empty()) held.items.emplace_back("the tolls");
    if (scene.kinds != standard_kinds()) held.items.emplace_back("the kinds");
    if (scene.settings != Settings{}) held.items.emplace_back("the settings");
    return held.items;
}

std::vector<Command> uncover(std::vector<CoveredChange>& covered, const World& world) {
    std::vector<Command> commands;
    std::erase_if(covered, [&](const CoveredChange& change) {
        const Tile tile = world.map.at(change.place);
        const bool is_back = world.palette[tile.terrain].name == change.was.terrain &&
                             tile.own_cost == change.was.cost.value_or(Cost::wall());
        if (is_back && find_terrain(world.palette, *change.is.terrain))
            commands.emplace_back(change.is);
        return is_back;
    });
    return commands;
}

}  // namespace wayfare
