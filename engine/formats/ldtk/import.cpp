#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/formats/import.hpp"
#include "engine/formats/ldtk/ldtk.hpp"
#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/levels/wall_rules.hpp"

namespace wayfare::ldtk {
namespace {

using Kind = WallRule::Kind;

bool takes(const WallRule& rule, const IntGrid& grid, int number) {
    if (!rule.layer.empty() && !same_name(rule.layer, grid.name)) return false;
    return rule.kind == Kind::layer ||
           (rule.kind == Kind::value && (same_name(rule.name, grid.values.at(number).name) ||
                                         parse_whole_number(rule.name) == number));
}

/// An IntGrid is never art, so here even a name such as "walls" can only mean collision.
Evidence evidence_for(const IntGrid& grid, int number) {
    const Value& value = grid.values.at(number);
    if (has_word(value.name, {"ladder", "floor", "door", "spawn", "trigger", "empty", "walkable",
                              "background", "bg"})) {
        return Evidence::none;
    }
    if (std::max(evidence_in_name(grid.name), evidence_in_name(value.name)) > Evidence::none) {
        return Evidence::plain;
    }
    const bool is_default =
        !value.named && number == 1 && lower_case(grid.name).starts_with("intgrid");
    return is_default ? Evidence::hint : Evidence::none;
}

/// The finest grid that has walls, or else that has values, or else of any layer.
int tile_size_of(const Level& source, const std::vector<IntGrid>& grids, const WallChoice& choice) {
    std::vector<std::pair<int, int>> ranked;
    for (const Node layer : source.layers()) ranked.emplace_back(2, cell_size_of(layer));
    for (const IntGrid& grid : grids) {
        const bool has_walls = std::ranges::any_of(grid.values, [&](const auto& value) {
            return std::ranges::any_of(choice.used, [&](const WallCandidate& chosen) {
                return takes(chosen.rule, grid, value.first);
            });
        });
        ranked.emplace_back(has_walls ? 0 : 1, grid.cell_size);
    }
    return ranked.empty() ? std::max(source.project["defaultGridSize"].whole(16), 1)
                          : std::ranges::min(ranked).second;
}

/// Lays a grid's values on the world as terrains, where no wall lies yet.
void lay(const IntGrid& grid, const WallChoice& choice, int tile_size, World& world) {
    if (grid.values.empty()) return;
    std::map<int, Tile> tiles;
    for (const auto& [number, value] : grid.values) {
        const bool wall = std::ranges::any_of(
            choice.used,
            [&, n = number](const WallCandidate& one) { return takes(one.rule, grid, n); });
        const Terrain terrain{value.named ? value.name : grid.name + ' ' + value.name, value.colour,
                              Cost{1}, wall, wall ? Pattern::bricks : Pattern::plain};
        const bool has_room = world.palette.size() < max_terrains;
        tiles[number] = {has_room ? add_terrain(world.palette, terrain)
                         : wall   ? standard::wall
                                  : standard::grass};
    }
    for_each_tile(world.map.bounds(), [&](Point tile) {
        const int value = grid.at({(tile.x + 0.5) * tile_size, (tile.y + 0.5) * tile_size});
        if (value == 0 || world.palette[world.map.at(tile).terrain].wall) return;
        world.map.set(tile, tiles[value]);
    });
}

OpenedScene scene_from(const Level& source, const OpenOptions& options, NamedFiles& files,
                       const std::shared_ptr<GameLevel>& level) {
    const Source& file = source.level.source();
    std::vector<IntGrid> grids;
    std::vector<WallCandidate> candidates;
    std::int64_t cells = 0;
    for (const Node layer : source.layers()) {
        if (layer["__type"].text() != "IntGrid") continue;
        const IntGrid& grid = grids.emplace_back(source.int_grid(layer));
        cells += std::ssize(grid.cells);
        if (cells > 100'000'000) {
            file.fail("the IntGrid layers are past the limit of 100,000,000 cells in all");
        }
        for (const auto& [number, value] : grid.values) {
            candidates.push_back(
                {{Kind::value, value.name, grid.name}, evidence_for(grid, number)});
        }
    }
    const WallChoice choice =
        choose_walls(file, candidates, options.walls, [&](const WallRule& rule) {
            return std::ranges::any_of(grids, [&](const IntGrid& grid) {
                return (rule.kind == Kind::layer && same_name(rule.layer, grid.name)) ||
                       std::ranges::any_of(grid.values, [&](const auto& value) {
                           return takes(rule, grid, value.first);
                       });
            });
        });

    const int tile_size = tile_size_of(source, grids, choice);
    const auto tiles_in = [&](const char* key) {
        return (source.level[key].whole<std::int64_t>() + tile_size - 1) / tile_size;
    };
    file.check_map_size(tiles_in("pxWid"), tiles_in("pxHei"));
    World& world = level->unedited = {
        palette_on_ground(Cost{1}),
        TileMap(static_cast<int>(tiles_in("pxWid")), static_cast<int>(tiles_in("pxHei")))};
    for (const IntGrid& grid : grids) lay(grid, choice, tile_size, world);
    std::int64_t walls = 0;
    for_each_tile(world.map.bounds(),
                  [&](Point tile) { walls += world.palette[world.map.at(tile).terrain].wall; });
    describe_walls(*level, candidates, choice, walls, false);

    OpenedScene opened{{world}, {level->summary}, level};
    Sheets sheets(files, level->art.sheets);
    add_art(source, tile_size, sheets, *level);
    sheets.report(opened.notes);
    level->files = files.asked_for();
    return opened;
}

/// Each with its name, which in a project of several worlds follows the world's.
std::vector<std::pair<std::string, Node>> levels_of(Node project) {
    std::vector<std::pair<std::string, Node>> levels;
    const auto add_all = [&](Node owner, const std::string& prefix) {
        for (const Node level : owner["levels"].list()) {
            levels.emplace_back(prefix + level["identifier"].text(), level);
        }
    };
    add_all(project, "");
    const bool several = project["worlds"].json().size() > 1;
    for (const Node world : project["worlds"].list()) {
        add_all(world, several ? world["identifier"].text() + '/' : "");
    }
    return levels;
}

std::string first_names(const std::vector<std::string>& names) {
    constexpr std::size_t most = 8;
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(names.size(), most))) {
        text += (text.empty() ? "" : ", ") + in_quotes(name);
    }
    return names.size() > most ? text + ", ..." : text;
}

