#include "engine/formats/levels/objects.hpp"

#include <algorithm>
#include <utility>

#include "engine/formats/levels/marks.hpp"

namespace wayfare {

ObjectUse use_suggested_by(std::string_view name) {
    if (has_word(name, {"key", "button", "switch", "lever"})) return ObjectUse::none;
    if (has_word(name, {"door", "doorway", "gate", "hatch", "portcullis"})) return ObjectUse::door;
    if (has_word(name, {"exit", "goal", "finish", "warp", "portal", "teleport", "teleporter"}))
        return ObjectUse::exit;
    if (has_word(name, {"spawn", "spawner", "spawnpoint", "start", "entrance", "player"}))
        return ObjectUse::spawner;
    return ObjectUse::none;
}

std::string without_number(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789 _-");
    return std::string(last == std::string_view::npos ? name : name.substr(0, last + 1));
}

std::optional<LevelObject> object_over(Box box, Rect map, std::string name, std::string sort) {
    // A place on the edge between two tiles belongs to the later one, however it was rounded.
    constexpr double hair = 1e-6;
    const Point middle{floor_of((box.low.x + box.high.x) / 2 + hair),
                       floor_of((box.low.y + box.high.y) / 2 + hair)};
    if (!map.contains(middle)) return std::nullopt;
    const auto nearest_corner = [](Location place) {
        return Point{floor_of(place.x + 0.5 - hair), floor_of(place.y + 0.5 - hair)};
    };
    const Point low = nearest_corner(box.low);
    const Point size = nearest_corner(box.high) - low;
    const Rect area{size.x > 0 ? low.x : middle.x, size.y > 0 ? low.y : middle.y,
                    std::max(size.x, 1), std::max(size.y, 1)};
    const Rect on_map = intersection(area, map);
    return LevelObject{std::move(name), middle,
                       on_map.empty() ? Rect{middle.x, middle.y, 1, 1} : on_map, std::move(sort)};
}

}  // namespace wayfare
