#pragma once

#include <cstdint>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "engine/formats/json.hpp"
#include "engine/world/image.hpp"

// What Wayfare writes for Tiled, in both syntaxes: a tileset whose tiles carry their prices, and a
// layer of those tiles.
namespace wayfare::tiled {

struct Property {
    std::string name;
    std::string type;
    std::string value;
};

/// A tileset with a tile for each terrain and own cost that is asked for.
class PriceTiles {
public:
    static constexpr int columns = 16;

    PriceTiles(const Palette& palette, Point tile_size) : palette_(palette), size_(tile_size) {}

    /// The map's id for a tile. A terrain's first tile defines it on reading.
    std::uint32_t id_of(Tile tile);
    bool empty() const { return tiles_.empty(); }

    /// Squares of colour, or `diamonds` for an isometric map.
    Image image(bool diamonds = false) const;
    void fill_in(pugi::xml_node tileset) const;
    nlohmann::ordered_json as_json() const;

    std::uint32_t first_id = 1;
    std::string name = "terrains";
    std::string image_name;
    std::vector<Property> properties;

private:
    Point image_size() const;
    std::vector<Property> properties_of(Tile tile) const;

    const Palette& palette_;
    Point size_;
    std::vector<Tile> tiles_;
    std::map<std::pair<TerrainId, int>, std::uint32_t> numbers_;
};

/// Ids with commas between them, and a line for each row.
std::string rows_of(const std::vector<std::uint32_t>& ids, int width);

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

void add_attributes(pugi::xml_node element, Attributes attributes);
pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes = {});
void add_properties(pugi::xml_node owner, const std::vector<Property>& properties);
void set_text(pugi::xml_node element, const std::string& text);
std::string text_of(const pugi::xml_document& document, unsigned format,
                    pugi::xml_encoding encoding = pugi::encoding_utf8);

nlohmann::ordered_json properties_as_json(const std::vector<Property>& properties);

}  // namespace wayfare::tiled
