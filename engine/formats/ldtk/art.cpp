#include <algorithm>
#include <map>

#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/levels/objects.hpp"

namespace wayfare::ldtk {
namespace {

Location pair_in(Node list) {
    return {list.at(0).number(), list.at(1).number()};
}

class ArtReader {
public:
    ArtReader(const Level& source, int tile_size, Sheets& sheets, GameLevel& level)
        : source_(source),
          to_tiles_(Affine::scale(1.0 / tile_size, 1.0 / tile_size)),
          sheets_(sheets),
          level_(level),
          grid_(level.unedited.map.bounds()) {}

    void read() {
        Artwork& art = level_.art;
        art.background = parse_colour(source_.level["__bgColor"].text()).value_or(art.background);
        art.pictures.resize(1);
        level_.looks.resize(grid_.area());
        add_backdrop();
        for (const Node layer : source_.layers()) {
            ArtLayer drawn{.opacity = std::clamp(layer["__opacity"].number(1), 0.0, 1.0),
                           .offset = to_tiles_(centre_of(offset_of(layer)))};
            const bool visible = layer["visible"].flag(true);
            for (const Node entity : layer["entityInstances"].list()) add_entity(entity, drawn);
            if (!visible) continue;
            add_tiles(layer, drawn);
            if (drawn.sprites.empty() && layer["__type"].text() == "IntGrid")
                add_values(layer, drawn);
            if (!drawn.sprites.empty()) art.layers.push_back(std::move(drawn));
        }
    }

private:
    std::filesystem::path file_of(Node name) const {
        return name ? NamedFiles::path_of(source_.project.source(), name.text()) : "";
    }

    Affine box(Location corner, Location size) const {
        return to_tiles_ * Affine::shift(corner) * Affine::scale(size.x, size.y);
    }

    std::optional<Point> tile_at(Location place, const ArtLayer& layer) const {
        const Point tile{floor_of(place.x + layer.offset.x), floor_of(place.y + layer.offset.y)};
        return grid_.contains(tile) ? std::optional(tile) : std::nullopt;
    }

    void note_look(const Picture& picture, const ArtLayer& layer,
                   std::pair<std::string, Point> look) {
        const auto tile = tile_at(picture.place({0.5, 0.5}), layer);
        if (!tile) return;
        const auto entry = looks_.try_emplace(std::move(look), looks_.size() + 1).first;
        level_.looks[std::int64_t{tile->y} * grid_.width + tile->x] = entry->second;
    }

    void add_backdrop() {
        const Node placing = source_.level["__bgPos"];
        const Node crop = placing["cropRect"];
        const auto part = [&](int i) { return floor_of(crop.at(i).number()); };
        Picture picture =
            sheets_.part(file_of(source_.level["bgRelPath"]), {part(0), part(1), part(2), part(3)});
        if (picture.area.empty()) return;
        const Location scale = pair_in(placing["scale"]);
        picture.place = box(pair_in(placing["topLeftPx"]),
                            {picture.area.width * scale.x, picture.area.height * scale.y});
        level_.art.layers.push_back({.sprites = {picture}});
    }

    void add_tiles(Node layer, ArtLayer& drawn) {
        const Node tileset = source_.definition("tilesets", layer["__tilesetDefUid"]);
        const int side = tileset["tileGridSize"].whole(cell_size_of(layer));
        const std::filesystem::path file = file_of(layer["__tilesetRelPath"]);
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Node tile : layer[list].list()) {
                const Point corner{tile["src"].at(0).whole(), tile["src"].at(1).whole()};
                const int flips = tile["f"].whole();
                const Affine flipped = Affine::shift({0.5, 0.5}) *
                                       Affine::scale(flips & 1 ? -1 : 1, flips & 2 ? -1 : 1) *
                                       Affine::shift({-0.5, -0.5});
                Picture picture = sheets_.part(file, {corner.x, corner.y, side, side});
                if (picture.area.empty()) continue;
                picture.place = box(pair_in(tile["px"]), centre_of(Point{side, side})) * flipped;
                picture.opacity = std::clamp(tile["a"].number(1), 0.0, 1.0);
                note_look(picture, drawn, {layer["__tilesetDefUid"].text(), corner});
                drawn.sprites.push_back(picture);
            }
        }
    }

    /// Without tiles, LDtk shows the values' colours.
    void add_values(Node layer, ArtLayer& drawn) {
        const IntGrid grid = source_.int_grid(layer);
        std::map<int, Picture> colours;
        for (const auto& [number, value] : grid.values)
            colours[number] = sheets_.flat(value.colour);
        const double side = grid.cell_size;
        auto value = grid.cells.begin();
        for_each_tile({0, 0, grid.size.x, grid.size.y}, [&](Point cell) {
            const int number = *value++;
            if (number == 0) return;
            Picture& picture = drawn.sprites.emplace_back(colours[number]);
            picture.place = box({cell.x * side, cell.y * side}, {side, side});
            note_look(picture, drawn, {grid.name, {number, -1}});
        });
    }

    void add_entity(Node entity, ArtLayer& drawn) {
        const Box covered = box_of_entity(entity);
        const Affine place = box(covered.low, {covered.width(), covered.height()});
        const std::string name = entity["__identifier"].text();
        const Box tiles = Box::around((Affine::shift(drawn.offset) * place).corners());
        if (auto object = object_over(tiles, grid_, name, name))
            level_.objects.push_back(std::move(*object));
        const Node tile = entity["__tile"];
        if (!tile["w"]) return;
        Picture picture = sheets_.part(
            file_of(source_.definition("tilesets", tile["tilesetUid"])["relPath"]),
            {tile["x"].whole(), tile["y"].whole(), tile["w"].whole(), tile["h"].whole()});
        picture.place = place;
        if (!picture.area.empty()) drawn.sprites.push_back(picture);
    }

    const Level& source_;
    Affine to_tiles_;
    Sheets& sheets_;
    GameLevel& level_;
    Rect grid_;
    std::map<std::pair<std::string, Point>, std::uint32_t> looks_;
};

}  // namespace

void add_art(const Level& source, int tile_size, Sheets& sheets, GameLevel& level) {
    ArtReader(source, tile_size, sheets, level).read();
}

}  // namespace wayfare::ldtk
