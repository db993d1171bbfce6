#include "engine/formats/tiled/price_tiles.hpp"

#include <fmt/format.h>

#include <new>
#include <sstream>

#include "engine/formats/images/image_map.hpp"
#include "engine/formats/pattern_names.hpp"

namespace wayfare::tiled {

std::uint32_t PriceTiles::id_of(Tile tile) {
    const std::pair key(tile.terrain, tile.own_cost.hundredths());
    if (const auto known = numbers_.find(key); known != numbers_.end()) {
        return first_id + known->second;
    }
    if (tile.has_own_cost()) id_of({tile.terrain});
    tiles_.push_back(tile);
    return first_id + (numbers_[key] = tiles_.size() - 1);
}

Point PriceTiles::image_size() const {
    const int rows = (static_cast<int>(tiles_.size()) + columns - 1) / columns;
    return {columns * size_.x, rows * size_.y};
}

std::vector<Property> PriceTiles::properties_of(Tile tile) const {
    const Terrain& terrain = palette_[tile.terrain];
    const Cost cost = tile.has_own_cost() ? tile.own_cost : terrain.cost;
    return {{"colour", "string", colour_text(terrain.colour)},
            {"cost", "float", fmt::format("{}", cost.value())},
            {"pattern", "string", std::string(pathing::name_of(terrain.pattern))},
            {"terrain", "string", terrain.name},
            {"wall", "bool", terrain.wall ? "true" : "false"}};
}

Image PriceTiles::image(bool diamonds) const {
    Image image{image_size().x, image_size().y};
    const auto off_centre = [](int pixel, int side) {
        return std::abs((pixel % side + 0.5) / side - 0.5);
    };
    for_each_tile({0, 0, image.width, image.height}, [&](Point pixel) {
        const std::size_t number = pixel.y / size_.y * columns + pixel.x / size_.x;
        const bool cut =
            diamonds && off_centre(pixel.x, size_.x) + off_centre(pixel.y, size_.y) > 0.5;
        const bool used = number < tiles_.size() && !cut;
        const Colour colour = used ? colour_of(tiles_[number], palette_) : Colour{};
        image.rgba.insert(image.rgba.end(), {colour.red, colour.green, colour.blue,
                                             static_cast<std::uint8_t>(used ? 255 : 0)});
    });
    return image;
}

void PriceTiles::fill_in(pugi::xml_node tileset) const {
    using std::to_string;
    add_attributes(tileset, {{"firstgid", to_string(first_id)},
                             {"name", name},
                             {"tilewidth", to_string(size_.x)},
                             {"tileheight", to_string(size_.y)},
                             {"tilecount", to_string(tiles_.size())},
                             {"columns", to_string(columns)}});
    add_properties(tileset, properties);
    add_element(tileset, "image",
                {{"source", image_name},
                 {"width", to_string(image_size().x)},
                 {"height", to_string(image_size().y)}});
    for (int number = 0; const Tile tile : tiles_) {
        add_properties(add_element(tileset, "tile", {{"id", to_string(number++)}}),
                       properties_of(tile));
    }
}

nlohmann::ordered_json PriceTiles::as_json() const {
    auto tiles = nlohmann::ordered_json::array();
    for (const Tile tile : tiles_) {
        tiles.push_back(
            {{"id", tiles.size()}, {"properties", properties_as_json(properties_of(tile))}});
    }
    nlohmann::ordered_json tileset{{"firstgid", first_id},
                                   {"name", name},
                                   {"tilewidth", size_.x},
                                   {"tileheight", size_.y},
                                   {"tilecount", tiles_.size()},
                                   {"columns", columns},
                                   {"margin", 0},
                                   {"spacing", 0},
                                   {"image", image_name},
                                   {"imagewidth", image_size().x},
                                   {"imageheight", image_size().y},
                                   {"tiles", tiles}};
    if (!properties.empty()) tileset["properties"] = properties_as_json(properties);
    return tileset;
}

std::string rows_of(const std::vector<std::uint32_t>& ids, int width) {
    std::string text;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i % width == 0) text += '\n';
        (text += fmt::format_int(ids[i]).c_str()) += i + 1 < ids.size() ? ',' : '\n';
    }
    return text;
}

void add_attributes(pugi::xml_node element, Attributes attributes) {
    for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes) {
    const pugi::xml_node element = parent.append_child(name);
    add_attributes(element, attributes);
    return element;
}

void add_properties(pugi::xml_node owner, const std::vector<Property>& properties) {
    if (properties.empty()) return;
    const pugi::xml_node list = add_element(owner, "properties");
    for (const auto& [name, type, value] : properties) {
        add_element(list, "property", {{"name", name}, {"type", type}, {"value", value}});
    }
}

void set_text(pugi::xml_node element, const std::string& text) {
    if (!element.text().set(text.c_str())) throw std::bad_alloc();
}

std::string text_of(const pugi::xml_document& document, unsigned format,
                    pugi::xml_encoding encoding) {
    std::ostringstream text;
    text.exceptions(std::ios::badbit);
    document.save(text, " ", format, encoding);
    return std::move(text).str();
}

nlohmann::ordered_json properties_as_json(const std::vector<Property>& properties) {
    using Json = nlohmann::ordered_json;
    Json list = Json::array();
    for (const auto& [name, type, value] : properties) {
        list.push_back({{"name", name},
                        {"type", type},
                        {"value", type == "string" ? Json(value) : Json::parse(value)}});
    }
    return list;
}

}  // namespace wayfare::tiled
