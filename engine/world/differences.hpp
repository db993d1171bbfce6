#pragma once

#include <array>
#include <optional>

#include "engine/world/world.hpp"

namespace wayfare {

/// Where two worlds of one size differ. Terrains are matched by their names, so the palettes may be
/// in any order. Both worlds must outlive it, with their palettes as they are.
class Differences {
public:
    Differences(const World& before, const World& after) : before_(before), after_(after) {
        for (std::size_t id = 0; id < after.palette.size(); ++id) {
            namesakes_[id] = find_terrain(before.palette, after.palette[id].name);
        }
    }

    /// Whether a tile of `after` has another terrain, own cost or price than it had.
    bool at(Point place) const {
        return repainted(place) || cost_of(before_.map.at(place), before_.palette) !=
                                       cost_of(after_.map.at(place), after_.palette);
    }

    /// The same, but not if only its terrain's price has changed.
    bool repainted(Point place) const {
        const Tile old = before_.map.at(place);
        const Tile tile = after_.map.at(place);
        return namesakes_[tile.terrain] != old.terrain || tile.own_cost != old.own_cost;
    }

private:
    const World& before_;
    const World& after_;
    std::array<std::optional<TerrainId>, max_terrains> namesakes_;
};

}  // namespace wayfare
