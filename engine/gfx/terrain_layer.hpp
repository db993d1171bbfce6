#pragma once

#include <map>

#include "engine/gfx/camera.hpp"
#include "engine/gfx/tile_art.hpp"

namespace wayfare {

/// The picture of the terrain in one viewport.
///
/// It is as large as the viewport, whatever the size of the map, and is kept between frames. An
/// edit redraws the tiles that it changed, a pan the strips that it uncovers, and only a zoom all.
class TerrainLayer {
public:
    /// Notes that a block of tiles has changed.
    void invalidate(Rect tiles);

    /// Brings the picture up to date, and copies it to the camera's viewport.
    void draw(Canvas& canvas, const Camera& camera, const World& world);

private:
    void scroll(Point by, const World& world);
    void redraw(Rect pixels, const World& world);
    void draw_close(Rect pixels, const World& world);
    void draw_far(Rect pixels, const World& world);

    Canvas picture_;
    Canvas spare_;
    Camera camera_;  // Its viewport is the picture.
    std::vector<Rect> stale_;
    std::map<TileLook, Canvas> art_;  // At the present zoom.
};

}  // namespace wayfare
