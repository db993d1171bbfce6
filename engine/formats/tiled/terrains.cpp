#include "engine/formats/tiled/terrains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "engine/formats/pattern_names.hpp"
#include "engine/world/random.hpp"

namespace wayfare::tiled {
namespace {

/// Tiles with no price leave some of the palette for those with one, and for the user.
constexpr std::size_t most_with_unpriced = max_terrains - 16;

}  // namespace

Terrains::Terrains(const Layout& layout, const Sheets& sheets, const Prices& prices)
    : layout_(layout), sheets_(sheets), prices_(prices) {
    read_tilesets(false);
    add_zones();
}

void Terrains::read_edits() {
    named_.clear();
    read_tilesets(true);
}

void Terrains::read_tilesets(bool of_edits) {
    for (const Tileset& tileset : layout_.map().tilesets) {
        if (marks_edits(tileset.properties) != of_edits) continue;
        for (const auto& [number, details] : tileset.tiles) {
            const auto id = static_cast<std::uint32_t>(tileset.first_id + number);
            const auto name = details.properties.find("terrain");
            if (number < 0 || name == details.properties.end() || name->second.empty()) continue;
            if (!prices_.of_tile(id).is_given()) continue;
            Terrain terrain = terrain_of({id, &tileset, number, &details});
            terrain.name = name->second;
            tiles_[id] = add_named(terrain);
        }
    }
}

/// Zones of one name share a terrain, and those that differ from it keep their own costs.
void Terrains::add_zones() {
    std::map<std::pair<std::string, bool>, Tile> by_name;
    for (const auto& [name, cost] : prices_.zones()) {
        const auto [entry, is_new] = by_name.try_emplace({name, cost.is_wall()});
        if (is_new && cost.is_wall()) {
            entry->second = wall();
        } else if (is_new) {
            entry->second = add({name, colour_for(cost), cost});
        }
        const Tile tile = entry->second;
        zones_.push_back(cost_of(tile, palette_) == cost ? tile : Tile{tile.terrain, cost});
    }
}

/// All but its name.
Terrain Terrains::terrain_of(const UsedTile& tile) const {
    const Price price = prices_.of_tile(tile.unflipped());
    if (!price.is_given()) return {.colour = colour_of(tile)};
    const auto value = [&](const char* name, const char* otherwise = "") {
        const auto found = tile.details->properties.find(name);
        return found == tile.details->properties.end() ? std::string(otherwise) : found->second;
    };
    Terrain terrain{.wall = price.is_wall()};
    if (price.cost && !price.cost->is_wall()) terrain.cost = *price.cost;
    const Pattern usual = terrain.wall ? Pattern::bricks : Pattern::plain;
    terrain.pattern = pathing::from_name<Pattern>(value("pattern")).value_or(usual);
    const auto colour = parse_colour(value("colour", value("color").c_str()));
    terrain.colour = colour ? *colour : colour_of(tile);
    return terrain;
}

Tile Terrains::add_named(const Terrain& terrain) {
    const auto known = find_terrain(palette_, terrain.name);
    if (named_.insert(terrain.name).second && known) palette_[*known] = terrain;
    if (!known || palette_[*known].wall != terrain.wall) return add(terrain);
    return palette_[*known].cost == terrain.cost ? Tile{*known} : Tile{*known, terrain.cost};
}

Tile Terrains::add(const Terrain& terrain) {
    if (palette_.size() < max_terrains) return {add_terrain(palette_, terrain)};
    ++crowded_out_;
    const auto alike = std::ranges::find(palette_, terrain.wall, &Terrain::wall);
    if (alike == palette_.end()) {
        layout_.source().fail("the tiles name more terrains than the limit of 256");
    }
    const auto id = static_cast<TerrainId>(alike - palette_.begin());
    if (!terrain.wall) return {id, terrain.cost};
    return {palette_[standard::wall].wall ? standard::wall : id};
}

Tile Terrains::wall() {
    return palette_[standard::wall].wall ? Tile{standard::wall}
                                         : add(standard_palette()[standard::wall]);
}

Tile Terrains::outside() {
    return add({.name = outside_terrain, .colour = {28, 31, 38}, .wall = true});
}

Tile Terrains::tile_for(std::uint32_t used) {
    if (used == 0) return {standard::grass};
    if (used >= layout_.tiles().size()) return zones_[used - layout_.tiles().size()];
    const UsedTile& tile = layout_.tiles()[used];
    const auto known = tiles_.find(tile.unflipped());
    return known != tiles_.end() ? known->second : tiles_[tile.unflipped()] = add_shown(tile);
}

Tile Terrains::add_shown(const UsedTile& tile) {
    const bool has_price = prices_.of_tile(tile.unflipped()).is_given();
    const Terrain& ground = palette_[standard::grass];
    if (!has_price && palette_.size() >= most_with_unpriced && !ground.wall) {
        return ground.cost == Cost{1} ? Tile{standard::grass} : tile_costing(Cost{1});
    }
    Terrain terrain = terrain_of(tile);
    const std::string& set = tile.tileset->name;
    terrain.name = fmt::format("{} {}", set.empty() ? "tile" : set, tile.number);
    return add(terrain);
}

/// Without its picture, a tile is some shade of grass, so that walls stand out.
Colour Terrains::colour_of(const UsedTile& tile) const {
    const std::uint64_t any = scramble(tile.unflipped());
    const auto near = [&](int middle, int shift) {
        return static_cast<std::uint8_t>(middle - 16 + (any >> shift) % 32);
    };
    return sheets_.mean_colour(layout_.picture_of(tile))
        .value_or(Colour{near(140, 0), near(172, 16), near(110, 32)});
}

void Terrains::report(std::vector<std::string>& notes) const {
    if (crowded_out_ > 0) {
        notes.push_back(fmt::format(
            "A palette holds {} terrains, so {} more tiles kept their costs but not their names.",
            max_terrains, crowded_out_));
    }
}

}  // namespace wayfare::tiled
