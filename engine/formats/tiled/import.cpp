#include "engine/formats/tiled/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/levels/objects.hpp"
#include "engine/formats/tiled/art.hpp"
#include "engine/formats/tiled/prices.hpp"
#include "engine/formats/tiled/rules.hpp"
#include "engine/formats/tiled/stack.hpp"
#include "engine/formats/tiled/terrains.hpp"
#include "engine/formats/tiled/tiled.hpp"
#include "engine/formats/tiled/walls.hpp"

namespace wayfare::tiled {
namespace {

/// The rules that were saved with the edits, less any that the level has since lost.
std::vector<std::string> saved_rules(const Layout& layout, std::vector<std::string>& notes) {
    std::vector<std::string> rules;
    for (const Layer& layer : layout.map().layers) {
        if (!marks_edits(layer.properties) || !layer.properties.contains(rules_key)) continue;
        for (Lines lines({layout.source().file, layer.properties.at(rules_key)});
             const auto text = lines.next();) {
            const WallRule rule = WallRule::from_text(*text);
            if (*text == "none" || applies(rule, layout)) {
                rules.emplace_back(*text);
            } else {
                notes.push_back(
                    fmt::format("The walls were once {}, which is gone.", rule.label()));
            }
            if (lines.line > 1000) lines.fail("the saved walls are past the limit of 1000 rules");
        }
    }
    return rules;
}

/// By the property that the options name, or else by any that was saved with the edits.
Prices prices_of(const Layout& layout, const OpenOptions& options,
                 std::vector<std::string>& notes) {
    for (const Layer& layer : layout.map().layers) {
        const auto saved = layer.properties.find(costs_key);
        if (options.cost_property || !marks_edits(layer.properties) ||
            saved == layer.properties.end())
            continue;
        Prices prices(layout, {.cost_property = saved->second});
        if (!prices.lacks_named_property()) return prices;
        notes.push_back(fmt::format("The costs were once the property {}, which is gone.",
                                    in_quotes(saved->second)));
        break;
    }
    return {layout, options};
}

/// Lets a user leave out the groups that a layer is in.
std::vector<std::string> with_whole_names(const std::vector<std::string>& asked, const Map& map) {
    std::vector<std::string> rules;
    for (const std::string& text : asked) {
        const WallRule rule = WallRule::from_text(text);
        const std::size_t before = rules.size();
        const bool is_whole = std::ranges::any_of(
            map.layers, [&](const Layer& layer) { return is_for(rule, layer); });
        const std::string wanted = lower_case('/' + rule.layer + '/');
        for (const Layer& layer : map.layers) {
            if (is_whole || lower_case(layer.name + '/').find(wanted) == std::string::npos)
                continue;
            rules.push_back(WallRule{rule.kind, rule.name, layer.name, rule.value}.text());
        }
        if (rules.size() == before) rules.push_back(text);
    }
    return rules;
}

/// Walls off an infinite map's padding. That is all beyond the box of its tiles and, where the
/// level has ground to walk on, also the empty cells that join the edge. In a level that is only
/// walls, those are its floor.
std::int64_t close_padding(World& world, const Layout& layout, const Stack& stack, Tile outside) {
    const Rect grid = layout.grid();
    Rect box;
    std::int64_t painted = 0;
    std::int64_t ground = 0;
    for_each_tile(grid, [&](Point tile) {
        if (!stack.painted[layout.cell_at(tile)]) return;
        box = enclosing(box, {tile.x, tile.y, 1, 1});
        ++painted;
        ground += !cost_of(world.map.at(tile), world.palette).is_wall();
    });
    if (box.empty()) return 0;
    const Rect floor = ground * 5 >= painted ? Rect{} : box;
    std::int64_t closed = 0;
    std::vector<bool> seen = stack.painted;
    std::vector<Point> front;
    const auto reach = [&](Point tile) {
        if (!grid.contains(tile) || floor.contains(tile) || seen[layout.cell_at(tile)]) return;
        seen[layout.cell_at(tile)] = true;
        front.push_back(tile);
    };
    for (const Rect edge : border_shape(grid, 1)) for_each_tile(edge, reach);
    while (!front.empty()) {
        for (const Point tile : std::exchange(front, {})) {
            world.map.set(tile, outside);
            ++closed;
            for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) reach(tile + step);
        }
    }
    return closed;
}

/// Returns how many tiles the edits hold.
std::int64_t apply_saved_edits(TileMap& map, const Layout& layout, Terrains& terrains) {
    terrains.read_edits();
    std::int64_t count = 0;
    for (const Layer& layer : layout.map().layers) {
        if (!marks_edits(layer.properties)) continue;
        layout.for_each_cell(layer, [&](Point place, std::uint32_t used) {
            if (!layout.tiles()[used].priced) return;
            map.set(place, terrains.tile_for(used));
            ++count;
        });
    }
    return count;
}

Box tiles_round(const Object& object, const Layer& layer, const Layout& layout) {
    const Affine to_grid = Affine::shift(layout.offset_of(layer));
    if (object.tile != 0) return Box::around((to_grid * layout.place_of_picture(object)).corners());
    const Affine place = to_grid * layout.place_of(object);
    if (object.points.empty())
        return Box::around((place * Affine::scale(object.size.x, object.size.y)).corners());
    std::vector<Location> corners = object.points;
    for (Location& corner : corners) corner = place(corner);
    return Box::around(corners);
}

/// Its name or its layer's, if only that says what it is for. Otherwise its class, or its name.
std::string sort_of(const Object& object, const Layer& layer) {
    const std::string named = without_number(object.name);
    for (const std::string* const sort : {&object.class_name, &named}) {
        if (use_suggested_by(*sort) != ObjectUse::none) return *sort;
    }
    if (!object.class_name.empty()) return object.class_name;
    return use_suggested_by(layer.name) != ObjectUse::none ? layer.name : named;
}

/// Without those that have nothing to call them by, or that only mark collision.
std::vector<LevelObject> objects_of(const Layout& layout) {
    std::vector<LevelObject> objects;
    for (const Layer& layer : layout.map().layers) {
        for (const Object& object : layer.objects) {
            const std::string sort = sort_of(object, layer);
            if (sort.empty() || evidence_in_name(sort) == Evidence::plain) continue;
            if (auto found = object_over(tiles_round(object, layer, layout), layout.grid(),
                                         object.name.empty() ? sort : object.name, sort))
                objects.push_back(std::move(*found));
        }
    }
    return objects;
}

}  // namespace

