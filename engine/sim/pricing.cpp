#include "engine/sim/pricing.hpp"

#include <algorithm>
#include <vector>

#include "engine/sim/settings.hpp"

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
            // Sight goes by the terrain, whatever this kind can walk on.
            Rate& rate = rates_.back();
            if (terrain.is_opaque() != rate.cost.is_wall())
                rate.sight = terrain.is_opaque() ? pathing::Sight::blocked : pathing::Sight::clear;
        }
    }

    Cost operator()(Tile tile) const {
        const Rate& rate = rates_[tile.terrain];
        return tile.has_own_cost() && !rate.fixed ? tile.own_cost : rate.cost;
    }

    pathing::Sight sight(Tile tile) const { return rates_[tile.terrain].sight; }

private:
    struct Rate {
        Cost cost;
        bool fixed;
        pathing::Sight sight = pathing::Sight::usual;
    };
    std::vector<Rate> rates_;
};

}  // namespace

void price_tiles(pathing::Grid& grid, const World& world, const Kind& kind, Rect area) {
    const Tariff tariff(world.palette, kind);
    grid.set_body_width(kind.width);
    world.map.extent().for_each_part(area, [&](Rect part) {
        const std::optional<TerrainId> blank = world.map.blank(level_of(part));
        if (blank && tariff({*blank}).is_wall()) {
            // Nobody stands there to look, and so the level takes no memory.
            grid.set_sight(part, pathing::Sight::usual);
            return grid.fill(part, Cost::wall());
        }

        // In bands, so that a huge map needs no second copy.
        constexpr int band_height = 256;
        std::vector<Cost> costs;
        std::vector<pathing::Sight> sights;
        for (int top = part.y; top < part.bottom(); top += band_height) {
            const Rect band{part.x, top, part.width, std::min(band_height, part.bottom() - top)};
            costs.clear();
            sights.clear();
            for_each_tile(band, [&](Point place) {
                const Tile tile = world.map.at(place);
                costs.push_back(tariff(tile));
                sights.push_back(tariff.sight(tile));
            });
            grid.assign(band, costs);
            grid.set_sight(band, sights);
        }
    });
}

pathing::Grid bare_grid(const World& world, pathing::Movement movement, const Kind& kind) {
    pathing::Grid grid(world.map.width(), world.map.height(), Cost::wall());
    grid.set_movement(kind.movement(movement));
    lay_passages(grid, world, kind);
    return grid;
}

void lay_passages(pathing::Grid& grid, const World& world, const Kind& kind) {
    grid.set_levels(world.map.levels());
    std::vector<pathing::Link> links;
    for (const Link& link : world.links) {
        if (std::ranges::count(link.closed_to, kind.name) == 0)
            links.push_back({link.from, link.to, link.cost, link.one_way});
    }
    if (links != grid.links()) grid.set_links(std::move(links));

    const auto seconds = [](int ticks) { return static_cast<double>(ticks) / ticks_per_second; };
    std::vector<pathing::Door> doors;
    for (const Door& door : world.doors) {
        if (door.kinds && std::ranges::count(*door.kinds, kind.name) == 0) continue;
        doors.push_back({door.area(), door.open || door.timetable});
        if (door.timetable)
            doors.back().timetable = {seconds(door.timetable->open_for),
                                      seconds(door.timetable->shut_for), seconds(door.phase_at(0))};
    }
    grid.set_doors(std::move(doors));
}

void lay_arrows(pathing::Grid& grid, const World& world, Rect area) {
    world.map.extent().for_each_part(area, [&](Rect part) {
        if (!world.map.has_arrows(level_of(part))) return grid.set_one_way(part, OneWay::none);
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right();) {
                const int left = x;
                const OneWay arrow = world.map.one_way({x, y});
                while (x < part.right() && world.map.one_way({x, y}) == arrow) ++x;
                grid.set_one_way({left, y, x - left, 1}, arrow);
            }
        }
    });
}

}  // namespace wayfare
