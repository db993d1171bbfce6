#include "engine/sim/editing.hpp"

#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

namespace wayfare {

command::Paint painting(Patch patch, int level, const Palette& palette) {
    command::Paint paint{.rects = std::move(patch.shape),
                         .terrain = palette[patch.tile.terrain].name,
                         .level = level,
                         .one_way = patch.one_way};
    if (patch.tile.has_own_cost()) paint.cost = patch.tile.own_cost;
    return paint;
}

std::vector<Rect> paint_tiles(World& world, const command::Paint& paint) {
    const Palette& palette = world.palette;
    const TerrainId terrain =
        (paint.terrain ? find_terrain(palette, *paint.terrain) : find_open_ground(palette))
            .value_or(0);

    std::vector<Rect> areas;
    std::int64_t changed_in_last = 0;
    for (const Rect rect : paint.rects) {
        Rect changed;
        for_each_tile(on_level(intersection(rect, world.map.bounds()), paint.level),
                      [&](Point tile) {
                          const Tile before = world.map.at(tile);
                          const bool replaces = paint.terrain || palette[before.terrain].wall;
                          const Tile after = !paint.terrain && !paint.cost
                                                 ? before
                                                 : Tile{replaces ? terrain : before.terrain,
                                                        paint.cost.value_or(Cost::wall())};
                          const OneWay arrow = world.map.one_way(tile);
                          if (after == before && paint.one_way.value_or(arrow) == arrow) return;
                          world.map.set(tile, after);
                          world.map.set_one_way(tile, paint.one_way.value_or(arrow));
                          changed = enclosing(changed, {tile.x, tile.y, 1, 1});
                      });
        if (changed.empty()) continue;

        // A brush comes as many thin rows. They are one edit while their box stays fairly full.
        changed_in_last += changed.area();
        if (!areas.empty() && enclosing(areas.back(), changed).area() <= 3 * changed_in_last + 64) {
            areas.back() = enclosing(areas.back(), changed);
        } else {
            areas.push_back(changed);
            changed_in_last = changed.area();
        }
    }
    return areas;
}

const std::string& tolled_kind(const command::Paint& paint, const std::vector<Kind>& kinds) {
    return paint.kind ? *paint.kind : kinds.front().name;
}

Rect paint_tolls(World& world, const std::vector<Kind>& kinds, const command::Paint& paint) {
    if (!paint.toll) return {};
    const auto hundredths = static_cast<std::uint16_t>(std::lround(*paint.toll * 100));
    const auto own = world.tolls.try_emplace(tolled_kind(paint, kinds), world.map.bounds()).first;
    Rect changed;
    for (const Rect rect : paint.rects) {
        for_each_tile(on_level(intersection(rect, world.map.bounds()), paint.level),
                      [&](Point tile) {
                          if (own->second.at(tile) == hundredths) return;
                          own->second.set(tile, hundredths);
                          changed = enclosing(changed, {tile.x, tile.y, 1, 1});
                      });
    }
    if (own->second.empty()) world.tolls.erase(own);
    return changed;
}

std::vector<command::Paint> toll_paintings(const World& world, const std::string& kind,
                                           const Shape& shape, int level, double unless) {
    std::map<double, Shape> shapes;
    const auto toll_at = [&](int x, int y) {
        return world.toll(kind, on_level(Point{x, y}, level));
    };
    for (const Rect rect : shape) {
        const Rect area = intersection(rect, world.map.bounds());
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right();) {
                const int left = x;
                const double toll = toll_at(x, y);
                while (x < area.right() && toll_at(x, y) == toll) ++x;
                if (toll != unless) shapes[toll].push_back({left, y, x - left, 1});
            }
        }
    }
    std::vector<command::Paint> paintings;
    paintings.reserve(shapes.size());
    for (auto& [toll, rects] : shapes)
        paintings.push_back(
            {.rects = std::move(rects), .level = level, .toll = toll, .kind = kind});
    return paintings;
}

