#include "app/overlays/search_marks.hpp"
#include <array>

namespace wayfare {

void SearchMarks::draw(const MapPainter& painter) const {
    // From afar the open tiles are a thin rim, which must be bright to be seen.
    const bool far = painter.tile_size() < 8;
    const std::array<Ink, 3> inks{
        Ink{}, {colours::open_tile, far ? 0.9 : 0.5}, {colours::closed_tile, far ? 0.3 : 0.2}};
    painter.shade(marks_.written(),
                  [&](Point tile) { return inks[static_cast<int>(marks_.at(tile))]; });
}

}  // namespace wayfare
