#pragma once

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Which part of the map is seen in which part of the screen. It looks straight down, so a place of
/// any level is shown where it would be on another. The places that it gives are on its `level`.
struct Camera {
    static constexpr double nearest_zoom = 160;

    Rect viewport;    ///< In pixels.
    Location centre;  ///< The middle of the viewport, as if on level 0.
    double zoom = 1;  ///< Pixels a tile.
    int level = 0;

    /// The pixel of the map's top left corner. It is a whole one, so that a pan only shifts the
    /// picture.
    Point origin() const;

    Spot to_screen(Location place) const;
    Location to_map(Spot spot) const;
    /// The tile under a spot, which may lie off the map.
    Point tile_at(Spot spot) const;
    /// The pixels that a block of tiles covers.
    Rect pixels_of(Rect tiles) const;
    /// The tiles, on the map or off it, that cover a block of pixels.
    Rect tiles_in(Rect pixels) const;

    /// Turns to a place, and to its level.
    void look_at(Location place) {
        centre = on_level(place, 0);
        level = level_of(place);
    }

    /// Moves the picture by so many pixels.
    void pan(Spot by);
    /// Zooms, keeping the place under `spot` where it is.
    void zoom_about(Spot spot, double new_zoom);
    /// The zoom at which `tiles` just fit.
    double zoom_to_fit(Rect tiles) const;
    void fit(Rect tiles);
    /// Keeps the middle of the viewport on the map.
    void keep_within(Rect map);
};

}  // namespace wayfare
