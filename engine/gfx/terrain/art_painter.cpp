#include "engine/gfx/terrain/art_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/gfx/terrain/wash.hpp"

namespace wayfare {
namespace {

/// Reads a picture at the pixels of a screen.
class Sampler {
public:
    /// `to_pixels` takes the picture's square to the screen.
    Sampler(const Artwork& art, const Picture& picture, const Affine& to_pixels)
        : sheet_(art.sheets[picture.sheet]),
          area_(picture.area),
          opacity_(static_cast<std::uint32_t>(picture.opacity * 256)),
          to_area_(Affine::scale(area_.width, area_.height) * to_pixels.inverse()),
          taps_(std::clamp(floor_of(std::sqrt(std::abs(to_area_.determinant())) + 0.7), 1, 4)) {}

    static bool can_read(const Picture& picture, const Affine& to_pixels) {
        return !picture.area.empty() && std::abs(to_pixels.determinant()) > 1e-6;
    }

    /// Enlarged, the art keeps its hard pixels. Reduced, several are averaged.
    std::uint32_t at(Point pixel) const {
        const Location middle = to_area_({pixel.x + 0.5, pixel.y + 0.5});
        if (middle.x < 0 || middle.y < 0 || middle.x >= area_.width || middle.y >= area_.height) {
            return 0;
        }
        std::array<std::uint32_t, 4> sums{};
        const double gap = 1.0 / taps_;
        for_each_tile({0, 0, taps_, taps_}, [&](Point tap) {
            const Location place =
                to_area_({pixel.x + (tap.x + 0.5) * gap, pixel.y + (tap.y + 0.5) * gap});
            const std::uint8_t* source = sheet_.pixel(
                area_.x + static_cast<int>(std::clamp(place.x, 0.0, area_.width - 1.0)),
                area_.y + static_cast<int>(std::clamp(place.y, 0.0, area_.height - 1.0)));
            for (int part = 0; part < 3; ++part) sums[part] += source[part] * source[3];
            sums[3] += 255 * source[3];
        });
        const std::uint64_t share = (std::uint64_t{opacity_} << 24) / (255 * taps_ * taps_) + 1;
        const auto mean = [&](int part) {
            return static_cast<std::uint32_t>(sums[part] * share >> 32);
        };
        return mean(3) << 24 | mean(0) << 16 | mean(1) << 8 | mean(2);
    }

