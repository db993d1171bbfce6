#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>

#include "pathing/grid/failure.hpp"

namespace wayfare::pathing {

/// What it costs to cross one tile: 0.01 to 600 in hundredths, or a wall.
class Cost {
public:
    static constexpr double lowest = 0.01;  ///< The lowest cost of a tile.
    static constexpr double highest = 600;  ///< The highest cost of a tile.

    /// A wall.
    constexpr Cost() = default;

    /// `value` rounded to hundredths. Throws std::out_of_range outside 0.01 to 600.
    constexpr explicit Cost(double value) {
        if (!can_hold(value)) detail::refuse_range("a tile's cost must be from 0.01 to 600");
        hundredths_ = static_cast<std::uint16_t>((value * 200 + 1) / 2);
    }

    /// A tile that nothing can enter.
    static constexpr Cost wall() { return {}; }

    /// Whether `value` rounds to a valid cost.
    static constexpr bool can_hold(double value) { return value >= 0.005 && value < 600.005; }

    /// The cost whose hundredths() are `hundredths`. Throws std::out_of_range outside 0 to 60,000.
    static constexpr Cost from_hundredths(int hundredths) {
        if (hundredths < 0 || hundredths > 60'000) {
            detail::refuse_range("a tile's cost must be from 0.01 to 600");
        }
        Cost cost;
        cost.hundredths_ = static_cast<std::uint16_t>(hundredths);
        return cost;
    }

    /// Whether this is a wall.
    constexpr bool is_wall() const { return hundredths_ == 0; }
    /// The cost as a number; 0 for a wall.
    constexpr double value() const { return hundredths_ / 100.0; }
    /// The cost in hundredths; 0 for a wall.
    constexpr int hundredths() const { return hundredths_; }

    /// Whether both cost the same, or both are walls.
    friend constexpr bool operator==(Cost, Cost) = default;

private:
    std::uint16_t hundredths_ = 0;
};

/// The cost of a route, as an integer, so that sums are the same on every machine. No route on a
/// map within the limits reaches 2^58.
using Distance = std::int64_t;

/// The Distance of a cost of 1.
inline constexpr Distance distance_per_cost = 3'560'000;

/// A Distance in the units of tile costs.
constexpr double to_cost(Distance distance) {
    return static_cast<double>(distance) / distance_per_cost;
}

}  // namespace wayfare::pathing
