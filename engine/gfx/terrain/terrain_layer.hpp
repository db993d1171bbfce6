#pragma once

#include "engine/formats/levels/game_level.hpp"
#include "engine/gfx/camera.hpp"
#include "engine/gfx/terrain/art_painter.hpp"
#include "engine/gfx/terrain/ground.hpp"
#include "engine/gfx/terrain/growth.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {

/// A level's art, to show in place of the terrain. Tiles that were edited are tinted over it.
struct LevelLook {
    ArtPainter* art = nullptr;        ///< Null for the terrain.
    const World* unedited = nullptr;  ///< What the art is a picture of.
    bool shows_costs = false;         ///< Whether all walls and costs are tinted too.

    friend bool operator==(const LevelLook&, const LevelLook&) = default;
};

/// The picture of the terrain in one viewport. The levels below the camera's show dimly through its
/// air, and the bridges of the one above are laid over it.
///
/// It is as large as the viewport, whatever the size of the map, and is kept between frames. An
/// edit redraws the tiles that it changed, a pan the strips that it uncovers, and only a zoom all.
class TerrainLayer {
public:
    /// Notes that a block of tiles has changed.
    void invalidate(Rect tiles);

    void show(const LevelLook& look);

    /// Brings the picture up to date, and copies it to the camera's viewport.
    void draw(Canvas& canvas, const Camera& camera, const World& world);

private:
    void scroll(Point by, const World& world);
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
    GroundPainter ground_;  // For the present zoom.
    GrowthPainter growth_;
};

}  // namespace wayfare
