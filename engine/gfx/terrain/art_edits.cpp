#include "engine/gfx/terrain/art_edits.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "engine/formats/levels/game_level.hpp"
#include "engine/gfx/terrain/buildings.hpp"

namespace wayfare {
namespace {

constexpr Rgb wall_red = 0xff2d46;
constexpr Rgb opening_green = 0x4dffb0;
constexpr double edged_zoom = 5;

/// Green where it is cheaper than plain ground, and from yellow to violet as it gets dearer.
Ink ink_for(Cost cost) {
    if (cost.is_wall()) return {wall_red, 0.5};
    if (cost == Cost{1}) return {};
    if (cost.value() < 1) return {opening_green, 0.45};
    return {mix(0xffe14d, 0x7a2bd6,
                static_cast<std::uint32_t>(256 * (1 - 1 / std::sqrt(cost.value())))),
            0.55};
}

/// The stripes are counted from the map's corner, so that they run on from tile to tile.
void hatch(Canvas& canvas, Rect pixels, const Camera& camera) {
    const int period = std::max(5, static_cast<int>(camera.zoom / 3));
    const Point origin = camera.origin();
    for_each_tile(intersection(pixels, canvas.clip()), [&](Point pixel) {
        if ((pixel.x - origin.x + pixel.y - origin.y) % period * 4 >= period) return;
        Rgb& colour = canvas.row(pixel.y)[pixel.x];
        colour = lighter(colour, 110);
    });
}

}  // namespace

ArtEdits::ArtEdits(const LevelLook& look, const World& world, const Camera& camera)
    : look_(look),
      world_(world),
      camera_(camera),
      differences_(*look.unedited, world),
      outside_(find_terrain(world.palette, outside_terrain)) {}

ArtEdits::Edit ArtEdits::edit_at(Point place) const {
    if (!world_.map.bounds().contains(place) || !differences_.at(place)) return Edit::none;
    const Tile tile = world_.map.at(place);
    const Terrain& terrain = world_.palette[tile.terrain];
    if (!differences_.repainted(place)) return Edit::priced;
    if (terrain.wall) return Edit::walled;
    const Palette& own = look_.unedited->palette;
    const Cost before = cost_of(look_.unedited->map.at(place), own);
    // The eraser leaves the first terrain, and a doorway takes one of the level's own.
    const bool is_bare =
        tile.terrain == 0 ||
        (before.is_wall() && terrain.pattern == Pattern::plain && find_terrain(own, terrain.name));
    if (is_bare && before.is_wall()) return Edit::opened;
    if (tile.has_own_cost()) return Edit::priced;
    if (!is_bare) return Edit::painted;
    return terrain.cost == before ? Edit::none : Edit::opened;
}

Ink ArtEdits::ink_at(Point place) const {
    const Tile tile = world_.map.at(place);
    const Terrain& terrain = world_.palette[tile.terrain];
    const Rgb colour = to_rgb(terrain.colour);
    if (tile.terrain == outside_ && terrain.wall) return {colour, 0.6};
    const Edit edit = edit_at(place);
    if (edit == Edit::none && !look_.shows_costs) return {};
    const Ink priced = ink_for(cost_of(tile, world_.palette));
    if (priced.opacity > 0 && (look_.shows_costs || edit == Edit::priced || edit == Edit::opened))
        return priced;
    const bool is_edged = camera_.zoom >= edged_zoom;
    switch (edit) {
        case Edit::none:
            return {};
        case Edit::walled:
            return {is_edged ? colour : mix(colour, wall_red, 170), 0.92};
        case Edit::opened:
            return is_edged ? Ink{} : Ink{opening_green, 0.7};
        default:
            return {colour, 0.85};
    }
}

Rect ArtEdits::close_tiles(const Canvas& canvas) const {
    if (camera_.zoom < edged_zoom) return {};
    return intersection(on_level(camera_.tiles_in(canvas.clip()), 0), world_.map.bounds());
}

/// As large as any tile is on the screen.
Canvas ArtEdits::floor_picture() const {
    const int side = static_cast<int>(camera_.zoom) + 1;
    Canvas picture(side, side, colours::quiet);
    if (!look_.floor) return picture;
    Canvas around(3 * side, 3 * side);
    const Camera camera{around.bounds(), centre_of(*look_.floor), camera_.zoom};
    const Rect pixels = camera.pixels_of({look_.floor->x, look_.floor->y, 1, 1});
    around.set_clip(pixels);
    look_.art->paint(around, camera);
    for_each_tile(picture.bounds(), [&](Point pixel) {
        const Point source = clamped(pixel + Point{pixels.x, pixels.y}, pixels);
        picture.row(pixel.y)[pixel.x] = around.row(source.y)[source.x];
    });
    return picture;
}

void ArtEdits::lay_floors(Canvas& canvas) const {
    Canvas floor;
    for_each_tile(close_tiles(canvas), [&](Point tile) {
        if (edit_at(tile) != Edit::opened) return;
        if (floor.bounds().empty()) floor = floor_picture();
        const auto [x, y, width, height] = camera_.pixels_of({tile.x, tile.y, 1, 1});
        canvas.copy(floor, {0, 0, width, height}, {x, y});
    });
}

void ArtEdits::mark_edges(Canvas& canvas) const {
    const int depth = std::clamp(static_cast<int>(camera_.zoom / 12), 1, 4);
    for_each_tile(close_tiles(canvas), [&](Point tile) {
        const Edit edit = edit_at(tile);
        if (edit != Edit::walled && edit != Edit::opened) return;
        const Rect pixels = camera_.pixels_of({tile.x, tile.y, 1, 1});
        if (edit == Edit::walled) hatch(canvas, pixels, camera_);
        for (const Point side : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (edit_at(tile + side) == edit) continue;
            canvas.fill(strip_along(pixels, side, depth),
                        edit == Edit::walled ? Ink{wall_red} : Ink{opening_green, 0.8});
        }
    });
}

}  // namespace wayfare
