#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/formats/levels/cost_reader.hpp"
#include "engine/formats/tiled/layout.hpp"

namespace wayfare::tiled {

/// What a tile's own properties say that it costs.
struct Price {
    std::optional<Cost> cost{};  ///< It may be a wall.
    std::optional<bool> wall{};  ///< Its property `wall`.
    /// Whether it opens the walls on lower layers, as a bridge opens a river.
    bool bridges = false;

    bool is_given() const { return cost || wall; }
    bool is_wall() const { return wall == true || cost == Cost::wall(); }
};

/// A layer or an object that gives its cells a cost.
struct Zone {
    std::string name;
    Cost cost;
};

/// The costs that a map's tiles, layers and objects have among their properties.
class Prices {
public:
    Prices(const Layout& layout, const OpenOptions& options);

    /// By Tiled's id for the tile, without its flips.
    Price of_tile(std::uint32_t id) const;

    /// The place in zones() of a layer or an object, if it has a cost. An object that has none
    /// takes its layer's.
    std::optional<std::size_t> zone_of(const Layer& layer) const;
    std::optional<std::size_t> zone_of(const Object& object) const;
    const std::vector<Zone>& zones() const { return zones_; }

    // As in CostReader.
    bool lacks_named_property() const { return reader_.lacks_named_property(); }
    void report(GameLevel& level, std::vector<std::string>& notes) const;

private:
    void read_tile(const UsedTile& tile, CostOwner::Kind kind);
    void read_zones(const Layer& layer);

    const Layout& layout_;
    CostReader reader_;
    std::unordered_map<std::uint32_t, Price> tiles_;
    std::vector<Zone> zones_;
    std::unordered_map<const Layer*, std::size_t> layer_zones_;
    std::unordered_map<const Object*, std::size_t> object_zones_;
    std::string odd_wall_;  // A note on the first `wall` that is neither true nor false.
};

}  // namespace wayfare::tiled
