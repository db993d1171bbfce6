#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/godot/art.hpp"
#include "engine/formats/godot/candidates.hpp"
#include "engine/formats/godot/gather.hpp"
#include "engine/formats/godot/godot.hpp"
#include "engine/formats/godot/outside.hpp"
#include "engine/formats/godot/terrains.hpp"
#include "engine/formats/godot/walls.hpp"
#include "engine/formats/levels/objects.hpp"
#include "engine/world/standard_terrain.hpp"

namespace wayfare::godot {
namespace {

struct WallCounts {
    std::int64_t walls = 0;
    std::int64_t arrows = 0;
};

WallCounts build_walls(World& world, const Layout& layout, const Rules& rules,
                       const WallChoice& choice) {
    Walls walls(layout, rules);
    for (const WallCandidate& chosen : choice.used) walls.add(chosen.rule);
    WallCounts counts;
    for_each_tile(layout.grid(), [&](Point tile) {
        if (walls.at(tile)) world.map.set(tile, {standard::wall});
        if (world.map.at(tile).terrain == standard::wall) {
            ++counts.walls;
        } else if (walls.arrow_at(tile) != OneWay::none) {
            world.map.set_one_way(tile, walls.arrow_at(tile));
            ++counts.arrows;
        }
    });
    return counts;
}

std::vector<LevelObject> objects_of(const Layout& layout) {
    std::vector<LevelObject> objects;
    for (auto [name, sort, corners] : layout.level().objects) {
        for (Location& corner : corners) corner = layout.to_grid()(corner);
        if (auto object = object_over(Box::around(corners), layout.grid(), name, sort))
            objects.push_back(std::move(*object));
    }
    return objects;
}

}  // namespace

OpenedScene read_scene(const Source& source, const OpenOptions& options) {
    const auto content = std::make_shared<GameLevel>();
    OpenedScene opened{.level = content};
    std::vector<std::string>& notes = opened.notes;
    NamedFiles files;
    Project project(source, files);
    Sheets sheets(files, content->art.sheets);
    const Level level = gather_level(project, sheets, notes);
    const Layout layout(source, level);
    const Rules rules(level);

    const std::vector<WallCandidate> candidates = wall_candidates(layout, rules);
    WallChoice choice = choose_walls(source, candidates, options.walls,
                                     [&](const WallRule& rule) { return rules.applies(rule); });
    for (WallCandidate& chosen : choice.used) chosen.label = rules.label_of(chosen.rule);

    CostReader costs(source, options);
    Ground ground = lay_ground(layout, rules, sheets, costs);
    World& world = ground.world;
    const WallCounts counts = build_walls(world, layout, rules, choice);
    describe_walls(*content, candidates, choice, counts.walls, ground.has_walls);
    notes.insert(notes.begin(), content->summary);
    costs.report(*content, notes);
    if (counts.arrows > 0) {
        notes.push_back(
            fmt::format("One-way collision gives {} an arrow.", counted(counts.arrows, "tile")));
    }
    const bool wants_no_walls = choice.by_hand && choice.used.empty();
    if (const auto closed = wants_no_walls ? 0 : close_outside(world, layout, ground.painted)) {
        notes.push_back(fmt::format("Nobody can walk on the {} outside the painted area.",
                                    counted(closed, "empty cell")));
    }
    content->origin = {layout.bounds().x, layout.bounds().y};
    if (layout.renumbers_cells()) {
        notes.emplace_back(
            "Tiles are counted along the sides of the diamonds, and not as Godot's cells are.");
    } else if (content->origin != Point{}) {
        notes.push_back(
            fmt::format("Godot's cell {},{} is tile 0,0.", content->origin.x, content->origin.y));
    }

    content->looks = std::move(ground.looks);
    content->objects = objects_of(layout);
    add_art(layout, content->art);
    project.report(notes);
    sheets.report(notes);
    content->files = project.files();
    content->unedited = world;
    opened.scene.world = std::move(world);
    return opened;
}

}  // namespace wayfare::godot
