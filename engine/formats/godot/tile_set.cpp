#include "engine/formats/godot/tile_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <utility>

#include "engine/formats/godot/outlines.hpp"

namespace wayfare::godot {
namespace {

// The values of `tile_shape` and `tile_layout`.
enum TileShape { square_shape, isometric_shape, half_offset_shape };
enum TileLayout { stacked, stacked_offset, stairs_right, stairs_down, diamond_right, diamond_down };

// The bits of an alternative's number that flip one cell.
constexpr int cell_flipped_h = 1 << 12;
constexpr int cell_flipped_v = 1 << 13;
constexpr int cell_transposed = 1 << 14;

/// How many half tiles an isometric cell lies to the right of cell 0,0, and below it.
Point half_steps(Point cell, int layout, bool offsets_columns) {
    const auto [x, y] = cell;
    const int shifted = ((offsets_columns ? x : y) & 1) ^ (layout == stacked_offset ? 1 : 0);
    switch (layout) {
        case stairs_right:
            return {2 * x + y, y};
        case stairs_down:
            return {x, 2 * y + x};
        case diamond_right:
            return {x + y, y - x};
        case diamond_down:
            return {x - y, y + x};
        default:
            return offsets_columns ? Point{x, 2 * y + shifted} : Point{2 * x + shifted, y};
    }
}

/// By the number of its type: a bool is false, and an int or a float is 0.
std::string default_of_type(int type) {
    return type == 1 ? "false" : type == 2 || type == 3 ? "0" : "";
}

/// A size or a place in an atlas, small enough to be multiplied by another.
Point small(Point value) {
    constexpr int largest = 1 << 13;
    return {std::clamp(value.x, 0, largest), std::clamp(value.y, 0, largest)};
}

}  // namespace

TileSet::TileSet(Value reference, const Section& properties, Project& project, Textures& textures)
    : properties_(properties),
      project_(project),
      textures_(textures),
      isometric_(properties["tile_shape"].whole() == isometric_shape),
      layout_(properties["tile_layout"].whole()),
      offsets_columns_(properties["tile_offset_axis"].whole() == 1),
      size_(properties["tile_size"].vector({16, 16})) {
    if (const int shape = properties["tile_shape"].whole(); shape != square_shape && !isometric_) {
        reference.place().fail(fmt::format(
            "the tile set is of {}, where a cell has six neighbours. Only square and isometric "
            "tile sets can be opened",
            shape == half_offset_shape ? "half-offset squares" : "hexagons"));
    }
    size_ = {std::max(size_.x, 1.0), std::max(size_.y, 1.0)};
    const Affine to_halves = Affine::scale(size_.x / 2, size_.y / 2);
    // Both diamond layouts keep Godot's coordinates. The others are counted as Diamond Down is.
    const Affine steps = !isometric_                ? Affine::scale(2, 2)
                         : layout_ == diamond_right ? Affine{{1, -1}, {1, 1}}
                                                    : Affine{{1, 1}, {-1, 1}};
    const Point first = isometric_ ? half_steps({0, 0}, layout_, offsets_columns_) : Point{};
    cells_to_pixels_ = to_halves * Affine::shift({first.x + 1.0, first.y + 1.0}) * steps *
                       Affine::shift({-0.5, -0.5});
    pixels_to_cells_ = cells_to_pixels_.inverse();

    properties.for_each_under("custom_data_layer_", [&](std::string_view rest, Value name) {
        if (!rest.ends_with("/name")) return;
        const std::string_view number = rest.substr(0, rest.find('/'));
        const int type = properties[fmt::format("custom_data_layer_{}/type", number)].whole();
        data_layers_.push_back({fmt::format("custom_data_{}", number),
                                lower_case(name.text().substr(0, longest_name)),
                                default_of_type(type)});
    });
}

bool TileSet::renumbers_cells() const {
    return isometric_ && layout_ != diamond_right && layout_ != diamond_down;
}

Point TileSet::cell_of(Point stored) const {
    if (!isometric_) return stored;
    const Point steps = half_steps(stored, layout_, offsets_columns_);
    const Location centre =
        pixels_to_cells_({(steps.x + 1) * size_.x / 2, (steps.y + 1) * size_.y / 2});
    return {floor_of(centre.x), floor_of(centre.y)};
}

Resource TileSet::source_of(TileId id) const {
    const Value reference = properties_[fmt::format("sources/{}", id.source)];
    Resource source = project_.resource(reference);
    if (!source.fault.empty()) {
        reference.place().fail("the tile source " + source.fault);
    }
    return source;
}

Value TileSet::scene_of(TileId id) const {
    return source_of(id)[fmt::format("scenes/{}/scene", id.alternative % cell_flipped_h)];
}

std::optional<UsedTile> TileSet::tile(TileId id) const {
    const Resource source = source_of(id);
    const std::string prefix =
        fmt::format("{}:{}/{}", id.atlas_x, id.atlas_y, id.alternative % cell_flipped_h);
    const Value scene = scene_of(id);
    if (!source[prefix] && !scene) return std::nullopt;

    UsedTile tile{source["resource_name"].text(), id.source, {id.atlas_x, id.atlas_y}};
    if (scene || tile.name.empty()) {
        tile.name = project_.path_of(scene ? scene : source["texture"]).stem().string();
    }
    tile.name =
        tile.name.empty() ? fmt::format("source {}", id.source) : tile.name.substr(0, longest_name);
    if (scene) return tile;
    tile.name += fmt::format(" {}:{}", id.atlas_x, id.atlas_y);
    read_picture(tile, source, prefix + '/');
    read_outlines(tile, source, prefix + '/');
    read_data(tile, source, prefix + '/');

    // An alternative's flips turn only its picture, but a cell's flips turn its outlines too.
    const Affine to_cell =
        Affine{pixels_to_cells_.across, pixels_to_cells_.down, {0.5, 0.5}} *
        flips_of((id.alternative & cell_flipped_h) != 0, (id.alternative & cell_flipped_v) != 0,
                 (id.alternative & cell_transposed) != 0);
    tile.picture.place = to_cell * tile.picture.place;
    for (Outline& outline : tile.collision) outline.place = to_cell;
    for (Outline& outline : tile.navigation) outline.place = to_cell;
    return tile;
}

/// Places the picture in pixels from the cell's centre.
void TileSet::read_picture(UsedTile& tile, const Resource& source,
                           const std::string& prefix) const {
    const auto own = [&](const char* key) { return source[prefix + key]; };
    const Point at = small(tile.in_atlas);
    const Point size = small(source["texture_region_size"].point({16, 16}));
    const Point gap = small(source["separation"].point());
    const Point margin = small(source["margins"].point());
    const Point span = small(source[fmt::format("{}:{}/size_in_atlas", at.x, at.y)].point({1, 1}));
    const Point pitch = size + gap;
    tile.picture = textures_.texture(source["texture"])
                       .cut_out({margin.x + at.x * pitch.x, margin.y + at.y * pitch.y,
                                 span.x * pitch.x - gap.x, span.y * pitch.y - gap.y});
    const Location origin = own("texture_origin").vector();
    tile.picture.place = Affine::shift({-origin.x, -origin.y}) *
                         flips_of(own("flip_h").flag(false), own("flip_v").flag(false),
                                  own("transpose").flag(false)) *
                         tile.picture.place;
    tile.has_texture = static_cast<bool>(source["texture"]);
    tile.tint = tint_of(own("modulate"));
    tile.z_index = own("z_index").whole();
    tile.y_sort_origin = own("y_sort_origin").whole();
}

void TileSet::read_outlines(UsedTile& tile, const Resource& source,
                            const std::string& prefix) const {
    // Such as: physics_layer_0/polygon_0/points
    source.properties->for_each_under(prefix, [&](std::string_view key, Value value) {
        const std::string_view layer = key.substr(0, key.find('/'));
        if (key.starts_with("physics_layer_") && key.ends_with("/points")) {
            const std::string_view polygon = key.substr(0, key.rfind('/'));
            Outline outline{
                .points = value.points(),
                .layers = layer_bits(properties_[fmt::format("{}/collision_layer", layer)]),
                .one_way = source[fmt::format("{}{}/one_way", prefix, polygon)].flag(false)};
            project_.count_parts(outline.points.size());
            if (outline.points.size() > 2) tile.collision.push_back(std::move(outline));
        } else if (key.starts_with("navigation_layer_") && key.ends_with("/polygon")) {
            const std::uint32_t layers = layer_bits(properties_[fmt::format("{}/layers", layer)]);
            for (Outline& outline : navigation_outlines(project_.resource(value), {}, layers)) {
                project_.count_parts(outline.points.size());
                tile.navigation.push_back(std::move(outline));
            }
        }
    });
}

void TileSet::read_data(UsedTile& tile, const Resource& source, const std::string& prefix) const {
    project_.count_parts(data_layers_.size());
    for (const DataLayer& layer : data_layers_) {
        const Value value = source[prefix + layer.key];
        const std::string text = value ? value.text().substr(0, longest_name) : layer.usual;
        if (!text.empty()) tile.data.emplace(layer.name, text);
    }
    const std::string key =
        fmt::format("terrain_set_{}/terrain_{}/name", source[prefix + "terrain_set"].whole(-1),
                    source[prefix + "terrain"].whole(-1));
    tile.terrain = properties_[key].text().substr(0, longest_name);
    if (!tile.terrain.empty()) tile.data.emplace("terrain", tile.terrain);
}

}  // namespace wayfare::godot
