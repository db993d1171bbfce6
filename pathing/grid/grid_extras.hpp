#pragma once

#include "pathing/grid/grid.hpp"
#include "pathing/grid/jump_rows.hpp"
#include "pathing/grid/regions.hpp"
#include "pathing/grid/row_copies.hpp"

namespace wayfare::pathing {

/// The parts of a Grid that a game need not compile.
struct Grid::Extras {
    explicit Extras(const detail::Tiles& tiles) : jump_rows(tiles), regions(tiles) {}

    detail::JumpRows jump_rows;
    detail::Regions regions;
    detail::RowCopies row_copies;
};

}  // namespace wayfare::pathing
