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
            Rate& rate = rates_.back();
            if (const auto listed = kind.breaks.find(terrain.name);
                listed != kind.breaks.end() && rate.cost.is_wall())
                rate.break_cost = listed->second.value();
            // Sight goes by the terrain, whatever this kind can walk on.
            if (terrain.is_opaque() != rate.cost.is_wall())
                rate.sight = terrain.is_opaque() ? pathing::Sight::blocked : pathing::Sight::clear;
        }
    }

    Cost operator()(Tile tile) const {
        const Rate& rate = rates_[tile.terrain];
        return tile.has_own_cost() && !rate.fixed ? tile.own_cost : rate.cost;
    }

    pathing::Sight sight(Tile tile) const { return rates_[tile.terrain].sight; }
    double break_cost(Tile tile) const { return rates_[tile.terrain].break_cost; }

private:
    struct Rate {
        Cost cost;
        bool fixed;
        pathing::Sight sight = pathing::Sight::usual;
        double break_cost = 0;
    };
    std::vector<Rate> rates_;
};

}  // namespace

void price_tiles(pathing::Grid& grid, const World& world, const Kind& kind, Rect area) {
    const Tariff tariff(world.palette, kind);
    grid.set_body_width(kind.width);
    const std::optional<TerrainId> ground = find_open_ground(world.palette);
    grid.set_rubble(ground ? tariff({*ground}) : Cost::wall());
    world.map.extent().for_each_part(area, [&](Rect part) {
        const std::optional<TerrainId> blank = world.map.blank(level_of(part));
        if (blank && tariff({*blank}).is_wall()) {
            // Nobody stands there to look, and so the level takes no memory.
            grid.set_sight(part, pathing::Sight::usual);
            grid.set_break_cost(part, 0);
            return grid.fill(part, Cost::wall());
        }

        // In bands, so that a huge map needs no second copy.
        constexpr int band_height = 256;
        std::vector<Cost> costs;
        std::vector<pathing::Sight> sights;
        std::vector<double> break_costs;
        for (int top = part.y; top < part.bottom(); top += band_height) {
            const Rect band{part.x, top, part.width, std::min(band_height, part.bottom() - top)};
            costs.clear();
            sights.clear();
            break_costs.clear();
            for_each_tile(band, [&](Point place) {
                const Tile tile = world.map.at(place);
                costs.push_back(tariff(tile));
                sights.push_back(tariff.sight(tile));
                if (!kind.breaks.empty()) break_costs.push_back(tariff.break_cost(tile));
            });
            grid.assign(band, costs);
            grid.set_sight(band, sights);
            kind.breaks.empty() ? grid.set_break_cost(band, 0)
                                : grid.set_break_costs(band, break_costs);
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
            links.push_back({link.from, link.to, link.cost, link.one_way, link.name});
    }
    if (links != grid.links()) grid.set_links(std::move(links));

    const auto seconds = [](int ticks) { return static_cast<double>(ticks) / ticks_per_second; };
    std::vector<pathing::Door> doors;
    for (const Door& door : world.doors) {
        if (door.kinds && std::ranges::count(*door.kinds, kind.name) == 0) continue;
        doors.push_back({door.area(), door.open || door.timetable});
        doors.back().name = door.name;
        if (!door.timetable)
            doors.back().opening_cost = kind.opens_doors.value_or(Cost::wall()).value();
        if (door.timetable)
            doors.back().timetable = {seconds(door.timetable->open_for),
                                      seconds(door.timetable->shut_for), seconds(door.phase_at(0))};
    }
    grid.set_doors(std::move(doors));
}

void lay_tolls(pathing::Grid& grid, const World& world, const Kind& kind, Rect area) {
    const auto own = world.tolls.find(kind.name);
    world.map.extent().for_each_part(area, [&](Rect part) {
        if (own == world.tolls.end() || !own->second.has_any_on(level_of(part)))
            return grid.fill_tolls(part, 0);
        std::vector<double> tolls;
        for_each_tile(part, [&](Point tile) { tolls.push_back(own->second.at(tile) / 100.0); });
        grid.set_tolls(part, tolls);
    });
}

bool can_break(const Kind& kind, const World& world, Point tile) {
    return Tariff(world.palette, kind).break_cost(world.map.at(tile)) > 0;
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
