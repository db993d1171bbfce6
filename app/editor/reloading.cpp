#include "app/editor/reloading.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

#include "engine/sim/resizing.hpp"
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

/// Commands do it, so that routes, undo and a recording all go on. All three maps have one size.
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
    for (const Command& command : palette_changes({before, after, open}))
        editor.document().follow(command);
    for (auto& [key, runs] : repainted) {
        const Palette& palette = editor.world().palette;
        const Tile tile = translated(after.map.at({runs[0].x, runs[0].y}), after.palette, palette);
        command::Paint paint{std::move(runs), palette[tile.terrain].name};
        if (tile.has_own_cost()) paint.cost = tile.own_cost;
        editor.document().follow(paint);
    }
}

}  // namespace

void reload(Editor& editor, OpenLevel fresh) {
    const OpenLevel old = *editor.document().level();
    const Point corner = fresh.content->origin - old.content->origin;
    const Rect area{corner.x, corner.y, fresh.saved->map.width(), fresh.saved->map.height()};
    if (area == old.saved->map.bounds()) {
        follow_in_place(editor, *old.saved, *fresh.saved);
    } else {
        editor.document().follow(command::Resize{area});
        if (editor.world().map.bounds() != fresh.saved->map.bounds())
            throw Refused("the map cannot take its new size");
        follow_in_place(editor, resized(*old.saved, area), *fresh.saved);
    }
    editor.document().set_level(std::move(fresh));
}

void LevelWatcher::watch(double seconds) {
    constexpr double seconds_between_looks = 0.2;
    if (reading_.valid()) return finish_reading();
    seconds_waited_ += seconds;
    if (!editor_.document().level() || seconds_waited_ < seconds_between_looks) return;
    seconds_waited_ = 0;
    const FileStamps now = editor_.document().level()->stamps_now();
    // It waits until two looks agree, as the files may be half written.
    if (std::exchange(last_seen_, now) != now || now == editor_.document().level()->stamps ||
        now == refused_)
        return;
    reading_for_ = editor_.document().level()->saved;
    reading_ = std::async(std::launch::async, OpenLevel::read, editor_.document().level()->origin);
}

void LevelWatcher::finish_reading() {
    if (!is_ready(reading_)) return;
    std::future<OpenLevel> outcome = std::move(reading_);
    if (!editor_.document().level() || editor_.document().level()->saved != reading_for_) return;
    try {
        reload(editor_, outcome.get());
        const GameLevel& level = *editor_.document().level()->content;
        editor_.toast("Reloaded. " + without_options(level.summary),
                      level.lacks_walls ? Tone::warning : Tone::good);
    } catch (const std::exception& error) {
        refused_ = last_seen_;
        editor_.toast(std::string("Not reloaded: ") + error.what(), Tone::warning);
    }
}

}  // namespace wayfare
