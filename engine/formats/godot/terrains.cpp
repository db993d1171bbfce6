#include "engine/formats/godot/terrains.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "engine/formats/godot/art.hpp"
#include "engine/formats/godot/walls.hpp"
#include "engine/formats/import.hpp"

namespace wayfare::godot {
namespace {

/// Something that may decide a cell: a tile on a certain layer, or a navigation region.
struct Surface {
    std::string name{};
    Picture picture{};
    std::optional<Cost> cost{};
};

/// Godot gives a number that nobody set the value 0, so that is no cost and no wall.
Properties without_zeros(Properties properties) {
    std::erase_if(properties, [](const auto& entry) { return parse_number(entry.second) == 0; });
    return properties;
}

class Stacker {
public:
    Stacker(const Layout& layout, CostReader& costs)
        : layout_(layout), costs_(costs), deciding_(layout.grid().area()) {
        ground_.painted.resize(deciding_.size());
        ground_.looks.resize(deciding_.size());
    }

    void add(const Layer& layer) {
        const std::vector<UsedTile>& tiles = layout_.level().tiles;
        const std::optional<Cost> layer_cost =
            costs_.cost_of({CostOwner::Kind::tile, layer.metadata,
                            "the layer " + in_quotes(layer.path), layer.path});
        std::map<std::uint32_t, std::uint32_t> surface_of;
        for (const auto& entry : layer.counts) {
            const UsedTile& tile = tiles[entry.first];
            const std::optional<Cost> own = cost_of_tile(entry.first);
            surface_of[entry.first] = static_cast<std::uint32_t>(surfaces_.size());
            surfaces_.push_back({tile.terrain.empty() ? tile.name : tile.terrain, tile.picture,
                                 own ? own : layer_cost});
            layout_.spend(100);
        }
        const bool drawn = is_art(layer, layout_.level());
        layout_.for_each_cell(layer, [&](Point tile, std::uint32_t used) {
            const std::size_t index = layout_.index_of(tile);
            const std::uint32_t surface = surface_of[used];
            ground_.painted[index] = true;
            if (drawn) ground_.looks[index] = tiles[used].look;
            if (surfaces_[surface].cost || (drawn && !surfaces_[deciding_[index]].cost)) {
                deciding_[index] = surface;
            }
        });
    }

    void add(const Region& region) {
        if (region.travel_cost == 1) return;
        const Properties properties{{"travel_cost", fmt::format("{}", region.travel_cost)}};
        // A region that is free to cross is as cheap as can be, and no wall.
        const Properties cheapest{{"travel_cost", fmt::format("{}", Cost::lowest)}};
        const std::optional<Cost> cost =
            costs_.cost_of({CostOwner::Kind::area, region.travel_cost > 0 ? properties : cheapest,
                            "the region " + in_quotes(region.path)});
        if (!cost) return;
        const auto surface = static_cast<std::uint32_t>(surfaces_.size());
        surfaces_.push_back({region.path, {}, cost});
        for_each_tile_in(region, layout_, [&](Point tile) {
            std::uint32_t& deciding = deciding_[layout_.index_of(tile)];
            if (surfaces_[deciding].cost != Cost::wall()) deciding = surface;
        });
    }

    Ground finish(const Sheets& sheets) {
        const Rect grid = layout_.grid();
        ground_.world = {palette_on_ground(Cost{1}), TileMap(grid.width, grid.height)};
        std::vector<std::optional<Tile>> tiles(surfaces_.size());
        tiles[0] = Tile{standard::grass};
        for_each_tile(grid, [&](Point place) {
            const std::uint32_t surface = deciding_[layout_.index_of(place)];
            if (!tiles[surface]) tiles[surface] = tile_for(surfaces_[surface], sheets);
            ground_.world.map.set(place, *tiles[surface]);
        });
        return std::move(ground_);
    }

private:
    std::optional<Cost> cost_of_tile(std::uint32_t used) {
        const auto [entry, is_new] = tile_costs_.try_emplace(used);
        const UsedTile& tile = layout_.level().tiles[used];
        if (is_new) {
            entry->second = costs_.cost_of({CostOwner::Kind::tile, without_zeros(tile.data),
                                            "the tile " + in_quotes(tile.name)});
        }
        return entry->second;
    }

    /// Tiles of one name share a terrain, and those that differ from it keep their own costs.
    Tile tile_for(const Surface& surface, const Sheets& sheets) {
        constexpr std::size_t kept_for_the_user = 16;
        const Cost cost = surface.cost.value_or(Cost{1});
        ground_.has_walls |= cost.is_wall();
        if (cost.is_wall()) return {standard::wall};
        Palette& palette = ground_.world.palette;
        const auto [entry, is_new] = terrains_.try_emplace(surface.name, standard::grass);
        if (is_new && palette.size() + kept_for_the_user < max_terrains) {
            const Colour plain = surface.cost ? colour_for(cost) : palette[standard::grass].colour;
            entry->second = add_terrain(
                palette, {surface.name, sheets.mean_colour(surface.picture).value_or(plain), cost});
        }
        return palette[entry->second].cost == cost ? Tile{entry->second}
                                                   : Tile{entry->second, cost};
    }

    const Layout& layout_;
    CostReader& costs_;
    Ground ground_;
    std::vector<Surface> surfaces_{Surface{}};
    std::vector<std::uint32_t> deciding_;  // For each tile, its surface.
    std::map<std::uint32_t, std::optional<Cost>> tile_costs_;
    std::map<std::string, TerrainId> terrains_;
};

}  // namespace

Ground lay_ground(const Layout& layout, const Rules& rules, const Sheets& sheets,
                  CostReader& costs) {
    Stacker stacker(layout, costs);
    for (const Layer* layer : rules.layers_for({WallRule::Kind::empty})) stacker.add(*layer);
    for (const Region* region : rules.regions_for({WallRule::Kind::empty})) stacker.add(*region);
    return stacker.finish(sheets);
}

}  // namespace wayfare::godot
