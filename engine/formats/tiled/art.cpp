#include "engine/formats/tiled/art.hpp"

#include <algorithm>

#include "engine/formats/levels/wall_rules.hpp"

namespace wayfare::tiled {
namespace {

/// Whether a layer is a map that Wayfare exported, which looks better as terrain than as squares.
bool is_exported(const Layer& layer, const Layout& layout) {
    const auto& counts = layout.counts_in(layer);
    return !counts.empty() && std::ranges::all_of(counts, [&](const auto& entry) {
        const UsedTile& tile = layout.tiles()[entry.first];
        return tile.priced && tile.details->properties.contains("pattern");
    });
}

std::vector<Picture> sprites_of(const Layer& layer, const Layout& layout, Sheets& sheets) {
    std::vector<const Object*> shown;
    for (const Object& object : layer.objects) {
        if (object.tile != 0 && object.visible) shown.push_back(&object);
    }
    if (!layer.objects_in_order) {
        std::ranges::stable_sort(shown, {}, [&](const Object* object) {
            return object->at.y + (layout.map().isometric ? object->at.x : 0);
        });
    }
    std::vector<Picture> sprites;
    for (const Object* object : shown) {
        sprites.push_back(layout.picture_of(layout.tiles()[object->tile]));
        sprites.back().place = layout.place_of_picture(*object);
        sprites.back().opacity = object->opacity;
    }
    if (Picture image = sheets.whole(layer.image.file, layer.image.clear); !image.area.empty()) {
        const Map& map = layout.map();
        const double left = map.isometric ? -0.5 * map.size.y * map.tile_size.x : 0;
        image.place = layout.to_tiles() * Affine::shift({left, 0}) *
                      Affine::scale(image.area.width, image.area.height);
        sprites.push_back(image);
    }
    return sprites;
}

}  // namespace

bool is_art(const Layer& layer, const Layout& layout) {
    constexpr std::size_t most_markers = 2;
    if (!layer.visible || marks_edits(layer.properties)) return false;
    const auto& counts = layout.counts_in(layer);
    if (counts.empty() || evidence_in_name(layer.name) != Evidence::plain) return true;
    const Tileset& tileset = *layout.tiles()[counts.begin()->first].tileset;
    return counts.size() > most_markers && evidence_in_name(tileset.name) != Evidence::plain;
}

void take_art(Map& map, const Layout& layout, Sheets& sheets, Artwork& art) {
    art.background = map.background.value_or(art.background);
    art.pictures.resize(layout.tiles().size());
    for (Layer& layer : map.layers) {
        if (!is_art(layer, layout) || is_exported(layer, layout)) continue;
        ArtLayer drawn{layer.opacity,
                       layer.tint,
                       layout.offset_of(layer),
                       map.order,
                       std::move(layer.chunks),
                       sprites_of(layer, layout, sheets),
                       layer.blend};
        const auto draws = [](const Picture& picture) { return !picture.area.empty(); };
        bool shows = std::ranges::any_of(drawn.sprites, draws);
        for (const auto& entry : layout.counts_in(layer)) {
            art.pictures[entry.first] = layout.picture_of(layout.tiles()[entry.first]);
            shows |= draws(art.pictures[entry.first]);
        }
        std::ranges::stable_sort(drawn.blocks, {}, [&](const PictureBlock& block) {
            return std::pair(block.area.y * map.order.y, block.area.x * map.order.x);
        });
        if (shows) art.layers.push_back(std::move(drawn));
    }
}

}  // namespace wayfare::tiled
