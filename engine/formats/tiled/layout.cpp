#include "engine/formats/tiled/layout.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace wayfare::tiled {
namespace {

constexpr std::uint32_t flipped_across = 0x8000'0000;
constexpr std::uint32_t flipped_down = 0x4000'0000;
constexpr std::uint32_t flipped_diagonally = 0x2000'0000;

/// What an id's flips do to the square from 0,0 to 1,1.
Affine flips_of(std::uint32_t id) {
    Affine flips;
    if ((id & flipped_diagonally) != 0) flips = {{0, 1}, {1, 0}};
    if ((id & flipped_across) != 0) flips = Affine{{-1, 0}, {0, 1}, {1, 0}} * flips;
    if ((id & flipped_down) != 0) flips = Affine{{1, 0}, {0, -1}, {0, 1}} * flips;
    return flips;
}

/// The point of a picture, from 0,0 to 1,1, that an alignment such as "bottomleft" names.
Location anchor_of(std::string_view alignment, bool isometric) {
    if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
    const auto share = [](bool low, bool high) { return low ? 0 : high ? 1 : 0.5; };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// Where a tile is in its tileset's image; empty if it is not there.
Rect area_in_sheet(const Tileset& set, std::int64_t number, Rect sheet) {
    const auto [width, height] = set.tile_size;
    if (width < 1 || height < 1 || set.margin < 0 || set.spacing < 0) return {};
    const std::int64_t across = std::int64_t{width} + set.spacing;
    const std::int64_t down = std::int64_t{height} + set.spacing;
    const std::int64_t columns = (std::int64_t{sheet.width} - set.margin + set.spacing) / across;
    if (columns < 1 || number / columns > sheet.height) return {};
    const std::int64_t top = set.margin + number / columns * down;
    if (top + height > sheet.height) return {};
    return {static_cast<int>(set.margin + number % columns * across), static_cast<int>(top), width,
            height};
}

}  // namespace

bool is_priced(const TileDetails& tile) {
    return tile.properties.contains("cost") || tile.properties.contains("wall");
}

Layout::Layout(const Source& source, Map& map, Sheets& sheets)
    : source_(source), map_(map), sheets_(sheets), tiles_(1), numbers_{{0, 0}} {
    find_bounds();
    const double across = 1.0 / map.tile_size.x;
    const double down = 1.0 / map.tile_size.y;
    if (map.isometric) {
        to_tiles_ = {{across, -across}, {down, down}};
        objects_to_tiles_ = Affine::scale(down, down);
    } else {
        const Affine skew{{1, map.skew.y * across}, {map.skew.x * down, 1}};
        if (std::abs(skew.determinant()) < 1e-6) {
            source.fail("the map's skew flattens its tiles to a line. Change it in Tiled");
        }
        objects_to_tiles_ = Affine::scale(across, down);
        to_tiles_ = objects_to_tiles_ * skew.inverse();
    }

    for (const Tileset& tileset : map.tilesets) tilesets_[tileset.first_id] = &tileset;
    std::unordered_map<std::uint32_t, std::pair<std::uint32_t, std::int64_t>> seen;
    for (Layer& layer : map.layers) {
        for (PictureBlock& chunk : layer.chunks) {
            for (std::uint32_t& cell : chunk.cells) {
                if (cell == 0) continue;
                auto& [number, count] = seen[cell];
                if (count++ == 0) number = number_of(cell);
                cell = number;
            }
        }
        auto& counts = counts_.emplace_back();
        for (const auto& entry : std::exchange(seen, {})) counts.insert(entry.second);
        counts.erase(0);
        std::int64_t& filled = cells_filled_.emplace_back();
        for (const auto& entry : counts) filled += entry.second;
        for (Object& object : layer.objects) object.tile = number_of(object.tile);
    }
}

void Layout::find_bounds() {
    for (const Layer& layer : map_.layers) {
        if (!map_.infinite || marks_edits(layer.properties)) continue;
        for (const PictureBlock& chunk : layer.chunks) bounds_ = enclosing(bounds_, chunk.area);
    }
    if (bounds_.empty()) bounds_ = {0, 0, map_.size.x, map_.size.y};
    source_.check_map_size(bounds_.width, bounds_.height);
}

std::uint32_t Layout::number_of(std::uint32_t id) {
    constexpr std::size_t most_tiles = 1'000'000;
    static const TileDetails bare;
    UsedTile tile{id};
    if (tile.unflipped() == 0) return 0;
    const auto [entry, is_new] = numbers_.try_emplace(id, tiles_.size());
    if (!is_new) return entry->second;
    if (tiles_.size() > most_tiles)
        source_.fail("the map is past the limit of 1,000,000 different tiles");
    auto after = tilesets_.upper_bound(tile.unflipped());
    if (after == tilesets_.begin()) {
        source_.fail(fmt::format("the map uses tile {}, which is in none of its tilesets",
                                 tile.unflipped()));
    }
    tile.tileset = (--after)->second;
    if (!tile.tileset->missing.empty()) throw FileError(tile.tileset->missing);
    tile.number = tile.unflipped() - tile.tileset->first_id;
    const auto details = tile.tileset->tiles.find(tile.number);
    tile.details = details == tile.tileset->tiles.end() ? &bare : &details->second;
    tile.priced = is_priced(*tile.details);
    tiles_.push_back(tile);
    return entry->second;
}

Location Layout::offset_of(const Layer& layer) const {
    const Location offset = to_tiles_(layer.offset);
    return {offset.x - bounds_.x, offset.y - bounds_.y};
}

Point Layout::shift_of(const Layer& layer) const {
    // An isometric layer is offset to look higher, while its tiles keep their places.
    if (map_.isometric) return {-bounds_.x, -bounds_.y};
    const Location offset = offset_of(layer);
    return {-floor_of(0.5 - offset.x), -floor_of(0.5 - offset.y)};
}

Picture Layout::cut_out(const UsedTile& tile) const {
    if (const ImageFile& own = tile.details->image; !own.file.empty()) {
        return tile.details->area.empty() ? sheets_.whole(own.file, own.clear)
                                          : sheets_.part(own.file, tile.details->area, own.clear);
    }
    Picture picture = sheets_.whole(tile.tileset->image.file, tile.tileset->image.clear);
    picture.area = area_in_sheet(*tile.tileset, tile.number, picture.area);
    return picture;
}

Location Layout::size_of(const UsedTile& tile) const {
    const TileDetails& details = *tile.details;
    const Rect loaded = details.image.file.empty() ? Rect{} : cut_out(tile).area;
    for (const Point size :
         {Point{loaded.width, loaded.height}, Point{details.area.width, details.area.height},
          details.image.size, tile.tileset->tile_size}) {
        if (size.x > 0 && size.y > 0) return centre_of(size);
    }
    return centre_of(map_.tile_size);
}

Picture Layout::picture_of(const UsedTile& tile) const {
    Location size = tile.tileset->fits_grid ? centre_of(map_.tile_size) : size_of(tile);
    if ((tile.id & flipped_diagonally) != 0) std::swap(size.x, size.y);
    // A picture stands on the bottom left corner of its cell's box.
    const double left = map_.isometric ? -map_.tile_size.x / 2.0 : map_.skew.x;
    const Location corner{tile.tileset->offset.x + left,
                          tile.tileset->offset.y + map_.tile_size.y - size.y};
    Picture picture = cut_out(tile);
    picture.place =
        to_tiles_ * Affine::shift(corner) * Affine::scale(size.x, size.y) * flips_of(tile.id);
    return picture;
}

Affine Layout::place_of_picture(const Object& object) const {
    const UsedTile& tile = tiles_[object.tile];
    const Location own = size_of(tile);
    const Location size = object.size.x > 0 && object.size.y > 0 ? object.size : own;
    const Location anchor = anchor_of(tile.tileset->alignment, map_.isometric);
    const Location offset = tile.tileset->offset;
    return Affine::shift(objects_to_tiles_(object.at)) * to_tiles_ * Affine::turn(object.rotation) *
           Affine::scale(size.x, size.y) *
           Affine::shift({offset.x / own.x - anchor.x, offset.y / own.y - anchor.y}) *
           flips_of(tile.id);
}

Affine Layout::place_of(const Object& object) const {
    // An object turns as it is seen, which on an isometric map is not as it lies on the grid.
    return Affine::shift(objects_to_tiles_(object.at)) * to_tiles_ * Affine::turn(object.rotation) *
           to_tiles_.inverse() * objects_to_tiles_;
}

Affine Layout::place_of_shape(const Object& shape, const UsedTile& tile) const {
    const Location size = size_of(tile);
    const Affine in_pixels = Affine::shift(shape.at) * Affine::turn(shape.rotation);
    const Affine to_square = Affine::scale(1 / size.x, 1 / size.y);
    const double grid = tile.tileset->isometric_grid;
    if (grid < 1 || !map_.isometric) return to_square * in_pixels;
    const Location top{map_.tile_size.x / 2.0 - tile.tileset->offset.x,
                       size.y - map_.tile_size.y - tile.tileset->offset.y};
    return to_square * Affine::shift(top) * to_tiles_.inverse() *
           Affine::scale(1 / grid, 1 / grid) * in_pixels;
}

}  // namespace wayfare::tiled
