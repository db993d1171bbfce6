#include "engine/sim/pricing.hpp"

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

}  // namespace

void price_tiles(pathing::Grid& grid, const World& world, const Kind& kind, Rect area,
                 const Traffic* traffic) {
    const Tariff tariff(world.palette, kind);
    grid.set_body_width(kind.width);
    area = intersection(area, grid.bounds());

    // In bands, so that a huge map needs no second copy.
    constexpr int band_height = 256;
    std::vector<Cost> costs;
    for (int top = area.y; top < area.bottom(); top += band_height) {
        const Rect band{area.x, top, area.width, std::min(band_height, area.bottom() - top)};
        costs.clear();
        for_each_tile(band, [&](Point tile) {
            const Cost cost = tariff(world.map.at(tile));
            costs.push_back(traffic != nullptr ? traffic->congested(tile, cost) : cost);
        });
        grid.assign(band, costs);
    }
}

}  // namespace wayfare