OpenedScene scene_from(const Source& source, Map map, const OpenOptions& options) {
    const auto level = std::make_shared<GameLevel>();
    OpenedScene opened{.notes = std::move(map.notes), .level = level};
    std::vector<std::string>& notes = opened.notes;
    Sheets sheets(map.files, level->art.sheets);
    const Layout layout(source, map, sheets);
    const Rect grid = layout.grid();
    const Prices prices = prices_of(layout, options, notes);
    Stack stack(layout, prices);

    const std::vector<WallCandidate> candidates = wall_candidates(layout, sheets);
    const WallChoice choice = choose_walls(
        source, candidates,
        options.walls.empty() ? saved_rules(layout, notes) : with_whole_names(options.walls, map),
        [&](const WallRule& rule) { return applies(rule, layout); });
    const Walls walls(layout, sheets, choice, stack.bridged_on);

    Terrains terrains(layout, sheets, prices);
    const Tile wall = terrains.wall();
    const Tile outside = map.infinite ? terrains.outside() : wall;
    World& world = opened.scene.world;
    world.map = TileMap(grid.width, grid.height);
    std::int64_t wall_count = 0;
    for_each_tile(grid, [&](Point place) {
        const std::size_t cell = layout.cell_at(place);
        Tile tile = terrains.tile_for(stack.deciding[cell]);
        const bool is_wall = terrains.palette()[tile.terrain].wall;
        if (walls.at(cell) && !is_wall) tile = wall;
        wall_count += is_wall || walls.at(cell);
        world.map.set(place, tile);
    });
    world.palette = terrains.palette();
    describe_walls(*level, candidates, choice, wall_count, stack.prices_walls);
    notes.insert(notes.begin(), level->summary);
    walls.report(notes);
    prices.report(*level, notes);
    for (const Tileset& tileset : map.tilesets) {
        if (tileset.missing.empty()) continue;
        notes.push_back(
            fmt::format("The tileset {} is missing, but the map uses none of its tiles.",
                        in_quotes(tileset.name, longest_name)));
        break;
    }

    level->origin = {layout.bounds().x, layout.bounds().y};
    if (level->origin != Point{}) {
        notes.push_back(fmt::format("The infinite map's tile {},{} is now 0,0.", level->origin.x,
                                    level->origin.y));
    }
    if (const auto closed = map.infinite ? close_padding(world, layout, stack, outside) : 0) {
        notes.push_back(fmt::format("Nobody can walk on the {} outside the painted area.",
                                    counted(closed, "empty cell")));
    }
    level->unedited = world;
    if (const auto edited = apply_saved_edits(world.map, layout, terrains)) {
        notes.push_back(
            fmt::format("Edits that were saved in the level change {}.", counted(edited, "tile")));
    }
    world.palette = terrains.palette();
    terrains.report(notes);

    level->looks = std::move(stack.looks);
    level->objects = objects_of(layout);
    take_art(map, layout, sheets, level->art);
    sheets.report(notes);
    level->files = map.files.asked_for();
    return opened;
}

OpenedScene read_level(const Source& source, const OpenOptions& options) {
    return scene_from(source, parse_map(source, options), options);
}

}  // namespace wayfare::tiled
