#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

/// The ways to shape a route.
enum class Smoothing {
    none,     ///< The path as it is.
    line,     ///< Straight lines wherever they cost no more.
    bezier,   ///< Those lines, with corners rounded by Bezier curves.
    bspline,  ///< A B-spline along those lines.
};

/// A shaped route.
struct Curve {
    std::vector<Location> points;  ///< Joined by straight segments or links, from start to goal.
    double cost = 0;               ///< The cost of those, with no turn cost.
    Work work = 0;                 ///< The work that shaping it took.
};

/// Returns why this smoothing cannot be used with these movement rules, or nothing if it can.
std::optional<std::string> refusal(Smoothing smoothing, Movement movement);

/// Smooths a walkable path. The curve enters no wall, obeys the diagonal rule and the arrows, and
/// keeps the path's links. With `line` it costs no more than the path, and with the others at most
/// 2% more. Throws std::invalid_argument if refusal() rejects the smoothing, or the path is not
/// walkable.
Curve smooth(const Grid& grid, std::span<const Point> path, Smoothing smoothing);

}  // namespace wayfare::pathing
