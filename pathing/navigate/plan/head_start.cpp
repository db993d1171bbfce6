#include "pathing/navigate/plan/head_start.hpp"

#include <algorithm>
#include <cstdlib>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

std::vector<Point> head_start(const Grid& grid, Point from, Point target) {
    const Point apart = target - from;
    const int length = std::max(std::abs(apart.x), std::abs(apart.y));
    const Tiles& tiles = grid.tiles();
    std::vector<Point> path{from};
    while (std::ssize(path) <= std::min(128, length / 2)) {
        const Index index = tiles.index_of(path.back());
        int best = -1;
        Distance best_gain = 0;
        Distance best_cost = 1;
        for (int d = 0; d < 8; ++d) {
            const Distance gain = steps[d].x * apart.x + steps[d].y * apart.y;
            if (2 * gain < length || (tiles.moves[index] >> d & 1) == 0) continue;
            const Distance cost = tiles.step_cost(index, d);
            if (gain * best_cost <= best_gain * cost) continue;
            best = d;
            best_gain = gain;
            best_cost = cost;
        }
        if (best < 0) break;
        path.push_back(path.back() + steps[best]);
    }
    return path;
}

}  // namespace wayfare::pathing::detail
