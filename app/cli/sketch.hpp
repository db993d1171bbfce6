#pragma once

#include <string>
#include <vector>

#include "app/cli/console.hpp"
#include "engine/world/geometry.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare::cli {

/// What to draw over a map in a terminal.
struct Sketch {
    struct Line {
        Location from;
        Location to;
    };
    struct Mark {
        Point tile;
        char letter;
    };

    std::vector<Line> lines{};
    std::vector<Mark> marks{};  ///< Later ones cover earlier ones.
};

/// The map by cost, with the sketch on top. Of a map that is too large for the screen, it shows
/// the part around the sketch, with as many tiles to a character as that needs. Each level that the
/// sketch touches is drawn in turn, with * at the ends of its links.
std::string draw(const pathing::Grid& grid, const Sketch& sketch, Screen screen);

}  // namespace wayfare::cli