std::size_t place_of(const std::string& wanted, const std::vector<std::string>& names,
                     const Source& source) {
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (same_name(names[place], wanted)) return place;
    }
    const std::int64_t number = parse_whole_number(wanted).value_or(-1);
    if (number >= 0 && number < std::ssize(names)) return number;
    throw UnknownChoice(
        source.message(fmt::format("there is no level {}. Use a number from 0 to {}, or a name: {}",
                                   in_quotes(wanted), names.size() - 1, first_names(names))));
}

}  // namespace

OpenedScene read_project(const Source& source, const OpenOptions& options) {
    const nlohmann::json json = parse_json(source);
    const Node project(source, json);
    const auto levels = levels_of(project);
    if (levels.empty()) source.fail("this is not an LDtk project, or it has no level");
    const auto level = std::make_shared<GameLevel>();
    for (const auto& entry : levels) level->siblings.push_back(entry.first);
    const auto& [name, listed] =
        levels[place_of(options.level.value_or(levels[0].first), level->siblings, source)];
    level->name = name;

    NamedFiles files;
    OpenedScene opened;
    if (listed["externalRelPath"] && !listed["layerInstances"]) {
        const Source file = files.read(source, "level", listed["externalRelPath"].text());
        const nlohmann::json own = parse_json(file);
        opened = scene_from({project, {file, own}}, options, files, level);
    } else {
        opened = scene_from({project, listed}, options, files, level);
    }
    if (levels.size() > 1 && !options.level) {
        opened.notes.push_back(
            fmt::format("This is the first of {} levels. Choose with --level: {}.", levels.size(),
                        first_names(level->siblings)));
    }
    return opened;
}

OpenedScene read_level_file(const Source& source, const OpenOptions& options) {
    const nlohmann::json own = parse_json(source);
    if (!Node(source, own)["layerInstances"]) source.fail("this is not an LDtk level");
    std::error_code ignored;
    const auto folder = weakly_canonical(absolute(source.file, ignored), ignored).parent_path();
    NamedFiles files;
    const Source project =
        files.read(source, "project", "../" + folder.filename().string() + ".ldtk");
    const nlohmann::json json = parse_json(project);
    return scene_from({{project, json}, {source, own}}, options, files,
                      std::make_shared<GameLevel>());
}

}  // namespace wayfare::ldtk
