#include "engine/formats/godot/art.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace wayfare::godot {
namespace {

/// Turns what a level draws into layers of art. Cells that follow each other row by row become a
/// block, which is quick to draw. All else becomes sprites, which can lie anywhere in any order.
class ArtBuilder {
public:
    ArtBuilder(const Layout& layout, Artwork& art)
        : layout_(layout), level_(layout.level()), art_(art) {}

    void build() {
        for (const UsedTile& tile : level_.tiles) art_.pictures.push_back(tile.picture);
        std::vector<bool> shows;
        shows.reserve(level_.layers.size());
        for (const Layer& layer : level_.layers) shows.push_back(is_art(layer, level_));
        for (std::span<const Drawn> rest = level_.drawn; !rest.empty();) {
            const std::span<const Drawn> run = rest.first(length_of_run(rest));
            rest = rest.subspan(run.size());
            if (run[0].layer == Drawn::no_layer) {
                const Sprite& sprite = level_.sprites[run[0].index];
                add_sprite(sprite.picture, layout_.to_grid(), sprite.style.tint,
                           sprite.style.blend);
            } else if (shows[run[0].layer]) {
                add_cells(run);
            }
        }
    }

private:
    const Cell& cell_of(const Drawn& one) const {
        return level_.layers[one.layer].cells[one.index];
    }
    const UsedTile& tile_of(const Drawn& one) const { return level_.tiles[cell_of(one).tile]; }

    /// How many of the first things are cells of one layer and one tint, in the layer's order.
    std::size_t length_of_run(std::span<const Drawn> all) const {
        std::size_t length = 1;
        while (length < all.size() && all[0].layer != Drawn::no_layer &&
               all[length].layer == all[0].layer && all[length].index > all[length - 1].index &&
               tile_of(all[length]).tint == tile_of(all[0]).tint) {
            ++length;
        }
        return length;
    }

    void add_cells(std::span<const Drawn> run) {
        constexpr std::int64_t sparsest = 32;
        const Layer& layer = level_.layers[run[0].layer];
        const Affine place = layout_.to_grid() * layer.place;
        const Tint tint = layer.style.tint * tile_of(run[0]).tint;
        Rect area;
        for (const Drawn& one : run) {
            if (tile_of(one).picture.area.empty()) continue;
            area = enclosing(area, {cell_of(one).at.x, cell_of(one).at.y, 1, 1});
        }
        if (area.empty()) return;
        if (std::ssize(run) < sparsest || area.area() > sparsest * std::ssize(run) ||
            !is_only_moved(place)) {
            for (const Drawn& one : run) {
                add_sprite(tile_of(one).picture, place * Affine::shift(centre_of(cell_of(one).at)),
                           tint, layer.style.blend);
            }
            return;
        }
        PictureBlock block{area, std::vector<std::uint32_t>(area.area())};
        for (const Drawn& one : run) {
            const auto [at, tile] = cell_of(one);
            if (!area.contains(at)) continue;
            block.cells[std::int64_t{at.y - area.y} * area.width + at.x - area.x] = tile;
        }
        art_.layers.push_back({.opacity = tint.alpha,
                               .tint = tint.colour(),
                               .offset = place.origin,
                               .blend = layer.style.blend});
        art_.layers.back().blocks.push_back(std::move(block));
    }

    void add_sprite(Picture picture, const Affine& place, Tint tint, Blend blend) {
        if (picture.area.empty()) return;
        const ArtLayer* const last = art_.layers.empty() ? nullptr : &art_.layers.back();
        if (last == nullptr || !last->blocks.empty() || last->tint != tint.colour() ||
            last->blend != blend) {
            art_.layers.push_back({.tint = tint.colour(), .blend = blend});
        }
        picture.place = place * picture.place;
        picture.opacity = tint.alpha;
        art_.layers.back().sprites.push_back(picture);
    }

    const Layout& layout_;
    const Level& level_;
    Artwork& art_;
};

bool lacks_all_tiles(const Level& level) {
    bool wants_tiles = false;
    for (const Layer& layer : level.layers) {
        if (!is_art(layer, level)) continue;
        for (const auto& entry : layer.counts) {
            const UsedTile& tile = level.tiles[entry.first];
            if (!tile.picture.area.empty()) return false;
            wants_tiles |= tile.has_texture;
        }
    }
    return wants_tiles;
}

}  // namespace

bool is_art(const Layer& layer, const Level& level) {
    constexpr std::size_t most_markers = 2;
    const std::string_view name = std::string_view(layer.path).substr(layer.path.rfind('/') + 1);
    const bool is_markers = level.layers.size() > 1 && layer.counts.size() <= most_markers &&
                            evidence_in_name(name) == Evidence::plain;
    return layer.visible && !is_markers;
}

void add_art(const Layout& layout, Artwork& art) {
    art.background = layout.level().background.value_or(art.background);
    // Without the tiles' images, plain terrain shows the level better than a few sprites would.
    if (!lacks_all_tiles(layout.level())) ArtBuilder(layout, art).build();
}

}  // namespace wayfare::godot
