#pragma once

#include <cstdint>
#include <vector>

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Draws what ImGui has laid out, on a canvas that still holds the last frame. Over the map it
/// draws everything. Round the map, it draws only the bands of rows whose triangles have changed.
class WidgetPainter {
public:
    /// Returns the areas that may differ from the last frame, with the map among them.
    std::vector<Rect> paint(Canvas& canvas, Rect map);
    /// Has the next frame drawn whole.
    void forget() { bands_.clear(); }

private:
    std::vector<Rect> stale_areas(Rect screen, Rect map);

    Rect map_;
    std::vector<std::uint64_t> bands_;  // A hash of the triangles in each.
};

}  // namespace wayfare
