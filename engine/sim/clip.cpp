#include "engine/sim/clip.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

bool lies_in(const Link& link, Rect area) {
    return area.contains(link.from) && area.contains(link.to);
}
bool lies_in(const Door& door, Rect area) {
    return intersection(door.area(), area) == door.area();
}
bool lies_in(const Spawner& spawner, Rect area) {
    bool is_inside =
        intersection(spawner.start(), area) == spawner.start() &&
        std::ranges::all_of(spawner.exits(), [&](Point exit) { return area.contains(exit); });
    with_places(spawner.then, [&](Point place) {
        is_inside = is_inside && area.contains(place);
        return place;
    });
    return is_inside;
}

/// Calls `visit` with the links, the doors and the spawners, and the command that removes one.
void for_each_list(auto& world, auto visit) {
    visit(world.links, command::RemoveLink{});
    visit(world.doors, command::RemoveDoor{});
    visit(world.spawners, command::RemoveSpawner{});
}

void keep_passages_in(World& world, Rect area) {
    for_each_list(world, [&](auto& all, const auto& /*remove*/) {
        std::erase_if(all, [&](const auto& one) { return !lies_in(one, area); });
    });
}

void move_passages(World& world, auto moved) {
    const auto moved_block = [&](Rect was) {
        return block_between(moved({was.x, was.y}), moved({was.right() - 1, was.bottom() - 1}));
    };
    for (Link& link : world.links) {
        link.from = moved(link.from);
        link.to = moved(link.to);
    }
    for (Spawner& spawner : world.spawners) {
        spawner.set_start(moved_block(spawner.start()));
        spawner.to = moved(spawner.to);
        for (Point& exit : spawner.other_exits) exit = moved(exit);
        spawner.then = with_places(std::move(spawner.then), moved);
    }
    for (Door& door : world.doors) {
        const Rect area = moved_block(door.area());
        door.rect = on_level(area, 0);
        door.level = level_of(area);
    }
}

/// Has passages from another scene forget the kinds that this one lacks.
void forget_other_kinds(World& world, const std::vector<Kind>& kinds) {
    const auto is_other = [&](const std::string& name) {
        return place_of(kinds, name) == kinds.size();
    };
    for (Link& link : world.links) std::erase_if(link.closed_to, is_other);
    for (Door& door : world.doors) {
        if (door.kinds) std::erase_if(*door.kinds, is_other);
    }
    for (Spawner& spawner : world.spawners) {
        if (spawner.kind && is_other(*spawner.kind)) spawner.kind.reset();
    }
}

}  // namespace

Clip::Clip(const World& world, Rect area)
    : content_{world.palette, TileMap(area.width, area.height), {}, world.links, world.doors,
               world.spawners} {
    const Point corner{area.x, area.y};
    for_each_tile(area, [&](Point tile) {
        content_.map.set(tile - corner, world.map.at(tile));
        content_.map.set_one_way(tile - corner, world.map.one_way(tile));
    });
    keep_passages_in(content_, area);
    move_passages(content_, [&](Point place) { return place - corner; });
}

void Clip::flip_horizontally() {
    transform(false, {-1, 1});
}
void Clip::flip_vertically() {
    transform(false, {1, -1});
}
void Clip::rotate_right() {
    transform(true, {-1, 1});
}
void Clip::rotate_left() {
    transform(true, {1, -1});
}
void Clip::drop_passages() {
    keep_passages_in(content_, {});
}

void Clip::transform(bool swaps, Point signs) {
    const TileMap& old = content_.map;
    TileMap map(swaps ? old.height() : old.width(), swaps ? old.width() : old.height());
    const auto turned = [&](Point step) {
        if (swaps) std::swap(step.x, step.y);
        return Point{step.x * signs.x, step.y * signs.y};
    };
    const Point first{signs.x < 0 ? map.width() - 1 : 0, signs.y < 0 ? map.height() - 1 : 0};
    const auto moved = [&](Point tile) { return first + turned(tile); };
    for_each_tile(old.bounds(), [&](Point tile) {
        map.set(moved(tile), old.at(tile));
        const Point way = turned(arrow_steps[static_cast<std::size_t>(old.one_way(tile))]);
        map.set_one_way(moved(tile), static_cast<OneWay>(std::ranges::find(arrow_steps, way) -
                                                         arrow_steps.begin()));
    });
    move_passages(content_, moved);
    content_.map = std::move(map);
}

std::vector<Command> Clip::pasting(const World& world, const std::vector<Kind>& kinds,
                                   Point corner) const {
    const int level = level_of(corner);
    const Point shift = on_level(corner, 0);
    const Rect on_the_map{-shift.x, -shift.y, world.map.width(), world.map.height()};
    std::vector<Command> edits;
    for (Patch& patch : patches_in(content_.map, {on_the_map})) {
        const Terrain& terrain = content_.palette[patch.tile.terrain];
        if (!find_terrain(world.palette, terrain.name))
            edits.emplace_back(command::SetTerrain{terrain.name, terrain});
        for (Rect& block : patch.shape)
            block = {block.x + shift.x, block.y + shift.y, block.width, block.height};
        edits.emplace_back(painting(std::move(patch), level, content_.palette));
    }

    World added{.links = content_.links, .doors = content_.doors, .spawners = content_.spawners};
    keep_passages_in(added, on_the_map);
    move_passages(added, [&](Point place) { return place + corner; });
    forget_other_kinds(added, kinds);
    for (Spawner& spawner : added.spawners) spawner.sent = 0;
    const auto add = [&]<typename Set>(const Set&, auto all, const auto& more, const char* stem) {
        for (auto one : more) {
            if (place_of(all, one.name) < all.size()) one.name = fresh_name(all, stem);
            all.push_back(one);
            edits.emplace_back(Set{one.name, one});
        }
    };
    add(command::SetLink{}, world.links, added.links, "link");
    add(command::SetDoor{}, world.doors, added.doors, "door");
    add(command::SetSpawner{}, world.spawners, added.spawners, "spawner");
    return edits;
}

std::vector<Command> removing_passages(const World& world, Rect area) {
    std::vector<Command> edits;
    for_each_list(world, [&]<typename Remove>(const auto& all, const Remove&) {
        for (const auto& one : all) {
            if (lies_in(one, area)) edits.emplace_back(Remove{one.name});
        }
    });
    return edits;
}

command::Paint erasing(const World& world, Rect area) {
    return {.rects = {on_level(area, 0)},
            .terrain = world.palette[ground_of(world.palette, level_of(area))].name,
            .level = level_of(area),
            .one_way = OneWay::none};
}

}  // namespace wayfare
