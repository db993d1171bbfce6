#include "engine/gfx/map_painter.hpp"

namespace wayfare {

MapPainter::MapPainter(Canvas& canvas, const Camera& camera, const Font& font, Rect map,
                       float scale)
    : canvas_(canvas),
      camera_(camera),
      font_(font),
      visible_(intersection(camera.tiles_in(camera.viewport), on_level(map, camera.level))),
      scale_(scale) {
    canvas_.set_clip(camera.viewport);
}

Ink MapPainter::as_seen(Location at, Ink ink) const {
    if (level_of(at) != camera_.level) ink.opacity = ink.opacity * 2 / 5;
    return ink;
}

void MapPainter::fill(Rect tiles, Ink ink) const {
    canvas_.fill(camera_.pixels_of(tiles), ink);
}

void MapPainter::outline(Rect tiles, float thickness, Ink ink) const {
    const int pixels = std::max(1, static_cast<int>(thickness * scale_));
    canvas_.outline(camera_.pixels_of(tiles).grown(pixels / 2), pixels,
                    as_seen(centre_of(Point{tiles.x, tiles.y}), ink));
}

void MapPainter::line(Location from, Location to, float thickness, Ink ink) const {
    canvas_.line(camera_.to_screen(from), camera_.to_screen(to), thickness * scale_,
                 as_seen(level_of(to) == camera_.level ? to : from, ink));
}

void MapPainter::arrow(Location from, Location to, float thickness, Ink ink) const {
    const Spot tip = camera_.to_screen(to);
    const Spot shaft = camera_.to_screen(from) - tip;
    if (length(shaft) == 0) return;
    const Spot back = shaft * std::min(0.4F, 7 * scale_ / length(shaft));
    const Spot aside = Spot{-back.y, back.x} * 0.7F;
    for (const Spot end : {shaft, back + aside, back - aside}) {
        canvas_.line(tip, tip + end, thickness * scale_, ink);
    }
}

void MapPainter::disc(Location centre, float radius, Ink ink) const {
    canvas_.disc(camera_.to_screen(centre), radius * scale_, as_seen(centre, ink));
}

void MapPainter::ring(Location centre, float radius, float thickness, Ink ink) const {
    canvas_.ring(camera_.to_screen(centre), radius * scale_, thickness * scale_,
                 as_seen(centre, ink));
}

void MapPainter::polyline(std::span<const Location> points, float thickness, Ink ink) const {
    if (points.empty()) return;
    Spot last = camera_.to_screen(points.front());
    for (const Location& point : points.subspan(1)) {
        const Spot next = camera_.to_screen(point);
        // From afar, many steps fall within the line's own thickness.
        if (length(next - last) < 3 * scale_ && &point != &points.back()) continue;
        canvas_.line(last, next, thickness * scale_, as_seen(point, ink));
        last = next;
    }
}

void MapPainter::route(std::span<const Location> points, Rgb colour, float thickness) const {
    polyline(points, thickness + 2, {colours::backdrop, 0.7});
    polyline(points, thickness, colour);
}

void MapPainter::route(std::span<const Point> tiles, Rgb colour, float thickness) const {
    std::vector<Location> points(tiles.size());
    std::ranges::transform(tiles, points.begin(), pathing::centre_of);
    route(points, colour, thickness);
}

void MapPainter::text(Location at, std::string_view words, float size, Ink ink, Align align) const {
    text_at(camera_.to_screen(at), words, size, as_seen(at, ink), align);
}

void MapPainter::text_at(Spot at, std::string_view words, float size, Ink ink, Align align) const {
    const int pixels = static_cast<int>(size * scale_);
    const float before = font_.width_of(words, pixels) * static_cast<int>(align) / 2;
    font_.draw(canvas_, at - Spot{before, 0}, words, pixels, ink);
}

void MapPainter::label(Location at, std::string_view words, Rgb colour, float rise) const {
    const int pixels = static_cast<int>(14 * scale_);
    const Spot middle = camera_.to_screen(at) - Spot{0, rise * scale_};
    const Spot half{font_.width_of(words, pixels) / 2, 0};
    canvas_.line(middle - half, middle + half, 20 * scale_, {colours::backdrop, 0.85});
    font_.draw(canvas_, middle - half, words, pixels, colour);
}

void MapPainter::badge(Location at, std::string_view letters, Rgb colour) const {
    disc(at, 13, {colours::backdrop, 0.6});
    disc(at, 11.5F, colours::white);
    disc(at, 10, colour);
    text(at, letters, 15, is_light(colour) ? colours::backdrop : colours::white);
}

}  // namespace wayfare
