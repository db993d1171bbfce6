#include "engine/formats/base_level.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"
#include "engine/formats/tiled/collision.hpp"
#include "engine/formats/tiled/write_back.hpp"
#include "engine/sim/following.hpp"
#include "engine/world/alignment.hpp"

namespace wayfare {
namespace {

std::filesystem::path whole_path(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path whole = absolute(file, ignored);
    // Taking out a ".." that follows a link would lead somewhere else.
    return is_same_file(whole.lexically_normal(), whole) ? whole.lexically_normal()
                                                         : weakly_canonical(whole, ignored);
}

/// Puts the choices that are `given` in place of a level's own.
void take_choices(Origin& origin, const OpenOptions& given) {
    OpenOptions& options = origin.options;
    if (given.level_file) origin.file = *given.level_file;
    if (!given.walls.empty()) options.walls = given.walls;
    if (given.level) options.level = given.level;
    if (given.project) options.project = given.project;
    if (given.cost_property) options.cost_property = given.cost_property;
}

void follow_fresh_level(OpenedScene& opened, BaseLevel fresh, bool may_cut_off) {
    const BaseLevel& before = *opened.base;
    const Rect area = area_of(fresh, before);
    const std::string cut = warning_of_cut(opened.scene, before, area);
    if (!cut.empty() && !may_cut_off) {
        opened.base->problem = cut;
        opened.base->has_shrunk = true;
        return;
    }
    const bool is_resized = area != before.world->map.bounds();
    const LevelChanges changes =
        follow_level(opened.scene, *before.world, *fresh.world, {area.x, area.y});

    std::vector<std::string>& notes = opened.notes = fresh.notes;
    const std::string name = fresh.origin.file.filename().string();
    if (changes.tiles > 0) {
        notes.push_back(fmt::format("The scene has followed {}, which has changed in {}.", name,
                                    counted(changes.tiles, "tile")));
    }
    if (!changes.covered.empty()) {
        notes.push_back(fmt::format("The scene's edits cover changes to {} of {}, such as {}.",
                                    counted(std::ssize(changes.covered), "tile"), name,
                                    spell(changes.covered.front().place)));
    }
    if (is_resized) {
        notes.push_back(fmt::format(
            "{} The scene's tile 0,0 is now {}.",
            cut.empty() ? fmt::format("The level is now {} x {}.", area.width, area.height) : cut,
            spell(Place{-area.x, -area.y})));
    }
    opened.is_cut = !cut.empty();
    opened.base = std::move(fresh);
}

}  // namespace

BaseLevel base_level_of(const OpenedScene& opened, Origin origin) {
    OpenOptions& options = origin.options;
    origin.file = whole_path(origin.file);
    if (options.project) options.project = whole_path(*options.project);
    // A level's number changes when others are added before it.
    options.level =
        opened.level->siblings.empty() ? std::nullopt : std::optional(opened.level->name);
    options.progress = {};
    const World& unedited = opened.level->unedited;
    return {std::move(origin),
            opened.scene.world == unedited ? std::shared_ptr<const World>(opened.level, &unedited)
                                           : std::make_shared<const World>(opened.scene.world),
            opened.level, opened.notes};
}

BaseLevel read_base_level(const Origin& origin) {
    check_ordinary(origin.file);
    if (std::error_code ignored; !exists(origin.file, ignored))
        Source{origin.file}.fail("the level is missing");
    if (std::ranges::count(level_extensions(), extension_of(origin.file)) == 0)
        Source{origin.file}.fail("a scene can stand only on a level from Tiled, LDtk or Godot");
    return open_scene(origin.file, origin.options).base.value();
}

Rect area_of(const BaseLevel& fresh, const BaseLevel& before) {
    Point corner = fresh.content->origin - before.content->origin;
    if (corner == Point{}) corner = corner_after_resizing(*before.world, *fresh.world);
    return {corner.x, corner.y, fresh.world->map.width(), fresh.world->map.height()};
}

std::string warning_of_cut(const Scene& scene, const BaseLevel& before, Rect area) {
    const std::vector<std::string> lost = work_outside(scene, *before.world, area);
    if (lost.empty()) return {};
    return fmt::format("The level is now {} x {}, which cuts off {}.", area.width, area.height,
                       in_a_list(lost));
}

bool has_level_choices(const OpenOptions& given) {
    return given.level_file || !given.walls.empty() || given.level || given.project ||
           given.cost_property;
}

void join_level(OpenedScene& opened, const OpenOptions& given) {
    if (!opened.base && !given.level_file) return;
    Origin origin = opened.base ? opened.base->origin : Origin{};
    take_choices(origin, given);
    origin.options.progress = given.progress;
    try {
        BaseLevel fresh = read_base_level(origin);
        if (!opened.base) {
            check_can_stand_on(fresh, opened.scene.world);
            opened.base = fresh;
        }
        follow_fresh_level(opened, std::move(fresh), given.may_cut_off);
    } catch (const std::runtime_error& error) {
        if (has_level_choices(given)) throw FileError(error.what());
        std::string& problem = opened.base->problem = error.what();
        if (!problem.ends_with('.')) problem += '.';
        opened.notes.push_back(
            problem +
            " The scene opens whole from its own tiles, without the level's art. If the level has "
            "moved, name it with --level-file FILE.");
    }
}

void check_can_stand_on(const BaseLevel& level, const World& world) {
    const TileMap& map = level.world->map;
    if (map.bounds() == world.map.bounds()) return;
    Source{level.origin.file}.fail(
        fmt::format("the level is {} x {}, but the scene is {} x {}. Resize the scene first",
                    map.width(), map.height(), world.map.width(), world.map.height()));
}

std::vector<std::string> write_into_level(Scene scene, const BaseLevel& base, bool into_collision) {
    const std::filesystem::path& file = base.origin.file;
    if (!takes_edits(base)) {
        Source{file}.fail(
            "only a Tiled level can be written into. A .wayfare file keeps the edits of any level");
    }
    const std::vector<std::string> rest = work_beyond_tiles(scene);
    const BaseLevel fresh = read_base_level(base.origin);
    const Rect area = area_of(fresh, base);
    follow_level(scene, *base.world, *fresh.world, {area.x, area.y});
    std::vector<std::string> notes =
        tiled::write_back(scene.world, file, base.origin.options, into_collision);
    if (!rest.empty()) {
        notes.push_back(
            fmt::format("A level cannot hold {}. Only a .wayfare file does.", in_a_list(rest)));
    }
    return notes;
}

std::optional<std::string> collision_layer_of(const Origin& level) {
    return tiled::collision_layer_of({level.file, read_ordinary_file(level.file)}, level.options);
}

std::string in_a_list(const std::vector<std::string>& items) {
    if (items.size() < 2) return items.empty() ? "" : items[0];
    return fmt::format("{} and {}", fmt::join(std::span(items).first(items.size() - 1), ", "),
                       items.back());
}

}  // namespace wayfare
