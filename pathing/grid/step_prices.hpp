#pragma once

#include <algorithm>
#include <array>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/movement.hpp"

namespace wayfare::pathing::detail {

/// What steps cost: their length times the mean cost of the tiles that they cross. Tile costs are
/// given in hundredths. Nothing else in the library knows this rule.
class StepPrices {
public:
    constexpr explicit StepPrices(DiagonalLength length = DiagonalLength::sqrt2)
        : diagonal_rate_(length == DiagonalLength::sqrt2 ? 25'173 : 24'920) {}

    static constexpr Distance straight(int from, int to) { return (from + to) * straight_rate; }
    constexpr Distance diagonal(int from, int to) const { return (from + to) * diagonal_rate_; }
    static constexpr Distance knight(int from, int first_crossed, int second_crossed, int to) {
        return (from + first_crossed + second_crossed + to) * knight_rate;
    }

    /// A straight or diagonal step, by its direction number.
    constexpr Distance step(int direction, int from, int to) const {
        return (from + to) * rate(direction);
    }

    /// What each hundredth at either end adds to such a step, for code that prices many at once.
    constexpr Distance rate(int direction) const {
        return direction < 4 ? straight_rate : diagonal_rate_;
    }

    /// Any step over tiles that all have one cost.
    constexpr Distance over_even_ground(int direction, int cost) const {
        return direction < 8 ? step(direction, cost, cost) : knight(cost, cost, cost, cost);
    }

private:
    // With 17,800 a diagonal of 1.4 is exact, and the square root of 2 and half that of 5 are
    // within 3e-7 of whole numbers.
    static constexpr Distance straight_rate = 17'800;
    static constexpr Distance knight_rate = 19'901;
    Distance diagonal_rate_;
};

static_assert(StepPrices::straight(100, 100) == distance_per_cost);

/// What turns cost: Movement::turn_cost for each 45 degrees. Turning by way of a third direction is
/// never cheaper.
class TurnPrices {
public:
    constexpr explicit TurnPrices(Movement movement)
        : rate_(static_cast<Distance>((movement.turn_cost * distance_per_cost * 2 / eighth + 1) /
                                      2)) {}

    constexpr bool free() const { return rate_ == 0; }

    /// Between two direction numbers. It is free if either is -1, as before a first step.
    constexpr Distance between(int before, int after) const {
        if (before < 0 || after < 0) return 0;
        const int angle = (bearings[after] - bearings[before] + 8 * eighth) % (8 * eighth);
        return rate_ * std::min(angle, 8 * eighth - angle);
    }

    constexpr Distance dearest() const { return between(0, 1); }

    void archive(auto& io) { io.within(rate_, 0, TurnPrices({.turn_cost = 1000}).rate_); }

private:
    // An angle of 45 degrees, and that of a knight's move, to three digits.
    static constexpr int eighth = 100;
    static constexpr int slant = 59;
    static constexpr std::array<int, 16> bearings{
        0,           400,         200,         600,         100,         500,
        300,         700,         slant,       400 + slant, 200 - slant, 600 - slant,
        200 + slant, 600 + slant, 400 - slant, 800 - slant};

    Distance rate_;
};

/// No step on any map costs more.
inline constexpr Distance dearest_step =
    StepPrices().over_even_ground(8, Cost{Cost::highest}.hundredths());

}  // namespace wayfare::pathing::detail
