#include "app/overlays/building_overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "engine/sim/building.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

constexpr Rgb door_wood = 0xb5651d;
constexpr Rgb dark_wood = 0x3a2210;
constexpr Rgb step_stone = 0xe6dfd2;

/// Draws in a frame of its own, in tiles: `along` one way, and `across` to the right of that.
class TurnedPen {
public:
    TurnedPen(const MapPainter& painter, Location origin, Location along)
        : painter_(painter), origin_(origin), along_(along) {}

    Location at(double along, double across) const {
        return {origin_.x + along * along_.x - across * along_.y,
                origin_.y + along * along_.y + across * along_.x};
    }

    /// With `margin` pixels more on every side.
    void box(Location low, Location high, Ink ink, float margin = 0) const {
        const auto spot = [&](double along, double across) {
            return painter_.camera().to_screen(at(along, across));
        };
        painter_.canvas().polygon(std::array{spot(low.x, low.y), spot(high.x, low.y),
                                             spot(high.x, high.y), spot(low.x, high.y)},
                                  ink, margin * painter_.scale());
    }

private:
    const MapPainter& painter_;
    Location origin_;
    Location along_;
};

/// A door runs between the walls that it is hung on, or else along its longer side.
bool runs_along_its_row(const World& world, Rect area) {
    const Point middle{area.x + area.width / 2, area.y + area.height / 2};
    const auto walls = [&](Point one, Point other) {
        return (is_masonry(world, one) ? 1 : 0) + (is_masonry(world, other) ? 1 : 0);
    };
    const int in_row = walls({area.x - 1, middle.y}, {area.right(), middle.y});
    const int in_column = walls({middle.x, area.y - 1}, {middle.x, area.bottom()});
    return in_row != in_column ? in_row > in_column : area.width >= area.height;
}

void draw_leaf(const TurnedPen& pen, Location low, Location high, double alpha = 1) {
    pen.box(low, high, {dark_wood, alpha}, 1);
    pen.box(low, high, {door_wood, alpha}, -0.3F);
}

/// `half` is half the door's width. A wide one has two leaves.
void draw_shut_leaves(const MapPainter& painter, const TurnedPen& pen, double half, double alpha) {
    constexpr double thick = 0.19;
    const bool is_double = half > 0.5;
    draw_leaf(pen, {-half, -thick}, {is_double ? 0 : half, thick}, alpha);
    if (is_double) draw_leaf(pen, {0, -thick}, {half, thick}, alpha);
    for (const double handle : {0.2, is_double ? -0.2 : 0.2})
        painter.disc(pen.at(handle, 0), painter.tile_size() * 0.07F, colours::accent);
}

void draw_open_leaves(const MapPainter& painter, const TurnedPen& pen, double half) {
    constexpr double thick = 0.16;
    constexpr double length = 0.85;
    pen.box({-half, -0.19}, {half, 0.19}, {colours::good, 0.55});
    for (const double side : {-1.0, 1.0}) {
        const double hinge = side * (half - thick / 2);
        std::array<Location, 7> swing;
        for (std::size_t i = 0; i < swing.size(); ++i) {
            const double angle = std::numbers::pi / 2 * static_cast<double>(i) / (swing.size() - 1);
            swing[i] = pen.at(hinge - side * length * std::cos(angle), length * std::sin(angle));
        }
        painter.polyline(swing, 1.2F, {door_wood, 0.8});
        draw_leaf(pen, {hinge - thick / 2, 0}, {hinge + thick / 2, length});
        if (half <= 0.5) break;
    }
}

/// Along a lane from its top, with the length of that in tiles.
std::pair<TurnedPen, double> pen_down(const MapPainter& painter, const Link& lane) {
    const bool descends = level_of(lane.from) > level_of(lane.to);
    const Point top = on_level(descends ? lane.from : lane.to, painter.camera().level);
    const Point way = on_level(descends ? lane.to : lane.from, painter.camera().level) - top;
    const double length = std::hypot(way.x, way.y);
    const Location along = length > 0 ? Location{way.x / length, way.y / length} : Location{0, 1};
    return {{painter, centre_of(top), along}, length};
}

