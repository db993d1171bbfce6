#pragma once

#include "engine/sim/kind.hpp"

namespace wayfare {

/// Does what make_grid() does, some rows at a time.
class GridBuilder {
public:
    GridBuilder(const World& world, pathing::Movement movement, Kind kind);

    /// Lays the next rows, and returns them. It must not be done, and `world` must have kept
    /// its size.
    Rect lay_rows(const World& world);
    bool done() const { return next_row_ >= grid_.extent().all().bottom(); }

    const pathing::Grid& grid() const { return grid_; }

private:
    Kind kind_;
    pathing::Grid grid_;
    int next_row_ = 0;
};

}  // namespace wayfare
