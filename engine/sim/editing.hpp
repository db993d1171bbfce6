#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/shapes.hpp"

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

/// A name that none of `all` has, such as "link 3".
template <typename Named>
std::string fresh_name(const std::vector<Named>& all, std::string_view stem) {
    for (std::size_t number = all.size() + 1;; ++number) {
        std::string name = fmt::format("{} {}", stem, number);
        if (place_of(all, name) == all.size()) return name;
    }
}

/// The terrain that add_level() adds to a palette with no air.
Terrain fresh_air(const Palette& palette);

void add_level(World& world);
void remove_level(World& world);
/// Drops the links, doors and spawners that do not lie on a map of this extent.
void keep_passages_within(World& world, Extent map);

/// Has links, doors, spawners and tolls follow a kind's new name, or with none forget it.
void rename_kind(World& world, const std::string& name, const std::optional<std::string>& new_name);

/// The command that makes a patch's tiles on a level as the patch has them.
command::Paint painting(Patch patch, int level, const Palette& palette);

/// Paints, and returns a few areas that hold every tile that changed.
std::vector<Rect> paint_tiles(World& world, const command::Paint& paint);

/// The name of the kind whose toll a command paints.
const std::string& tolled_kind(const command::Paint& paint, const std::vector<Kind>& kinds);
/// Paints a command's toll, and returns an area that holds every tile whose toll changed.
Rect paint_tolls(World& world, const std::vector<Kind>& kinds, const command::Paint& paint);
/// The commands that paint a kind's tolls within `shape` as they are now, but for tolls of
/// `unless`.
std::vector<command::Paint> toll_paintings(const World& world, const std::string& kind,
                                           const Shape& shape, int level, double unless);

/// Returns whether any cost may have changed. The kinds follow a terrain's new name.
bool set_terrain(World& world, std::vector<Kind>& kinds, const command::SetTerrain& set);

void remove_terrain(World& world, std::vector<Kind>& kinds, const command::RemoveTerrain& remove);

}  // namespace wayfare
