#include "pathing/route/grown_tree.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

void GrownTree::start(std::span<const Point> points, Point root) {
    points_.assign(points.begin(), points.end());
    unjoined_ = points.size() - 1;
    dry_ = false;
    tree_ = {};
    flood_.reset();
    flood_.seed(root, 0);
}

Work GrownTree::step() {
    const std::optional<Point> tile = flood_.settle();
    if (!tile) {
        dry_ = true;
    } else if (flood_.cost(*tile) > 0 && std::ranges::binary_search(points_, *tile)) {
        return join(*tile);
    } else {
        flood_.spread(*tile);
    }
    return flood_.price();
}

Work GrownTree::join(Point point) {
    --unjoined_;
    tree_.cost += flood_.cost(point);
    Work work = 0;
    for (Point tile = point; flood_.cost(tile) > 0; tile = tree_.edges.back().to, ++work) {
        tree_.edges.push_back({tile, flood_.parent(tile)});
        flood_.seed(tile, 0);
    }
    return work;
}

}  // namespace wayfare::pathing::detail
