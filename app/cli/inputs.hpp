#pragma once

#include <string_view>

#include <span>

#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"
#include "engine/formats/scenario.hpp"
#include "pathing/guide/guides.hpp"

// Turns arguments into the things that commands work on. All of these throw on bad input.
namespace wayfare::cli {

/// Opens a map, and shows the reader's notes.
OpenedScene open_map(const File& file, const Arguments& arguments, const Console& console);

/// The scene's settings with the command line's on top.
Settings settings_for(const Scene& scene, const Arguments& arguments);

/// The same for a single trip, which keeps only the scene's movement rules and starts from A*.
Settings trip_settings_for(const Scene& scene, const Arguments& arguments);

/// The kind that --kind names, or else the scene's first.
const Kind& kind_for(const Scene& scene, const Arguments& arguments);

/// Works out all that searches with these options use, so that none of it is timed as a search.
void prepare(pathing::Guides& guides, const pathing::SearchOptions& options);

/// The map as that kind sees it. Rules that the command line gives come before the kind's own.
pathing::Grid grid_for(const Scene& scene, const Arguments& arguments);

/// The tile that an option names, which must be on the map.
Point tile_for(std::string_view option, Place place, Extent map);
std::vector<Point> tiles_for(std::string_view option, std::span<const Place> places, Extent map);
void check_fits(const Scenario& scenario, const File& file, const TileMap& map);

}  // namespace wayfare::cli
