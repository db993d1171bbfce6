// Which of a Grid's tiles can be seen through.

#include "pathing/grid/failure.hpp"
#include "pathing/grid/grid.hpp"
#include "pathing/grid/grid_extras.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing {

Sight Grid::sight(Point tile) const {
    return map_.sight.empty() || !extent().contains(tile) ? Sight::usual
                                                          : map_.sight[tiles_->index_of(tile)];
}

bool Grid::blocks_sight(Point tile) const {
    if (sight(tile) == Sight::usual) return is_blocked(tile);
    return sight(tile) == Sight::blocked ||
           (tiles_->marks[tiles_->index_of(tile)] & detail::Tiles::shut) != 0;
}

/// `area` lies on one level.
template <typename SightAt>
void Grid::store_sight(Rect area, SightAt sight_at) {
    Rect changed;
    for_each_tile(area, [&](Point tile) {
        const Sight wanted = sight_at(tile);
        if (wanted == (map_.sight.empty() ? Sight::usual : map_.sight[tiles_->index_of(tile)]))
            return;
        if (map_.sight.empty()) map_.sight.resize(tiles_->size(), tiles_->size());
        map_.sight[tiles_->index_of(tile)] = wanted;
        changed = enclosing(changed, {tile.x, tile.y, 1, 1});
    });
    extras_->row_copies.forget(changed, extent());
    if (!changed.empty()) log_.record({.area = changed});
}

void Grid::set_sight(Rect area, Sight sight) {
    if (sight == Sight::usual && map_.sight.empty()) return;
    extent().for_each_part(area,
                           [&](Rect part) { store_sight(part, [&](Point) { return sight; }); });
}

void Grid::set_sight(Rect area, std::span<const Sight> sights) {
    check_area(area, sights.size());
    store_sight(area, [&](Point tile) { return sights[detail::number_in(area, tile)]; });
}

}  // namespace wayfare::pathing
