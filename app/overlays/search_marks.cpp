#include "app/overlays/search_marks.hpp"

#include <algorithm>
#include <array>

#include "engine/gfx/sprite.hpp"

namespace wayfare {

void SearchMarks::draw(const MapPainter& painter) const {
    // Deep within a search every tile is closed, and marking them all would only muddy the map.
    const Rect seen = on_level(painter.visible(), 0);
    const Rect searched = marks_.written();
    const double strength = std::clamp(
        8.0 * seen.area() /
                std::max<double>(searched.width * std::min(searched.height, map_height_), 1) -
            1.5,
        0.0, 1.0);
    // Close up a tile gets a small mark, which leaves its art as it is.
    if (const float tile = painter.tile_size(); tile >= 7) {
        const float unit = std::min(tile, 60.0F) * painter.scale();
        const Sprite open(unit, 0.4F, [](const Sketch& sketch) {
            sketch.box({-0.15F, -0.15F}, {0.15F, 0.15F}, {colours::open_tile, 0.9});
        });
        const Sprite closed(unit, 0.2F, [&](const Sketch& sketch) {
            sketch.blob({}, 0.1F, {colours::closed_tile, 0.7 * strength});
        });
        for_each_tile(intersection(painter.visible(), marks_.written()), [&](Point place) {
            if (const Mark mark = marks_.at(place); mark != Mark::none)
                (mark == Mark::open ? open : closed)
                    .stamp(painter.canvas(),
                           pixel_at(painter.camera().to_screen(centre_of(place))));
        });
        return;
    }
    // From afar the open tiles are a thin rim, which must be bright to be seen.
    const std::array<Ink, 3> inks{
        Ink{}, {colours::open_tile, 0.9}, {colours::closed_area, 0.28 * strength}};
    painter.shade(marks_.written(),
                  [&](Point tile) { return inks[static_cast<int>(marks_.at(tile))]; });
}

}  // namespace wayfare
