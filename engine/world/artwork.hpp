#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/world/affine.hpp"
#include "engine/world/image.hpp"
#include "engine/world/palette.hpp"

// How a game draws its level, whichever editor it came from. Places are in tiles, with the first
// tile reaching from 0,0 to 1,1.
namespace wayfare {

/// A part of a sheet, and where it is drawn.
struct Picture {
    std::size_t sheet = 0;
    Rect area{};     ///< In the sheet's pixels. An empty one draws nothing.
    Affine place{};  ///< Takes the square from 0,0 to 1,1 to where it goes, flips and all.
    double opacity = 1;
};

/// A block of cells, each with the number of a picture that is placed from its top left corner.
struct PictureBlock {
    Rect area;
    std::vector<std::uint32_t> cells;
};

/// How a layer's colours combine with those below it. These are the blend modes of CSS and SVG.
enum class Blend {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
};

struct ArtLayer {
    double opacity = 1;
    Colour tint{255, 255, 255};
    Location offset{};
    Point order{1, 1};  ///< Which way the columns and rows are drawn, where pictures overlap.
    std::vector<PictureBlock> blocks{};
    std::vector<Picture> sprites{};  ///< Pictures that lie anywhere, drawn in this order.
    Blend blend = Blend::normal;
};

struct Artwork {
    std::vector<Image> sheets;
    std::vector<Picture> pictures;  ///< Those of the blocks. Number 0 is none.
    std::vector<ArtLayer> layers;   ///< From the bottom up.
    Colour background{40, 44, 52};

    bool empty() const { return sheets.empty() || layers.empty(); }
};

}  // namespace wayfare