    /// Whether two pixels are sure to show the same pixel of an enlarged, upright picture.
    bool are_alike(Point a, Point b) const {
        const auto source_of = [&](Point pixel) {
            const Location place = to_area_({pixel.x + 0.5, pixel.y + 0.5});
            return Point{floor_of(place.x), floor_of(place.y)};
        };
        const Location corner = to_area_({0, 0});
        const Location beside = to_area_({1, 0});
        const Location below = to_area_({0, 1});
        const bool upright = (beside.y == corner.y && below.x == corner.x) ||
                             (beside.x == corner.x && below.y == corner.y);
        return taps_ == 1 && upright && source_of(a) == source_of(b);
    }

private:
    const Image& sheet_;
    Rect area_;
    std::uint32_t opacity_;
    Affine to_area_;
    int taps_;
};

/// The first pixel whose centre lies past a place, as the camera has it.
int pixel_after(double place) {
    return -floor_of(0.5 - place);
}

void paint_picture(Canvas& canvas, const Artwork& art, const Picture& picture,
                   const Affine& to_screen, const Wash& wash) {
    const Affine to_pixels = to_screen * picture.place;
    const Box box = Box::around(to_pixels.corners());
    const Point low{floor_of(box.low.x), floor_of(box.low.y)};
    const Rect pixels = intersection(
        {low.x, low.y, floor_of(box.high.x) + 1 - low.x, floor_of(box.high.y) + 1 - low.y},
        canvas.clip());
    if (pixels.empty() || !Sampler::can_read(picture, to_pixels)) return;
    // Off by a hair, a pixel on the edge between two pictures belongs to just one.
    const Sampler sampler(art, picture, Affine::shift({-1e-4, -1e-4}) * to_pixels);
    for_each_tile(pixels,
                  [&](Point pixel) { wash.lay(sampler.at(pixel), canvas.row(pixel.y)[pixel.x]); });
}

Affine tiles_to_screen(Point origin, double zoom, Location offset) {
    return Affine::shift(centre_of(origin)) * Affine::scale(zoom, zoom) * Affine::shift(offset);
}

}  // namespace

ArtPainter::ArtPainter(const Artwork& art, Rect map)
    : art_(art),
      map_(map),
      overview_zoom_(
          std::clamp(floor_of(std::sqrt(17e6 / static_cast<double>(map.area()))), 1, 4)) {
    for (const Picture& picture : art.pictures) {
        if (picture.area.empty()) continue;
        const Box box = Box::around(picture.place.corners());
        reach_ = Box::around(std::array{reach_.low, reach_.high, box.low, box.high});
    }
}

void ArtPainter::paint(Canvas& canvas, const Camera& camera) {
    if (camera.zoom < 1.5 * overview_zoom_) return paint_from_overview(canvas, camera);
    paint_layers(canvas, camera.origin(), camera.zoom);
}

void ArtPainter::paint_layers(Canvas& canvas, Point origin, double zoom) {
    if (zoom != zoom_) {
        zoom_ = zoom;
        stamps_.assign(art_.pictures.size(), {});
        stamp_pixels_ = 0;
    }
    canvas.fill(canvas.clip(), to_rgb(art_.background));
    for (const ArtLayer& layer : art_.layers) {
        for (const PictureBlock& block : layer.blocks) paint_block(canvas, origin, layer, block);
        const Wash wash(layer);
        const Affine to_screen = tiles_to_screen(origin, zoom, layer.offset);
        for (const Picture& sprite : layer.sprites)
            paint_picture(canvas, art_, sprite, to_screen, wash);
    }
}

void ArtPainter::paint_block(Canvas& canvas, Point origin, const ArtLayer& layer,
                             const PictureBlock& block) {
    const Rect clip = canvas.clip();
    const Affine to_screen = tiles_to_screen(origin, zoom_, layer.offset);
    const Location low = to_screen.inverse()(centre_of(Point{clip.x, clip.y}));
    const Location high = to_screen.inverse()(centre_of(Point{clip.right(), clip.bottom()}));
    const Point first{floor_of(low.x - reach_.high.x), floor_of(low.y - reach_.high.y)};
    const Rect cells =
        intersection({first.x, first.y, floor_of(high.x - reach_.low.x) + 1 - first.x,
                      floor_of(high.y - reach_.low.y) + 1 - first.y},
                     block.area);
    const Wash wash(layer);
    for_each_tile({0, 0, cells.width, cells.height}, [&](Point step) {
        const Point cell{layer.order.x > 0 ? cells.x + step.x : cells.right() - 1 - step.x,
                         layer.order.y > 0 ? cells.y + step.y : cells.bottom() - 1 - step.y};
        const std::uint32_t picture =
            block.cells[(cell.y - block.area.y) * block.area.width + cell.x - block.area.x];
        if (picture == 0) return;
        const Stamp& stamp = stamp_of(picture);
        if (stamp.pixels.empty()) {
            return paint_picture(canvas, art_, art_.pictures[picture],
                                 to_screen * Affine::shift(centre_of(cell)), wash);
        }
        // Cells differ by a pixel in size, so each takes as much of the stamp as it has room for.
        const auto pixel_at = [&](Location within) {
            return origin + Point{pixel_after((cell.x + layer.offset.x + within.x) * zoom_),
                                  pixel_after((cell.y + layer.offset.y + within.y) * zoom_)};
        };
        const Point corner = pixel_at(stamp.box.low);
        const Point size = pixel_at(stamp.box.high) - corner;
        const Rect pixels = intersection(
            {corner.x, corner.y, std::min(size.x, stamp.size.x), std::min(size.y, stamp.size.y)},
            clip);
        for (int y = pixels.y; y < pixels.bottom(); ++y) {
            const std::uint32_t* from =
                &stamp.pixels[(y - corner.y) * stamp.size.x + pixels.x - corner.x];
            Rgb* const to = canvas.row(y) + pixels.x;
            if (stamp.opaque && wash.plain()) {
                for (int x = 0; x < pixels.width; ++x) to[x] = from[x] & 0xffffff;
            } else {
                for (int x = 0; x < pixels.width; ++x) wash.lay(from[x], to[x]);
            }
        }
    });
}

const ArtPainter::Stamp& ArtPainter::stamp_of(std::uint32_t picture) {
    constexpr double largest = 512 * 512;
    constexpr std::size_t most_pixels = 32 << 20;
    std::optional<Stamp>& stamp = stamps_[picture];
    if (stamp) return *stamp;
    const Picture& source = art_.pictures[picture];
    const Box box = Box::around(source.place.corners());
    stamp = {box};
    const Location size{std::ceil(box.width() * zoom_ - 1e-6),
                        std::ceil(box.height() * zoom_ - 1e-6)};
    if (size.x * size.y > largest || size.x * size.y < 1 || stamp_pixels_ > most_pixels)
        return *stamp;
    const Affine to_pixels = Affine::scale(size.x / box.width(), size.y / box.height()) *
                             Affine::shift({-box.low.x, -box.low.y}) * source.place;
    if (!Sampler::can_read(source, to_pixels)) return *stamp;
    const Sampler sampler(art_, source, to_pixels);
    stamp->size = {static_cast<int>(size.x), static_cast<int>(size.y)};
    // Every frame of a zoom makes the stamps anew, so repeated rows and columns are only copied.
    const auto [width, height] = stamp->size;
    std::vector<std::uint8_t> repeats(width);
    for (int x = 1; x < width; ++x) repeats[x] = sampler.are_alike({x, 0}, {x - 1, 0}) ? 1 : 0;
    stamp->pixels.resize(static_cast<std::size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
        std::uint32_t* const row = &stamp->pixels[y * width];
        if (y > 0 && sampler.are_alike({0, y}, {0, y - 1})) {
            std::copy_n(row - width, width, row);
            continue;
        }
        for (int x = 0; x < width; ++x) {
            row[x] = repeats[x] != 0 ? row[x - 1] : sampler.at({x, y});
            stamp->opaque &= row[x] >> 24 == 255;
        }
    }
    stamp_pixels_ += stamp->pixels.size();
    return *stamp;
}

void ArtPainter::paint_from_overview(Canvas& canvas, const Camera& camera) {
    if (overview_.bounds().empty()) {
        overview_ = Canvas(map_.width * overview_zoom_, map_.height * overview_zoom_);
        paint_layers(overview_, {0, 0}, overview_zoom_);
    }
    const Rect clip = canvas.clip();
    const Point origin = camera.origin();
    const auto taps_at = [&](int pixel, int size) {
        const auto tap = [&](double share) {
            return std::clamp(floor_of((pixel + share) * overview_zoom_ / camera.zoom), 0,
                              size - 1);
        };
        return std::pair(tap(0.25), tap(0.75));
    };
    std::vector<std::pair<int, int>> columns;
    for (int x = clip.x; x < clip.right(); ++x)
        columns.push_back(taps_at(x - origin.x, overview_.width()));
    for (int y = clip.y; y < clip.bottom(); ++y) {
        const auto [upper, lower] = taps_at(y - origin.y, overview_.height());
        const Rgb* const above = overview_.row(upper);
        const Rgb* const below = overview_.row(lower);
        Rgb* out = canvas.row(y) + clip.x;
        for (const auto& [left, right] : columns) {
            *out++ = mean(mean(above[left], above[right]), mean(below[left], below[right]));
        }
    }
}

}  // namespace wayfare
