#pragma once

#include <span>

#include "engine/gfx/map_painter.hpp"
#include "engine/study/tile_pages.hpp"

namespace wayfare {

/// The first value that is not `Value{}` at any position from which a body covers `tile`. A tint
/// that goes by it reaches up to the walls, as the bodies do.
template <typename Value>
Value under_a_body(const TilePages<Value>& values, Point tile, int body_width) {
    const int ahead = body_width / 2;
    for (int y = 0; y < body_width; ++y) {
        for (int x = 0; x < body_width; ++x) {
            if (const Value value = values.at(tile + Point{x - ahead, y - ahead}); value != Value{})
                return value;
        }
    }
    return {};
}

/// Shows the tiles that a tool would paint. Close up, where tiles may bear numbers, it draws little
/// more than their edge.
void draw_footprint(const MapPainter& painter, std::span<const Rect> shape, Rgb colour);

}  // namespace wayfare
