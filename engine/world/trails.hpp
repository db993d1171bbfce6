#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/world/noise.hpp"

namespace wayfare::landscape {

/// Pairs of places, by their numbers, that join them all as a tree with the shortest links.
std::vector<std::pair<int, int>> shortest_links(std::span<const Point> places);

/// A growing network of winding lines, such as roads or rivers.
///
/// Each trail is the cheapest way over a coarse lattice, smoothed. Earlier trails are cheap to
/// follow, so later ones join them at junctions. The search is its own and not the library's,
/// whose choice among equal routes may change, while a seed must give the same map for ever.
class Trails {
public:
    static constexpr int least_effort = 10;

    /// `effort_at` prices a tile, from least_effort up.
    Trails(Rect map, const std::function<int(Point)>& effort_at);

    /// Adds a trail, and calls `draw` with each tile of the parts that are new. With the earlier
    /// trails, those tiles join snapped(from) and snapped(to) by straight or diagonal steps.
    void add(Point from, Point to, const std::function<void(Point)>& draw);

    /// The tile of the lattice that stands for `tile`.
    static Point snapped(Point tile) {
        return {tile.x - tile.x % Field::spacing, tile.y - tile.y % Field::spacing};
    }

private:
    struct Node {
        int effort = 0;
        std::optional<Point> drawn_at{};  ///< Where smoothing put the trail that runs through it.
    };

    Node& node(Point cell) { return nodes_[cell.y * lattice_.width + cell.x]; }
    std::vector<Point> cheapest_cells(Point from, Point to);
    void draw_stretch(std::span<const Point> cells, const std::function<void(Point)>& draw);

    Rect lattice_;
    std::vector<Node> nodes_;
};

}  // namespace wayfare::landscape
