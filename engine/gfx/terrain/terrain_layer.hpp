#pragma once

#include <limits>

#include "engine/formats/levels/game_level.hpp"
#include "engine/gfx/camera.hpp"
#include "engine/gfx/terrain/art_edits.hpp"
#include "engine/gfx/terrain/ground.hpp"
#include "engine/gfx/terrain/growth.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {

/// The picture of the terrain in one viewport. The levels below the camera's show dimly through its
/// air, and the bridges of the one above are laid over it.
///
/// It is as large as the viewport, whatever the size of the map, and is kept between frames. An
/// edit redraws the tiles that it changed, and a pan the strips that it uncovers. A zoom stretches
/// the picture, which is then redrawn band by band.
class TerrainLayer {
public:
    /// Notes that a block of tiles has changed.
    void invalidate(Rect tiles);

    void show(const LevelLook& look);

    /// Brings the picture up to date, and copies it to the camera's viewport. After
    /// `most_ms`, it leaves the rest of a stretched picture for later frames.
    void draw(Canvas& canvas, const Camera& camera, const World& world,
              double most_ms = std::numeric_limits<double>::infinity());

private:
    void follow_camera(const Camera& before, const World& world);
    void redraw(Rect pixels, const World& world);
    void draw_over_art(Rect pixels, const World& world);
    void draw_upper_level(Rect pixels, const World& world, int level);
    void draw_close(Rect pixels, const World& world, int level);
    template <typename InkAt>
    void tint(Rect pixels, const TileMap& map, int level, InkAt ink_at);
    void draw_far(Rect pixels, const World& world);

    LevelLook look_;
    Canvas picture_;
    Canvas spare_;
    Camera camera_;  // Its viewport is the picture.
    std::vector<Rect> stale_;
    int rough_bands_ = 0;  // How many are still stretched.
    int next_band_ = 0;
    GroundPainter ground_;  // For the present zoom.
    GrowthPainter growth_;
};

}  // namespace wayfare
