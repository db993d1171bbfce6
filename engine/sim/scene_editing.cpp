#include "engine/sim/scene_editing.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "engine/sim/editing.hpp"
#include "engine/sim/resizing.hpp"

namespace wayfare {
namespace {

struct SceneEditor {
    Scene& scene;
    World& world = scene.world;

    template <typename Named>
    static void remove_named(std::vector<Named>& all, const std::string& name) {
        all.erase(all.begin() + place_of(all, name));
    }

    void operator()(const command::Paint& paint) const {
        paint_tiles(world, paint);
        paint_tolls(world, scene.kinds, paint);
    }
    void operator()(const command::AddLevel& /*add*/) const { add_level(world); }
    void operator()(const command::RemoveLevel& /*remove*/) const { remove_level(world); }
    void operator()(const command::Resize& resize) const {
        world = resized(world, resize.area);
        if (resize.towns) world.towns = *resize.towns;
        scene.agents = renumbered(crop_agents(numbered(scene.agents), resize.area));
        scene.annotations = cropped(scene.annotations, resize.area, world.map.levels());
    }

    void operator()(const command::SetLink& set) const {
        put_named(world.links, set.name, set.link);
    }
    void operator()(const command::SetDoor& set) const {
        put_named(world.doors, set.name, set.door);
    }
    void operator()(const command::SetSpawner& set) const {
        put_named(world.spawners, set.name, set.spawner);
    }
    void operator()(const command::RemoveLink& link) const { remove_named(world.links, link.name); }
    void operator()(const command::RemoveDoor& door) const { remove_named(world.doors, door.name); }
    void operator()(const command::RemoveSpawner& spawner) const {
        remove_named(world.spawners, spawner.name);
    }

    void operator()(const command::SetTerrain& set) const { set_terrain(world, scene.kinds, set); }
    void operator()(const command::RemoveTerrain& remove) const {
        remove_terrain(world, scene.kinds, remove);
    }

    void operator()(const command::SetKind& set) const {
        const std::size_t count = scene.kinds.size();
        if (place_of(scene.kinds, set.name) == count) {
            const auto place = std::clamp<std::size_t>(set.place.value_or(count), 1, count);
            scene.kinds.insert(scene.kinds.begin() + place, set.kind);
        } else {
            put_named(scene.kinds, set.name, set.kind);
            rename_kind(world, set.name, set.kind.name);
        }
    }
    void operator()(const command::RemoveKind& remove) const {
        rename_kind(world, remove.name, std::nullopt);
        remove_named(scene.kinds, remove.name);
    }

    void operator()(const command::Set& set) const {
        scene.settings = changed(scene.settings, set);
    }

    /// The other commands are for agents.
    void operator()(const auto& /*order*/) const {}
};

}  // namespace

void edit_scene(Scene& scene, const Command& command) {
    std::visit(SceneEditor{scene}, command);
}

Annotations cropped(Annotations placed, Rect area, int levels) {
    const auto move = [&](Point& place) {
        place = clamped(place, on_level(area, level_of(place))) - Point{area.x, area.y};
    };
    for (std::optional<Point>* marker : {&placed.start, &placed.goal}) {
        if (*marker && level_of(**marker) >= levels) marker->reset();
        if (*marker) move(**marker);
    }
    std::erase_if(placed.pins, [&](Point pin) {
        return level_of(pin) >= levels || !area.contains(on_level(pin, 0));
    });
    std::ranges::for_each(placed.pins, move);
    if (placed.baseline)
        placed.baseline->corner = clamped(placed.baseline->corner + Point{area.x, area.y},
                                          Rect{0, 0, 1, 1}.grown(Baseline::farthest_corner));
    return placed;
}

}  // namespace wayfare
