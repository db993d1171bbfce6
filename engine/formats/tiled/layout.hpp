#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "engine/formats/levels/sheets.hpp"
#include "engine/formats/tiled/map.hpp"

namespace wayfare::tiled {

/// A tile as a map uses it, flipped or not.
struct UsedTile {
    std::uint32_t id = 0;  ///< With its flips.
    const Tileset* tileset = nullptr;
    std::int64_t number = 0;  ///< In its tileset.
    const TileDetails* details = nullptr;

    /// Whether it has one of our own properties, `cost` or `wall`.
    bool priced = false;

    std::uint32_t unflipped() const { return id & ~flip_bits; }
};

bool is_priced(const TileDetails& tile);

/// Where a map's tiles and objects lie on Wayfare's grid, whose first tile is from 0,0 to 1,1.
///
/// It renumbers the map's cells and objects in place, from Tiled's ids to places in tiles(), so
/// that whatever is known of a tile can be kept in a plain list.
class Layout {
public:
    /// Throws FileError.
    Layout(const Source& source, Map& map, Sheets& sheets);

    const Source& source() const { return source_; }
    const Map& map() const { return map_; }
    /// In Tiled's coordinates. An infinite map reaches as far as its chunks do.
    Rect bounds() const { return bounds_; }
    /// The same, from 0,0.
    Rect grid() const { return {0, 0, bounds_.width, bounds_.height}; }
    std::size_t cell_at(Point tile) const { return std::int64_t{tile.y} * bounds_.width + tile.x; }

    /// The first stands for no tile.
    const std::vector<UsedTile>& tiles() const { return tiles_; }
    /// How many cells of a layer each tile fills.
    const std::map<std::uint32_t, std::int64_t>& counts_in(const Layer& layer) const {
        return counts_[&layer - map_.layers.data()];
    }
    std::int64_t cells_filled_by(const Layer& layer) const {
        return cells_filled_[&layer - map_.layers.data()];
    }
    /// Whether a layer has a tile in every cell, as the ground has.
    bool fills_map(const Layer& layer) const { return cells_filled_by(layer) >= grid().area(); }

    /// Calls `visit(tile, used)` for each cell of a layer that holds a tile, at its place on the
    /// grid: the nearest, if the layer's offset is no whole number of tiles.
    template <typename Visit>
    void for_each_cell(const Layer& layer, Visit visit) const;

    /// From a layer's own coordinates, in tiles, to the grid's.
    Location offset_of(const Layer& layer) const;
    /// What for_each_cell() rounds that to.
    Point shift_of(const Layer& layer) const;

    /// A tile's picture, placed from its cell's corner. It has its place even without its image.
    Picture picture_of(const UsedTile& tile) const;
    /// Takes the square from 0,0 to 1,1 to where an object's picture goes, within its layer.
    Affine place_of_picture(const Object& object) const;
    /// From an object's own pixels to its layer's tiles.
    Affine place_of(const Object& object) const;
    /// From the pixels of one of a tile's collision shapes to the square of the tile's picture.
    Affine place_of_shape(const Object& shape, const UsedTile& tile) const;
    /// From the screen's pixels to tiles.
    const Affine& to_tiles() const { return to_tiles_; }

private:
    void find_bounds();
    std::uint32_t number_of(std::uint32_t id);
    Picture cut_out(const UsedTile& tile) const;
    Location size_of(const UsedTile& tile) const;

    const Source& source_;
    Map& map_;
    Sheets& sheets_;
    Rect bounds_;
    Affine to_tiles_;
    Affine objects_to_tiles_;
    std::map<std::int64_t, const Tileset*> tilesets_;  // By their first ids.
    std::vector<UsedTile> tiles_;
    std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
    std::vector<std::map<std::uint32_t, std::int64_t>> counts_;
    std::vector<std::int64_t> cells_filled_;
};

template <typename Visit>
void Layout::for_each_cell(const Layer& layer, Visit visit) const {
    const Point shift = shift_of(layer);
    for (const auto& chunk : layer.chunks) {
        const Rect area = chunk.area;
        const Point corner = Point{area.x, area.y} + shift;
        const Rect inside = intersection({corner.x, corner.y, area.width, area.height}, grid());
        for_each_tile(inside, [&](Point tile) {
            const std::uint32_t used =
                chunk.cells[(tile.y - corner.y) * area.width + tile.x - corner.x];
            if (used != 0) visit(tile, used);
        });
    }
}

}  // namespace wayfare::tiled
