#pragma once

#include <array>
#include <cstdint>

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// A texture of opacities, such as the letters of a font.
struct Stencil {
    const std::uint8_t* coverage = nullptr;
    int width = 0;
    int height = 0;
};

struct Vertex {
    Spot at;
    Spot in_stencil;  ///< From 0,0 to 1,1.
    std::array<std::uint8_t, 4> rgba;
};

/// Inks the pixels whose centres lie in a triangle, so that triangles which share an edge neither
/// overlap nor leave a gap.
void draw_triangle(Canvas& canvas, std::array<Vertex, 3> corners, const Stencil& stencil);

}  // namespace wayfare
