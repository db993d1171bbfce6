#include "pathing/route/smoothing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "pathing/grid/failure.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/route/straighten.hpp"

// A curve is the straightened route with each corner replaced by a bend: the widest of a few sizes
// that is walkable and adds no more than that corner's share of the allowed excess. A corner that
// has room for none stays sharp. Every piece is checked as it will be handed out, after rounding,
// so the promises do not rest on the geometry.

namespace wayfare::pathing {
namespace {

using detail::Milestone;
using detail::Surveyor;

constexpr double allowed_excess = 0.019;  // Leaves a margin under the promised 2%.
constexpr double widest_bend = 12;
constexpr double tightest_bend = 0.1;
constexpr int lattice_steps = 1024;

/// How far a point of a bend lies from the corner towards each of the bend's two ends.
struct Blend {
    double before;
    double after;
};

Blend quadratic_bezier(double t) {
    return {(1 - t) * (1 - t), t * t};
}

// The two spans of a uniform cubic B-spline whose control points are the corner and two more on
// each leg, evenly spaced. It meets the legs with no jump in curvature.
Blend cubic_bspline(double t) {
    const double s = 2 * std::min(t, 1 - t);
    const double far = s * s * s / 6;
    const double near = 1 - s + far;
    return t <= 0.5 ? Blend{near, far} : Blend{far, near};
}

// Never on the border of two tiles, where a curve could run along a wall or rest on its corner.
double on_lattice(double coordinate) {
    auto steps = std::llround((coordinate + 1) * lattice_steps);
    if (steps % lattice_steps == lattice_steps / 2) ++steps;
    return static_cast<double>(steps) / lattice_steps - 1;
}

double length_of(Point leg) {
    return std::sqrt(static_cast<double>(leg.x * leg.x + leg.y * leg.y));
}

class CornerRounding {
public:
    CornerRounding(Surveyor& surveyor, Blend (*shape)(double))
        : surveyor_(surveyor), shape_(shape) {}

    Curve along(std::span<const Milestone> route) {
        curve_.points = {centre_of(route.front().tile)};
        ahead_ = to_cost(route[1].paid);
        for (std::size_t i = 1; i + 1 < route.size(); ++i) {
            round(route[i - 1], route[i], route[i + 1]);
        }
        curve_.points.push_back(centre_of(route.back().tile));
        curve_.cost += ahead_;
        return std::move(curve_);
    }

private:
    void round(const Milestone& before, const Milestone& corner, const Milestone& after) {
        const double next_leg = to_cost(after.paid - corner.paid);
        const double limit =
            ahead_ + next_leg + allowed_excess * to_cost(after.paid - before.paid) / 2;
        const Point back = before.tile - corner.tile;
        const Point on = after.tile - corner.tile;
        const bool turns = back.x * on.y != back.y * on.x;
        double size = std::min({length_of(back) / 2, length_of(on) / 2, widest_bend});
        while (turns && size >= tightest_bend) {
            draw_bend(corner.tile, back, on, size);
            if (keep_bend(centre_of(after.tile), limit)) return;
            size /= 2;
        }
        curve_.points.push_back(centre_of(corner.tile));
        curve_.cost += ahead_;
        ahead_ = next_leg;
    }

    void draw_bend(Point corner, Point back, Point on, double size) {
        const int pieces = size < 1 ? 4 : size < 4 ? 8 : 16;
        const double back_share = size / length_of(back);
        const double on_share = size / length_of(on);
        bend_.clear();
        for (int i = 0; i <= pieces; ++i) {
            const Blend blend = shape_(static_cast<double>(i) / pieces);
            const double a = blend.before * back_share;
            const double b = blend.after * on_share;
            bend_.push_back({on_lattice(corner.x + a * back.x + b * on.x),
                             on_lattice(corner.y + a * back.y + b * on.y)});
        }
    }

    // Rounding shifts the bend's ends a little off the legs, so those are priced anew as well.
    bool keep_bend(Location next_corner, double limit) {
        const auto bend = surveyor_.price(bend_);
        if (!bend || surveyor_.meets_timed_door(bend_)) return false;
        const auto in = surveyor_.price(std::array{curve_.points.back(), bend_.front()});
        const auto out = surveyor_.price(std::array{bend_.back(), next_corner});
        if (!in || !out || *in + *bend + *out > limit) return false;
        for (const Location point : bend_) {
            if (point != curve_.points.back()) curve_.points.push_back(point);
        }
        curve_.cost += *in + *bend;
        ahead_ = *out;
        return true;
    }

    Surveyor& surveyor_;
    Blend (*shape_)(double);
    Curve curve_;
    double ahead_ = 0;  // The cost from the curve's last point straight to the next corner.
    std::vector<Location> bend_;
};

Curve with_sharp_corners(std::span<const Milestone> route) {
    Curve curve{.cost = to_cost(route.back().paid)};
    curve.points.reserve(route.size());
    for (const Milestone& milestone : route) curve.points.push_back(centre_of(milestone.tile));
    return curve;
}

/// Shapes a path that takes no link.
Curve shape_stretch(const Grid& grid, std::span<const Point> path, Smoothing smoothing) {
    Surveyor surveyor(grid);
    const auto route = smoothing == Smoothing::none ? detail::milestones_of(surveyor, path)
                                                    : detail::straighten(surveyor, path);
    if (route.empty()) {
        detail::refuse("the path to smooth is not walkable; search for it again");
    }

    const bool rounded = smoothing == Smoothing::bezier || smoothing == Smoothing::bspline;
    const auto shape = smoothing == Smoothing::bezier ? quadratic_bezier : cubic_bspline;
    Curve curve = rounded && route.size() > 2 ? CornerRounding(surveyor, shape).along(route)
                                              : with_sharp_corners(route);
    curve.work = surveyor.work();
    return curve;
}

}  // namespace

std::optional<std::string> refusal(Smoothing smoothing, Movement movement) {
    if (smoothing != Smoothing::none && movement.diagonal_length == DiagonalLength::textbook) {
        return "smoothing measures true lengths, so it cannot be used with a diagonal length of "
               "1.4; choose sqrt2, or no smoothing";
    }
    return std::nullopt;
}

Curve smooth(const Grid& grid, std::span<const Point> path, Smoothing smoothing) {
    if (const auto reason = refusal(smoothing, grid.movement())) {
        detail::refuse(*reason);
    }
    const auto is_link = [&](Point from, Point to) {
        return smoothing == Smoothing::none ? grid.takes_link(from, to)
                                            : detail::link_beats_segment(grid, from, to);
    };
    if (path.empty() || grid.tiles().hops.empty()) return shape_stretch(grid, path, smoothing);

    Curve whole;
    for (const std::span<const Point> stretch : detail::split_between(path, is_link)) {
        const Curve part = shape_stretch(grid, stretch, smoothing);
        whole.points.insert(whole.points.end(), part.points.begin(), part.points.end());
        whole.cost += part.cost;
        whole.work += part.work;
        if (const std::size_t first = stretch.data() - path.data(); first > 0)
            whole.cost += to_cost(*grid.step_cost(path[first - 1], path[first]));
    }
    return whole;
}

}  // namespace wayfare::pathing
