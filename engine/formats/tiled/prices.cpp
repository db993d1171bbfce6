#include "engine/formats/tiled/prices.hpp"

#include <fmt/format.h>

#include <cstddef>

#include "engine/formats/tiled/rules.hpp"

namespace wayfare::tiled {
namespace {

bool was_written_by_us(const UsedTile& tile) {
    const Properties& properties = tile.details->properties;
    return marks_edits(tile.tileset->properties) ||
           (properties.contains("pattern") && properties.contains("terrain") &&
            properties.contains("wall"));
}

/// A class that gives its tiles both a cost and a mark such as `solid` has its own way to say what
/// blocks. Its default cost is on every flower too, and must not open the wall beneath.
bool can_bridge(const TileDetails& tile) {
    const std::optional<Verdict> verdict = verdict_of(tile.properties);
    if (!verdict) return is_priced(tile);
    return !verdict->blocks && (tile.listed.contains("cost") || tile.listed.contains("wall"));
}

bool has_cost_of_tile(const Object& object, const TileDetails& tile) {
    const auto own = object.properties.find("cost");
    const auto tiles = tile.properties.find("cost");
    return own != object.properties.end() && tiles != tile.properties.end() && *own == *tiles;
}

template <typename Key>
std::optional<std::size_t> number_in(const std::unordered_map<Key, std::size_t>& numbers, Key key) {
    const auto found = numbers.find(key);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

Prices::Prices(const Layout& layout, const OpenOptions& options)
    : layout_(layout), reader_(layout.source(), options) {
    for (const Layer& layer : layout.map().layers) {
        for (const auto& entry : layout.counts_in(layer)) {
            read_tile(layout.tiles()[entry.first], CostOwner::Kind::tile);
        }
        if (!marks_edits(layer.properties)) read_zones(layer);
    }
    // A tile that is never placed may still name a terrain, for the user to paint with.
    for (const Tileset& tileset : layout.map().tilesets) {
        for (const auto& [number, details] : tileset.tiles) {
            const auto id = static_cast<std::uint32_t>(tileset.first_id + number);
            if (number >= 0) read_tile({id, &tileset, number, &details}, CostOwner::Kind::unused);
        }
    }
}

void Prices::read_tile(const UsedTile& tile, CostOwner::Kind kind) {
    const TileDetails& details = *tile.details;
    if (details.properties.empty()) return;
    const auto [entry, is_new] = tiles_.try_emplace(tile.unflipped());
    if (!is_new) return;
    Price& price = entry->second;
    const auto label =
        fmt::format("tile {} of the tileset {}", tile.number, in_quotes(tile.tileset->name));
    if (was_written_by_us(tile)) kind = CostOwner::Kind::ours;
    price.cost = reader_.cost_of({kind, details.properties, label, details.class_name});
    if (const auto wall = details.properties.find("wall"); wall != details.properties.end()) {
        price.wall = truth_of(wall->second);
        if (!price.wall && odd_wall_.empty()) {
            odd_wall_ = fmt::format(
                "A property \"wall\" that is neither true nor false was left out: {} on {}.",
                in_quotes(wall->second), label);
        }
    }
    price.bridges = price.is_given() && !price.is_wall() && can_bridge(details);
}

void Prices::read_zones(const Layer& layer) {
    using enum CostOwner::Kind;
    const std::string name = layer.name.empty() ? "area" : layer.name;
    const std::string label = "the layer " + in_quotes(layer.name);
    const bool has_tiles = !layout_.counts_in(layer).empty();
    const std::string names = has_tiles ? layer.class_name : layer.class_name + ' ' + layer.name;
    if (const auto cost =
            reader_.cost_of({has_tiles ? tile : area, layer.properties, label, names})) {
        layer_zones_[&layer] = zones_.size();
        zones_.push_back({name, *cost});
    }
    for (const Object& object : layer.objects) {
        if (!has_extent(object)) continue;
        const bool is_sprite =
            object.tile != 0 && has_cost_of_tile(object, *layout_.tiles()[object.tile].details);
        if (const auto cost = reader_.cost_of(
                {is_sprite ? sprite : area, object.properties, "an object of " + label,
                 fmt::format("{} {} {}", object.class_name, object.name, layer.name)})) {
            object_zones_[&object] = zones_.size();
            zones_.push_back({object.class_name.empty() ? name : object.class_name, *cost});
        } else if (const auto zone = zone_of(layer)) {
            object_zones_[&object] = *zone;
        }
    }
}

Price Prices::of_tile(std::uint32_t id) const {
    const auto found = tiles_.find(id);
    return found == tiles_.end() ? Price{} : found->second;
}

std::optional<std::size_t> Prices::zone_of(const Layer& layer) const {
    return number_in(layer_zones_, &layer);
}

std::optional<std::size_t> Prices::zone_of(const Object& object) const {
    return number_in(object_zones_, &object);
}

void Prices::report(GameLevel& level, std::vector<std::string>& notes) const {
    reader_.report(level, notes);
    if (!odd_wall_.empty()) notes.push_back(odd_wall_);
}

}  // namespace wayfare::tiled