void draw_steps(const MapPainter& painter, const Link& lane) {
    const auto [pen, length] = pen_down(painter, lane);
    const int steps = static_cast<int>((length + 1) * (painter.tile_size() >= 14 ? 3 : 1.5));
    const double tread = (length + 1) / steps;
    for (int step = 0; step < steps; ++step) {
        const double start = step * tread - 0.5;
        const Rgb colour = darker(step_stone, 130 * step / steps);
        pen.box({start, -0.5}, {start + tread, 0.5}, colour, 0.5F);
        if (step > 0) pen.box({start, -0.5}, {start + tread / 4, 0.5}, darker(colour, 110), 0.3F);
    }
}

/// It points the way that an agent can go: from this level, or one way only.
void draw_way_on(const MapPainter& painter, const Link& lane) {
    const auto [pen, length] = pen_down(painter, lane);
    const int top = std::max(level_of(lane.from), level_of(lane.to));
    const bool is_at_top = painter.camera().level == top;
    const double way = (lane.one_way ? level_of(lane.from) == top : is_at_top) ? 1 : -1;
    const double middle = is_at_top ? 0 : length;
    const std::array arrow{pen.at(middle - way * 0.14, -0.24), pen.at(middle + way * 0.14, 0),
                           pen.at(middle - way * 0.14, 0.24)};
    const Rgb colour = is_at_top ? dark_wood : colours::white;
    painter.polyline(arrow, std::clamp(painter.tile_size() / 10, 1.5F, 5.0F),
                     lane.one_way ? mix(colour, 0x1d7fff, 200) : colour);
}

}  // namespace

void draw_door(const MapPainter& painter, const World& world, const Door& door, std::int64_t tick) {
    const Rect area = door.area();
    const Location middle{area.x + (area.width - 1) / 2.0, area.y + (area.height - 1) / 2.0};
    if (is_walled_up(world, area)) {
        painter.outline(area, 2, colours::bad);
        for (const double side : {-0.5, 0.5})
            painter.line({middle.x - area.width / 2.0, middle.y - side * area.height},
                         {middle.x + area.width / 2.0, middle.y + side * area.height}, 2,
                         colours::bad);
        return;
    }
    const bool open = door.is_open_at(tick);
    const double alpha = door.kinds ? 0.65 : 1;
    if (painter.tile_size() < 8) {
        painter.fill(area, open ? Ink{colours::good, 0.25} : Ink{door_wood, alpha});
        return painter.outline(area, 2, open ? colours::good : dark_wood);
    }
    painter.fill(area, open ? Ink{colours::good, 0.15} : Ink{dark_wood, 0.4 * alpha});
    const bool along_row = runs_along_its_row(world, area);
    const TurnedPen pen(painter, middle, along_row ? Location{1, 0} : Location{0, -1});
    const double half = (along_row ? area.width : area.height) / 2.0;
    if (open) {
        draw_open_leaves(painter, pen, half);
    } else {
        draw_shut_leaves(painter, pen, half, alpha);
    }
    for (const double post : {-half, half})
        pen.box({post - 0.09, -0.27}, {post + 0.09, 0.27}, dark_wood);

    if (!door.timetable || painter.tile_size() < 12) return;
    const int ticks_left =
        (open ? door.timetable->open_for : door.timetable->period()) - door.phase_at(tick);
    painter.label(middle,
                  std::to_string((ticks_left + ticks_per_second - 1) / ticks_per_second) + " s",
                  open ? colours::good : colours::accent, painter.tile_size() / 4 + 12);
}

void draw_stairs(const MapPainter& painter, std::span<const Link* const> lanes) {
    for (const Link* const lane : lanes) {
        const auto [pen, length] = pen_down(painter, *lane);
        pen.box({-0.5, -0.5}, {length + 0.5, 0.5}, dark_wood, 2);
    }
    for (const Link* const lane : lanes) draw_steps(painter, *lane);
    if (painter.tile_size() < 10) return;
    for (const Link* const lane : lanes) draw_way_on(painter, *lane);
}

}  // namespace wayfare
