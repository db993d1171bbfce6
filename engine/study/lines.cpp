#include "engine/study/lines.hpp"

#include <algorithm>

namespace wayfare {

std::vector<Location> line_through(std::span<const Point> tiles) {
    std::vector<Location> line(tiles.size());
    std::ranges::transform(tiles, line.begin(), pathing::centre_of);
    return line;
}

std::vector<Crossing> crossings_of(std::span<const Location> line) {
    std::vector<Crossing> crossings;
    for (std::size_t i = 1; i < line.size(); ++i) {
        pathing::append_crossings(line[i - 1], line[i], crossings);
    }
    return crossings;
}

}  // namespace wayfare