bool set_terrain(World& world, std::vector<Kind>& kinds, const command::SetTerrain& set) {
    const std::size_t place = place_of(world.palette, set.name);
    if (place == world.palette.size()) {
        const auto at = std::min<std::size_t>(set.place.value_or(place), place);
        world.palette.insert(world.palette.begin() + at, set.terrain);
        if (at < place) world.map.make_room_for_terrain(static_cast<TerrainId>(at));
        return find_open_ground(world.palette) == at;
    }
    const Terrain before = std::exchange(world.palette[place], set.terrain);
    for (Kind& kind : kinds) {
        for (std::map<std::string, Cost>* const costs : {&kind.costs, &kind.breaks}) {
            auto listed = costs->extract(set.name);
            costs->erase(set.terrain.name);
            if (listed) (*costs)[set.terrain.name] = listed.mapped();
        }
    }
    return before.cost != set.terrain.cost || before.wall != set.terrain.wall ||
           before.is_opaque() != set.terrain.is_opaque();
}

void remove_terrain(World& world, std::vector<Kind>& kinds, const command::RemoveTerrain& remove) {
    const auto removed = static_cast<TerrainId>(place_of(world.palette, remove.name));
    world.palette.erase(world.palette.begin() + removed);
    for (Kind& kind : kinds) {
        kind.costs.erase(remove.name);
        kind.breaks.erase(remove.name);
    }
    world.map.forget_terrain(removed);
}

Terrain fresh_air(const Palette& palette) {
    return {find_terrain(palette, "air") ? fresh_name(palette, "air") : "air",
            {150, 176, 204},
            Cost{1},
            true,
            Pattern::air};
}

void add_level(World& world) {
    if (!find_air(world.palette)) world.palette.push_back(fresh_air(world.palette));
    world.map.add_level(*find_air(world.palette));
}

void remove_level(World& world) {
    world.map.remove_level();
    for (auto& [kind, tolls] : world.tolls) tolls.clear_level(world.map.levels());
    std::erase_if(world.tolls, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(world.towns, [&](Point town) { return !world.map.extent().contains(town); });
    keep_passages_within(world, world.map.extent());
}

void keep_passages_within(World& world, Extent map) {
    const auto is_gone = [map](Point tile) { return !map.contains(tile); };
    std::erase_if(world.links,
                  [&](const Link& link) { return is_gone(link.from) || is_gone(link.to); });
    std::erase_if(world.doors,
                  [&](const Door& door) { return door.level >= map.levels || door.rect.empty(); });
    std::erase_if(world.spawners, [&](const Spawner& spawner) {
        return is_gone(spawner.at) || std::ranges::all_of(spawner.exits(), is_gone);
    });
    for (Spawner& spawner : world.spawners) {
        std::vector<Point> exits = spawner.exits();
        std::erase_if(exits, is_gone);
        spawner.set_exits(exits);
        spawner.then = clipped(std::move(spawner.then), map);
    }
}

void rename_kind(World& world, const std::string& name,
                 const std::optional<std::string>& new_name) {
    const auto follow = [&](std::vector<std::string>& names) {
        if (new_name) {
            std::ranges::replace(names, name, *new_name);
        } else {
            std::erase(names, name);
        }
    };
    if (auto tolls = world.tolls.extract(name); tolls && new_name)
        world.tolls.emplace(*new_name, std::move(tolls.mapped()));
    for (Link& link : world.links) follow(link.closed_to);
    for (Door& door : world.doors) {
        if (door.kinds) follow(*door.kinds);
    }
    if (!new_name)
        std::erase_if(world.spawners, [&](const Spawner& spawner) { return spawner.kind == name; });
    for (Spawner& spawner : world.spawners) {
        if (spawner.kind == name) spawner.kind = new_name;
    }
}

}  // namespace wayfare
