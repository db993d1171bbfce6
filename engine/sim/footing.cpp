#include "engine/sim/footing.hpp"

#include <algorithm>
#include <vector>

namespace wayfare {
namespace {

/// What each terrain costs one kind.
class Tariff {
public:
    Tariff(const Palette& palette, const Kind& kind) {
        for (const Terrain& terrain : palette) {
            if (const auto listed = kind.costs.find(terrain.name); listed != kind.costs.end()) {
                rates_.push_back({listed->second, true});
            } else if (terrain.wall || kind.only_listed) {
                rates_.push_back({Cost::wall(), true});
            } else {
                rates_.push_back({terrain.cost, false});
            }
        }
    }

    Cost operator()(Tile tile) const {
        const Rate& rate = rates_[tile.terrain];
        return tile.has_own_cost() && !rate.fixed ? tile.own_cost : rate.cost;
    }

private:
    struct Rate {
        Cost cost;
        bool fixed;
    };
    std::vector<Rate> rates_;
};

bool body_fits(const TileMap& map, const Tariff& tariff, Point tile, int width) {
    const Rect body{tile.x - (width - 1) / 2, tile.y - (width - 1) / 2, width, width};
    bool fits = intersection(body, map.bounds()) == body;
    for_each_tile(body, [&](Point covered) { fits = fits && !tariff(map.at(covered)).is_wall(); });
    return fits;
}

}  // namespace

void lay_footing(pathing::Grid& grid, const World& world, const Kind& kind, Rect area,
                 const Traffic* traffic) {
    const Tariff tariff(world.palette, kind);
    area = intersection(area.grown(kind.width / 2), grid.bounds());

    // In bands, so that a huge map needs no second copy.
    constexpr int band_height = 256;
    std::vector<Cost> costs;
    for (int top = area.y; top < area.bottom(); top += band_height) {
        const Rect band{area.x, top, area.width, std::min(band_height, area.bottom() - top)};
        costs.clear();
        for_each_tile(band, [&](Point tile) {
            const bool fits = kind.width == 1 || body_fits(world.map, tariff, tile, kind.width);
            const Cost cost = fits ? tariff(world.map.at(tile)) : Cost::wall();
            costs.push_back(traffic != nullptr ? traffic->congested(tile, cost) : cost);
        });
        grid.assign(band, costs);
    }
}

}  // namespace wayfare
