#include "engine/gfx/camera.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {
namespace {

int rounded(double value) {
    return static_cast<int>(std::floor(value + 0.5));
}

/// The first pixel whose centre lies in a tile, counted from the map's corner.
int first_pixel(int tile, double zoom) {
    return static_cast<int>(std::ceil(tile * zoom - 0.5));
}

}  // namespace

Point Camera::origin() const {
    return {viewport.x + viewport.width / 2 - rounded((centre.x + 0.5) * zoom),
            viewport.y + viewport.height / 2 - rounded((centre.y + 0.5) * zoom)};
}

Spot Camera::to_screen(Location place) const {
    place = on_level(place, 0);
    const Point corner = origin();
    return {static_cast<float>(corner.x + (place.x + 0.5) * zoom),
            static_cast<float>(corner.y + (place.y + 0.5) * zoom)};
}

Location Camera::to_map(Spot spot) const {
    const Point corner = origin();
    // With room for a brush, so that nothing spills on to another level.
    constexpr int margin = 256;
    const double row = std::clamp<double>((double{spot.y} - corner.y) / zoom - 0.5,
                                          first_row_in_reach + margin, last_row_in_reach - margin);
    return {(double{spot.x} - corner.x) / zoom - 0.5, row + level * pathing::level_pitch};
}

Point Camera::tile_at(Spot spot) const {
    const Location place = to_map(spot);
    return {rounded(place.x), rounded(place.y)};
}

Rect Camera::pixels_of(Rect tiles) const {
    tiles = on_level(tiles, 0);
    const Point corner = origin();
    const int left = first_pixel(tiles.x, zoom);
    const int top = first_pixel(tiles.y, zoom);
    return {corner.x + left, corner.y + top, first_pixel(tiles.right(), zoom) - left,
            first_pixel(tiles.bottom(), zoom) - top};
}

Rect Camera::tiles_in(Rect pixels) const {
    const Point first = tile_at({pixels.x + 0.0F, pixels.y + 0.0F});
    const Point last = tile_at({pixels.right() + 0.0F, pixels.bottom() + 0.0F});
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

void Camera::pan(Spot by) {
    centre = {centre.x - by.x / zoom, centre.y - by.y / zoom};
}

void Camera::zoom_about(Spot spot, double new_zoom) {
    const Point middle{viewport.x + viewport.width / 2, viewport.y + viewport.height / 2};
    const double shrink = 1 / zoom - 1 / new_zoom;
    centre = {centre.x + (spot.x - middle.x) * shrink, centre.y + (spot.y - middle.y) * shrink};
    zoom = new_zoom;
}

double Camera::zoom_to_fit(Rect tiles) const {
    return std::clamp(
        std::min(1.0 * viewport.width / tiles.width, 1.0 * viewport.height / tiles.height) * 0.96,
        0.001, nearest_zoom);
}

void Camera::fit(Rect tiles) {
    centre = {tiles.x + (tiles.width - 1) / 2.0, tiles.y + (tiles.height - 1) / 2.0};
    zoom = zoom_to_fit(tiles);
}

void Camera::keep_within(Rect map) {
    centre = {std::clamp(centre.x, map.x - 0.5, map.right() - 0.5),
              std::clamp(centre.y, map.y - 0.5, map.bottom() - 0.5)};
}

}  // namespace wayfare
