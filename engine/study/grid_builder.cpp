#include "engine/study/grid_builder.hpp"

#include <algorithm>
#include <utility>

#include "engine/sim/pricing.hpp"

namespace wayfare {

GridBuilder::GridBuilder(const World& world, pathing::Movement movement, Kind kind)
    : kind_(std::move(kind)), grid_(bare_grid(world, movement, kind_)) {}

Rect GridBuilder::lay_rows(const World& world) {
    constexpr int tiles_at_once = 16'384;
    const int level = level_of(Point{0, next_row_});
    const Rect whole = world.map.bounds(level);
    const Rect band =
        intersection({0, next_row_, whole.width, std::max(tiles_at_once / whole.width, 8)}, whole);
    price_tiles(grid_, world, kind_, band);
    lay_arrows(grid_, world, band);
    lay_tolls(grid_, world, kind_, band);
    next_row_ = band.bottom() < whole.bottom() ? band.bottom() : world.map.bounds(level + 1).y;
    return band;
}

}  // namespace wayfare
