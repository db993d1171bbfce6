#include "engine/formats/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace wayfare {
namespace {

bool costs_one_throughout(const TileMap& map) {
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const Tile tile = map.at({x, y});
            if (tile.has_own_cost() && tile.own_cost != Cost{1}) return false;
        }
    }
    return true;
}

}  // namespace

Palette palette_on_ground(Cost ground) {
    Palette palette = standard_palette();
    palette[standard::grass].cost = ground;
    Cost& road = palette[standard::road].cost;
    if (road.hundredths() >= ground.hundredths()) {
        road = Cost::from_hundredths((ground.hundredths() + 1) / 2);
    }
    return palette;
}

TerrainId add_terrain(Palette& palette, Terrain terrain) {
    const std::string name = terrain.name;
    for (int number = 2; find_terrain(palette, terrain.name); ++number) {
        terrain.name = fmt::format("{} {}", name, number);
    }
    palette.push_back(std::move(terrain));
    return static_cast<TerrainId>(palette.size() - 1);
}

Colour colour_for(Cost cost) {
    struct Stop {
        int hundredths;
        Colour colour;
    };
    constexpr auto stops = std::to_array<Stop>({{0, {245, 236, 208}},
                                                {100, {226, 208, 164}},
                                                {250, {124, 168, 92}},
                                                {500, {58, 114, 70}},
                                                {1'000, {104, 86, 62}},
                                                {5'000, {96, 48, 56}},
                                                {60'001, {56, 28, 56}}});
    const auto above = std::ranges::upper_bound(stops, cost.hundredths(), {}, &Stop::hundredths);
    const Stop low = *(above - 1);
    const Stop high = *above;
    const auto mix = [&](std::uint8_t Colour::*part) {
        const int rise = (high.colour.*part - low.colour.*part) *
                         (cost.hundredths() - low.hundredths) / (high.hundredths - low.hundredths);
        return static_cast<std::uint8_t>(low.colour.*part + rise);
    };
    return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

World world_from_costs(TileMap map) {
    World world{.map = std::move(map)};
    const bool is_uniform = costs_one_throughout(world.map);
    if (is_uniform) world.palette = palette_on_ground(Cost{1});
    const TerrainId open =
        is_uniform ? standard::grass : add_terrain(world.palette, {"land", colour_for(Cost{1})});
    for_each_tile(world.map.bounds(), [&](Point place) {
        const Tile tile = world.map.at(place);
        if (!tile.has_own_cost()) return;
        world.map.set(place, tile.own_cost == Cost{1} ? Tile{open} : Tile{open, tile.own_cost});
    });
    return world;
}

Cost CostRounding::round(double value, const Source& place, std::string_view what) {
    if (!Cost::can_hold(value)) {
        place.fail(fmt::format("{} is {}, but a cost must be from 0.01 to 600", what, value));
    }
    const Cost cost{value};
    if (std::abs(cost.value() - value) > 1e-9 && count_++ == 0) {
        first_ = fmt::format("{:.10g} to {}", value, cost.value());
    }
    return cost;
}

void CostRounding::report(std::vector<std::string>& notes) const {
    if (count_ == 0) return;
    notes.push_back(fmt::format("{} {} rounded to hundredths, such as {}.", count_,
                                count_ == 1 ? "cost was" : "costs were", first_));
}

}  // namespace wayfare
