#include "engine/formats/ldtk/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace wayfare::ldtk {
namespace {

/// LDtk leaves custom data as free text. Games write JSON, or entries such as "cost=3" and "solid".
void add_custom_data(std::string text, Properties& properties) {
    std::erase_if(text, [](char letter) { return letter == '"' || letter == '\''; });
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view entry = rest.substr(0, rest.find_first_of("\n,;{}"));
        rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
        const std::size_t sign = entry.find_first_of("=:");
        const std::string_view name = trimmed(entry.substr(0, sign));
        const std::string_view value =
            sign == std::string_view::npos ? "true" : trimmed(entry.substr(sign + 1));
        // A number by itself is part of a list, such as an animation's frames.
        if (name.empty() || value.empty() || parse_number(name)) continue;
        properties.try_emplace(lower_case(name), value);
    }
}

Rect place_at(Location corner, Location size) {
    return {floor_of(corner.x + 0.5), floor_of(corner.y + 0.5), floor_of(size.x), floor_of(size.y)};
}

std::vector<Piece> tiles_of(const Level& source, Node layer) {
    const Location offset = centre_of(offset_of(layer));
    const double side = cell_size_of(layer);
    const Node tileset = source.definition("tilesets", layer["__tilesetDefUid"]);
    std::map<std::int64_t, Piece> by_number;
    for (const char* list : {"autoLayerTiles", "gridTiles"}) {
        for (const Node tile : layer[list].list()) {
            const Node at = tile["px"];
            by_number[tile["t"].whole<std::int64_t>()].places.push_back(place_at(
                {at.at(0).number() + offset.x, at.at(1).number() + offset.y}, {side, side}));
        }
    }
    if (by_number.empty()) return {};
    for (const Node tag : tileset["enumTags"].list()) {
        const std::string name = tag["enumValueId"].text().substr(0, longest_name);
        for (const Node number : tag["tileIds"].list()) {
            const auto used = by_number.find(number.whole<std::int64_t>());
            if (used == by_number.end()) continue;
            std::vector<std::string>& names = used->second.names;
            if (names.empty() || names.back() != name) names.push_back(name);
        }
    }
    for (const Node entry : tileset["customData"].list()) {
        const auto used = by_number.find(entry["tileId"].whole<std::int64_t>());
        if (used != by_number.end()) add_custom_data(entry["data"].text(), used->second.properties);
    }
    std::vector<Piece> pieces;
    for (auto& [number, piece] : by_number) {
        piece.tile = number;
        piece.label = fmt::format("tile {} of the tileset {}", number,
                                  in_quotes(tileset["identifier"].text()));
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

Piece entity_piece(Node entity, Point offset) {
    const std::string name = entity["__identifier"].text();
    Piece piece{.label = "the entity " + in_quotes(name), .names = {name}};
    for (const Node tag : entity["__tags"].list()) piece.names.push_back(tag.text());
    for (const Node field : entity["fieldInstances"].list()) {
        const std::string value = field["__value"].text();
        if (!value.empty()) piece.properties[lower_case(field["__identifier"].text())] = value;
    }
    const Box box = box_of_entity(entity);
    piece.places = {
        place_at({box.low.x + offset.x, box.low.y + offset.y}, {box.width(), box.height()})};
    return piece;
}

}  // namespace

std::vector<PieceLayer> piece_layers_of(const Level& source) {
    constexpr std::size_t most_marks_on_one = 1000;
    constexpr std::size_t most_marks = 5'000'000;
    std::size_t marks = 0;
    std::vector<PieceLayer> layers;
    for (const Node node : source.layers()) {
        PieceLayer layer{node["__identifier"].text(), node["__type"].text(), cell_size_of(node),
                         !node["visible"].flag(true), tiles_of(source, node)};
        for (const Node entity : node["entityInstances"].list()) {
            layer.pieces.push_back(entity_piece(entity, offset_of(node)));
        }
        for (const Piece& piece : layer.pieces) {
            const std::size_t own = piece.names.size() + piece.properties.size();
            marks += own;
            if (own <= most_marks_on_one && marks <= most_marks) continue;
            node.source().fail(
                "the level is past the limit of 5,000,000 tags and properties, or of 1000 on one "
                "tile or entity. Remove some");
        }
        if (!layer.pieces.empty()) layers.push_back(std::move(layer));
    }
    return layers;
}

}  // namespace wayfare::ldtk
