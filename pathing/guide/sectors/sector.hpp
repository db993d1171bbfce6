#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pathing/grid/tiles.hpp"
#include "pathing/guide/sectors/portals.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// A place on the side between two sectors where routes cross.
struct Portal {
    std::uint32_t node;  ///< Its number on the whole map, the same in both sectors.
    std::uint16_t x;
    std::uint16_t y;

    Point tile() const { return {x, y}; }

    friend bool operator==(Portal, Portal) = default;
};

/// A portal, and the cost between it and some tile.
struct Approach {
    Portal portal;
    Distance cost;
};

/// One square of the map, with the best way inside it from every tile to each of its portals.
class Sector {
public:
    /// What cost() counts in: a quarter of a straight step between tiles whose hundredths add up
    /// to 1.
    static constexpr Distance unit = StepPrices::straight(1, 1) / 8;
    /// The cost() between portals that are not joined inside the sector.
    static constexpr std::uint32_t no_way = 1U << 30;

    static constexpr int most_portals = 4 * most_portals_on_a_side;

    /// Finds the ways among `portals`, which lie on the sides of `area`, and returns the work.
    Work build(const Tiles& tiles, Rect area, std::vector<Portal> portals);

    Rect area() const { return area_; }
    std::span<const Portal> portals() const { return portals_; }

    /// The cost from one portal to each, by their places in portals().
    const std::uint32_t* costs_from(int portal) const {
        return costs_.data() + portal * portals_.size();
    }

    /// The direction of the first step from a tile of area() to a portal, or 8 or more where there
    /// is none. Steps never lead in a circle or out of the area.
    int arrow(int portal, Point tile) const {
        return arrow_at(portal * words * 8 + place_of(tile));
    }

    /// The portals that the arrows lead to from a tile of area(), on `tiles` as they are now.
    std::vector<Approach> approaches(const Tiles& tiles, Point from) const;

    std::size_t memory() const;

    friend bool operator==(const Sector&, const Sector&) = default;

private:
    static constexpr int side = sector_span + 1;
    static constexpr int words = (side * side + 7) / 8;

    class Sweeps;

    int place_of(Point tile) const { return (tile.y - area_.y) * side + tile.x - area_.x; }
    int arrow_at(unsigned number) const {
        return static_cast<int>(arrows_[number / 8] >> number % 8 * 4 & 15U);
    }

    Rect area_;
    std::vector<Portal> portals_;
    std::vector<std::uint32_t> costs_;
    std::vector<std::uint32_t> arrows_;  // Four bits for each portal and tile.
};

}  // namespace wayfare::pathing::detail
