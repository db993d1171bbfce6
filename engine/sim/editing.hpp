#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "engine/sim/commands.hpp"

// What commands do to a world. Each expects a command that has no refusal.
namespace wayfare {

/// The place of the terrain or kind called `name`, or the list's size.
template <typename Named>
std::size_t place_of(const std::vector<Named>& all, const std::string& name) {
    return std::ranges::find(all, name, &Named::name) - all.begin();
}

/// Replaces the terrain or kind called `name`, or adds `entry` at the end.
template <typename Named>
void put_named(std::vector<Named>& all, const std::string& name, const Named& entry) {
    const std::size_t place = place_of(all, name);
    all.resize(std::max(all.size(), place + 1));
    all[place] = entry;
}

/// Paints, and returns a few areas that hold every tile that changed.
std::vector<Rect> paint_tiles(World& world, const command::Paint& paint);

/// Returns whether any cost may have changed. The kinds' costs follow a terrain's new name.
bool set_terrain(World& world, std::vector<Kind>& kinds, const command::SetTerrain& set);

void remove_terrain(World& world, std::vector<Kind>& kinds, const command::RemoveTerrain& remove);

}  // namespace wayfare
