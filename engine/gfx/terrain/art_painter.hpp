#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/gfx/camera.hpp"
#include "engine/world/artwork.hpp"

namespace wayfare {

/// Draws a level's own art.
///
/// Close up, each picture is scaled once for the zoom and then stamped wherever it lies. From afar
/// that would be millions of stamps, so the whole level is drawn once at a few pixels a tile, and
/// that overview is sampled. Either way a frame costs about as much as its pixels.
class ArtPainter {
public:
    /// `art` must outlive it. `map` is the level's tiles.
    ArtPainter(const Artwork& art, Rect map);

    /// Fills the canvas's clip, which must lie on the map.
    void paint(Canvas& canvas, const Camera& camera);

private:
    /// A picture at the present zoom, as 0xAARRGGBB with the colours multiplied by the opacity.
    struct Stamp {
        Box box;  ///< In tiles, from its cell's corner.
        Point size{};
        std::vector<std::uint32_t> pixels{};  ///< None if it is too large to keep.
        bool opaque = true;
    };

    /// `origin` is the pixel of the map's top left corner.
    void paint_layers(Canvas& canvas, Point origin, double zoom);
    void paint_block(Canvas& canvas, Point origin, const ArtLayer& layer,
                     const PictureBlock& block);
    const Stamp& stamp_of(std::uint32_t picture);
    void paint_from_overview(Canvas& canvas, const Camera& camera);

    const Artwork& art_;
    Rect map_;
    Box reach_{{0, 0}, {1, 1}};  // How far from its cell's corner any picture goes.
    int overview_zoom_;
    Canvas overview_;
    double zoom_ = 0;
    std::vector<std::optional<Stamp>> stamps_;
    std::size_t stamp_pixels_ = 0;
};

}  // namespace wayfare
