#include "app/cli/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "engine/formats/disk.hpp"
#include "engine/sim/refusals.hpp"

namespace wayfare::cli {
namespace {

Settings checked(const Settings& settings) {
    if (const auto reason = refusal(settings)) throw std::invalid_argument(*reason);
    return settings;
}

}  // namespace

OpenedScene open_map(const File& file, const Arguments& arguments, const Console& console) {
    OpenOptions options = arguments.open;
    options.progress = [&](double share) { console.show_progress("Reading the map", share); };
    OpenedScene opened = open_scene(file, options);
    for (const std::string& note : opened.notes) console.note(note);
    if (const auto costs = costs_beside(file); costs && !options.costs) {
        console.note(fmt::format("This map has costs beside it. To use them, add --costs {}",
                                 costs->string()));
    }
    if (options.costs && extension_of(file) != ".map") {
        console.note("--costs was not used: it prices the letters of a .map file.");
    }
    if (!options.walls.empty() && !opened.base) {
        console.note("--walls was not used: it is for a level from Tiled, LDtk or Godot.");
    }
    if (options.cost_property && !opened.base) {
        console.note("--cost-property was not used: it is for a game's level.");
    }
    if (options.level && (!opened.base || opened.base->content->siblings.empty())) {
        console.note("--level was not used: it chooses among the levels of an .ldtk file.");
    }
    if (options.level_file && !is_scene_file(file)) {
        console.note("--level-file was not used: it names the level of a .wayfare file.");
    }
    return opened;
}

Settings settings_for(const Scene& scene, const Arguments& arguments) {
    const Settings settings = changed(scene.settings, arguments.overrides);
    if (const auto reason = refusal(settings, scene.kinds, scene.world.is_flat()))
        throw std::invalid_argument(*reason);
    return settings;
}

Settings trip_settings_for(const Scene& scene, const Arguments& arguments) {
    return checked(
        changed({.search = {}, .movement = scene.settings.movement}, arguments.overrides));
}

const Kind& kind_for(const Scene& scene, const Arguments& arguments) {
    std::vector<std::string_view> names;
    for (const Kind& kind : scene.kinds) {
        if (!arguments.kind || kind.name == *arguments.kind) return kind;
        names.push_back(kind.name);
    }
    throw std::invalid_argument(fmt::format("--kind: there is no \"{}\". This map has {}",
                                            *arguments.kind, fmt::join(names, ", ")));
}

void prepare(pathing::Guides& guides, const pathing::SearchOptions& options) {
    guides.grid().regions();
    guides.require(options);
    guides.advance();
}

pathing::Grid grid_for(const Scene& scene, const Arguments& arguments) {
    Kind kind = kind_for(scene, arguments);
    if (arguments.overrides.has("turn_cost")) kind.turn_cost.reset();
    if (arguments.overrides.has("wall_clearance")) kind.wall_clearance.reset();
    return make_grid(scene.world, trip_settings_for(scene, arguments).movement, kind);
}

Point tile_for(std::string_view option, Place place, Extent map) {
    if (map.bounds().contains({place.x, place.y}) && place.level >= 0 && place.level < map.levels)
        return place;
    throw std::invalid_argument(fmt::format("{} {} lies outside the map, whose tiles run {}",
                                            option, spell(place), spell(map)));
}

std::vector<Point> tiles_for(std::string_view option, std::span<const Place> places, Extent map) {
    std::vector<Point> tiles;
    tiles.reserve(places.size());
    for (const Place place : places) tiles.push_back(tile_for(option, place, map));
    return tiles;
}

void check_fits(const Scenario& scenario, const File& file, const TileMap& map) {
    if (scenario.width == map.width() && scenario.height == map.height()) return;
    throw FileError(fmt::format("{}: its queries are for a map of {} x {}, but this one is {} x {}",
                                file.string(), scenario.width, scenario.height, map.width(),
                                map.height()));
}

}  // namespace wayfare::cli
