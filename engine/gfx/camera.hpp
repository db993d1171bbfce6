#pragma once

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Which part of the map is seen in which part of the screen.
struct Camera {
    static constexpr double nearest_zoom = 160;

    Rect viewport;    ///< In pixels.
    Location centre;  ///< The place in the middle of the viewport.
    double zoom = 1;  ///< Pixels a tile.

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
