#include "app/editor/reloading.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "engine/world/differences.hpp"

namespace wayfare {
namespace {

/// A level as it was last read or saved, as it is now, and as the user has it.
struct Versions {
    const World& before;
    const World& after;
    const World& open;
};

const Terrain* namesake_in(const World& world, const Terrain& terrain) {
    const auto id = find_terrain(world.palette, terrain.name);
    return id ? &world.palette[*id] : nullptr;
}

/// The commands that give the open palette what changed in the level's, but for the user's edits.
std::vector<Command> palette_changes(const Versions& world) {
    // Undo needs what lay under an edit, as much as the edit needs what it painted.
    std::set<std::string> needed;
    const Differences edits(world.before, world.open);
    for_each_tile(world.open.map.bounds(), [&](Point tile) {
        if (!edits.repainted(tile)) return;
        for (const World* one : {&world.before, &world.open}) {
            needed.insert(one->palette[one->map.at(tile).terrain].name);
        }
    });
    std::vector<Command> commands;
    std::size_t size = world.open.palette.size();
    for (const Terrain& terrain : world.open.palette) {
        const Terrain* const old = namesake_in(world.before, terrain);
        const Terrain* const fresh = namesake_in(world.after, terrain);
        if (old == nullptr || *old != terrain) continue;
        if (fresh != nullptr && *fresh != terrain) {
            commands.emplace_back(command::SetTerrain{terrain.name, *fresh});
        } else if (fresh == nullptr && !needed.contains(terrain.name) && size > 1) {
            commands.emplace_back(command::RemoveTerrain{terrain.name});
            --size;
        }
    }
    for (const Terrain& terrain : world.after.palette) {
        if (namesake_in(world.open, terrain) != nullptr || size == max_terrains) continue;
        commands.emplace_back(command::SetTerrain{terrain.name, terrain});
        ++size;
    }
    return commands;
}

/// A tile of one palette as another has it, or failing that one that costs the same.
Tile translated(Tile tile, const Palette& from, const Palette& to) {
    if (const auto id = find_terrain(to, from[tile.terrain].name)) return {*id, tile.own_cost};
    const Cost cost = cost_of(tile, from);
    const auto alike = std::ranges::find(to, cost.is_wall(), &Terrain::wall);
    return {static_cast<TerrainId>(alike == to.end() ? 0 : alike - to.begin()), cost};
}

/// On a map of the same size, commands do it, so that routes, undo and a recording all go on.
void follow_in_place(Editor& editor, const World& before, const World& after) {
    const World& open = editor.world();
    const Differences changes(before, after);
    const Differences edits(before, open);
    std::map<std::pair<TerrainId, int>, std::vector<Rect>> repainted;
    for_each_tile(open.map.bounds(), [&](Point place) {
        if (!changes.repainted(place) || edits.repainted(place)) return;
        const Tile tile = after.map.at(place);
        std::vector<Rect>& runs = repainted[{tile.terrain, tile.own_cost.hundredths()}];
        const bool goes_on =
            !runs.empty() && runs.back().y == place.y && runs.back().right() == place.x;
        if (!goes_on) runs.push_back({place.x, place.y, 0, 1});
        ++runs.back().width;
    });
    for (const Command& command : palette_changes({before, after, open})) editor.follow(command);
    for (auto& [key, runs] : repainted) {
        const Palette& palette = editor.world().palette;
        const Tile tile = translated(after.map.at({runs[0].x, runs[0].y}), after.palette, palette);
        command::Paint paint{std::move(runs), palette[tile.terrain].name};
        if (tile.has_own_cost()) paint.cost = tile.own_cost;
        editor.follow(paint);
    }
}

/// Copies what a game's level cannot hold: upper levels, arrows, links, doors and spawners.
void carry_over_passages(const World& open, World& world, Point shift) {
    const Rect map = world.map.bounds();
    for (int level = 0; level < open.map.levels(); ++level) {
        if (level > 0) world.map.add_level(find_air(world.palette).value_or(0));
        for_each_tile(open.map.bounds(level), [&](Point place) {
            if (!map.contains(on_level(place, 0) + shift)) return;
            if (level > 0)
                world.map.set(place + shift,
                              translated(open.map.at(place), open.palette, world.palette));
            world.map.set_one_way(place + shift, open.map.one_way(place));
        });
    }
    for (Link link : open.links) {
        link.from = link.from + shift;
        link.to = link.to + shift;
        if (world.map.extent().contains(link.from) && world.map.extent().contains(link.to))
            world.links.push_back(link);
    }
    for (const Spawner& spawner : open.spawners) {
        if (world.map.extent().contains(spawner.at) && world.map.extent().contains(spawner.to))
            world.spawners.push_back(spawner);
    }
    for (Door door : open.doors) {
        door.rect = intersection(
            {door.rect.x + shift.x, door.rect.y + shift.y, door.rect.width, door.rect.height}, map);
        if (!door.rect.empty()) world.doors.push_back(door);
    }
}

/// The open scene on a level of another size, where all that was at a place is now `shift` on.
Scene carried_over(Scene scene, const World& before, const World& after, Point shift) {
    const World open = std::exchange(scene.world, after);
    Palette& palette = scene.world.palette;
    for (const Terrain& terrain : open.palette) {
        if (std::ranges::count(before.palette, terrain) > 0) continue;
        if (const auto id = find_terrain(palette, terrain.name)) {
            palette[*id] = terrain;
        } else if (palette.size() < max_terrains) {
            palette.push_back(terrain);
        }
    }
    const Rect map = after.map.bounds();
    const Differences edits(before, open);
    for_each_tile(open.map.bounds(), [&](Point place) {
        if (!edits.repainted(place) || !map.contains(place + shift)) return;
        scene.world.map.set(place + shift, translated(open.map.at(place), open.palette, palette));
    });

    carry_over_passages(open, scene.world, shift);

    const auto move = [&](Point& place) {
        place = clamped(place + shift, on_level(map, level_of(place)));
    };
    for (SavedAgent& agent : scene.agents) {
        const Rect level = on_level(map, level_of(agent.at));
        agent.at = {std::clamp(agent.at.x + shift.x, 0.0, map.width - 1.0),
                    std::clamp<double>(agent.at.y + shift.y, level.y, level.bottom() - 1)};
        move(agent.goal);
    }
    Annotations& placed = scene.annotations;
    std::erase_if(placed.pins, [&](Point pin) { return !map.contains(on_level(pin, 0) + shift); });
    std::ranges::for_each(placed.pins, move);
    if (placed.start) move(*placed.start);
    if (placed.goal) move(*placed.goal);
    return scene;
}

}  // namespace

void reload(Editor& editor, OpenLevel fresh) {
    const OpenLevel old = *editor.level;
    const Point shift = old.content->origin - fresh.content->origin;
    if (shift == Point{} && old.saved->map.bounds() == fresh.saved->map.bounds()) {
        follow_in_place(editor, *old.saved, *fresh.saved);
    } else {
        editor.restart(carried_over(editor.scene(), *old.saved, *fresh.saved, shift));
        Location& centre = editor.camera.centre;
        centre = {centre.x + shift.x, centre.y + shift.y};
    }
    editor.level = std::move(fresh);
}

void LevelWatcher::update() {
    constexpr double seconds_between_looks = 0.2;
    if (reading_.valid()) return finish_reading();
    seconds_waited_ += editor_.frame_seconds;
    if (!editor_.level || seconds_waited_ < seconds_between_looks) return;
    seconds_waited_ = 0;
    const FileStamps now = editor_.level->stamps_now();
    // It waits until two looks agree, as the files may be half written.
    if (std::exchange(last_seen_, now) != now || now == editor_.level->stamps || now == refused_)
        return;
    reading_for_ = editor_.level->saved;
    reading_ = std::async(std::launch::async, OpenLevel::read, editor_.level->origin);
}

void LevelWatcher::finish_reading() {
    if (reading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    std::future<OpenLevel> outcome = std::move(reading_);
    if (!editor_.level || editor_.level->saved != reading_for_) return;
    try {
        reload(editor_, outcome.get());
        const GameLevel& level = *editor_.level->content;
        editor_.toast("Reloaded. " + without_options(level.summary),
                      level.lacks_walls ? Tone::warning : Tone::good);
    } catch (const std::exception& error) {
        refused_ = last_seen_;
        editor_.toast(std::string("Not reloaded: ") + error.what(), Tone::warning);
    }
}

}  // namespace wayfare
