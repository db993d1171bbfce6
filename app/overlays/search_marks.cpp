#include "app/overlays/search_marks.hpp"

namespace wayfare {

void SearchMarks::reset(Rect map) {
    columns_ = map.width / block_side + 1;
    blocks_.clear();
    blocks_.resize(static_cast<std::size_t>(columns_) * (map.height / block_side + 1));
    marked_ = {};
}

Mark SearchMarks::at(Point tile) const {
    if (!marked_.contains(tile)) return Mark::none;
    const std::unique_ptr<Block>& block = blocks_[block_of(tile)];
    return block ? (*block)[place_of(tile)] : Mark::none;
}

void SearchMarks::set(Point tile, Mark mark) {
    std::unique_ptr<Block>& block = blocks_[block_of(tile)];
    if (!block) {
        block = std::make_unique<Block>();
        marked_ = enclosing(marked_, {tile.x - tile.x % block_side, tile.y - tile.y % block_side,
                                      block_side, block_side});
    }
    (*block)[place_of(tile)] = mark;
}

void SearchMarks::draw(const MapPainter& painter) const {
    // From afar the open tiles are a thin rim, which must be bright to be seen.
    const bool far = painter.tile_size() < 8;
    const std::array<Ink, 3> inks{
        Ink{}, {colours::open_tile, far ? 0.9 : 0.5}, {colours::closed_tile, far ? 0.3 : 0.2}};
    painter.shade(marked_, [&](Point tile) { return inks[static_cast<int>(at(tile))]; });
}

}  // namespace wayfare
