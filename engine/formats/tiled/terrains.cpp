#include "engine/formats/tiled/terrains.hpp"

#include <fmt/format.h>

#include "engine/formats/levels/wall_rules.hpp"
#include "engine/formats/pattern_names.hpp"
#include "engine/world/random.hpp"

namespace wayfare::tiled {
namespace {

/// Tiles with no price leave some of the palette for those with one, and for the user.
constexpr std::size_t most_with_unpriced = max_terrains - 16;

}  // namespace

Terrains::Terrains(const Layout& layout, const Sheets& sheets) : layout_(layout), sheets_(sheets) {
    read_tilesets(false);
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
            if (number >= 0 && is_priced(details))
                read_properties({id, &tileset, number, &details});
        }
    }
}

void Terrains::read_properties(const UsedTile& tile) {
    const auto value = [&](const char* name, const char* otherwise = "") {
        const auto found = tile.details->properties.find(name);
        return found == tile.details->properties.end() ? std::string(otherwise) : found->second;
    };
    const Source& source = layout_.source();
    const auto label =
        fmt::format("tile {} of the tileset {}", tile.number, in_quotes(tile.tileset->name));

    const std::optional<bool> wall = truth_of(value("wall", "false"));
    if (!wall) {
        source.fail(fmt::format("\"wall\" of {} is {}. Make it true or false", label,
                                in_quotes(value("wall"))));
    }
    Terrain terrain{.name = value("terrain"), .wall = *wall};
    const auto cost = parse_number(trimmed(value("cost", "1")));
    if (cost && (Cost::can_hold(*cost) || !terrain.wall)) {
        terrain.cost = rounding_.round(*cost, source, "the cost of " + label);
    } else if (!terrain.wall) {
        source.fail(fmt::format("the cost of {} is {}. Make it a number, or set \"wall\" to true",
                                label, in_quotes(value("cost"))));
    }
    const Pattern usual = terrain.wall ? Pattern::bricks : Pattern::plain;
    terrain.pattern = pathing::from_name<Pattern>(value("pattern")).value_or(usual);
    const auto colour = parse_colour(value("colour", value("color").c_str()));
    terrain.colour = colour ? *colour : colour_of(tile);

    priced_[tile.id] = terrain;
    if (!terrain.name.empty()) tiles_[tile.id] = add_named(terrain);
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
    const UsedTile& tile = layout_.tiles()[used];
    const auto known = tiles_.find(tile.unflipped());
    return known != tiles_.end() ? known->second : tiles_[tile.unflipped()] = add_shown(tile);
}

Tile Terrains::add_shown(const UsedTile& tile) {
    if (tile.priced && !priced_.contains(tile.unflipped())) {
        read_properties({tile.unflipped(), tile.tileset, tile.number, tile.details});
        if (tiles_.contains(tile.unflipped())) return tiles_[tile.unflipped()];
    }
    const Terrain& ground = palette_[standard::grass];
    if (!tile.priced && palette_.size() >= most_with_unpriced && !ground.wall) {
        return ground.cost == Cost{1} ? Tile{standard::grass} : tile_costing(Cost{1});
    }
    Terrain terrain = tile.priced ? priced_[tile.unflipped()] : Terrain{.colour = colour_of(tile)};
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
    rounding_.report(notes);
}

}  // namespace wayfare::tiled
