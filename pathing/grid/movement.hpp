#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

/// When a diagonal step may pass the two tiles beside it.
enum class Diagonals {
    never,   ///< No diagonal steps.
    strict,  ///< Both must be open.
    loose,   ///< At least one must be open.
    always,  ///< Even between two walls.
};

/// How long a diagonal step is.
enum class DiagonalLength {
    sqrt2,     ///< Its true length.
    textbook,  ///< 1.4, for the 10/14 arithmetic of textbooks.
};

/// Which tiles are one step away.
enum class Neighbours {
    four,     ///< Straight steps only, whatever the diagonal rule.
    eight,    ///< Diagonal steps too.
    sixteen,  ///< Knight's moves too, where both tiles that they cross are open.
};

/// The rules for moving over a grid.
struct Movement {
    Diagonals diagonals = Diagonals::strict;                 ///< When a diagonal step is allowed.
    DiagonalLength diagonal_length = DiagonalLength::sqrt2;  ///< How long it is.
    Neighbours neighbours = Neighbours::eight;               ///< Which steps there are.
    /// What a route pays for each 45 degrees that it turns between two steps: from 0 to 1000.
    double turn_cost = 0;
    /// How strongly routes avoid walls, from 0 to 10. At 1, a tile costs 100% more if the body
    /// touches a wall there, and 50% more if it is one tile further off.
    double wall_clearance = 0;

    /// The diagonal rule in force: `never` with four neighbours.
    constexpr Diagonals diagonal_rule() const {
        return neighbours == Neighbours::four ? Diagonals::never : diagonals;
    }

    /// Compares every rule.
    friend constexpr bool operator==(Movement, Movement) = default;
};

/// Why these rules cannot work together, or nothing if they can.
std::optional<std::string> refusal(Movement movement);

namespace detail {

/// The steps by direction number: 4 straight, 4 diagonal, 8 knight's moves.
/// The reverse of direction d is d ^ 1.
inline constexpr std::array<Point, 16> steps{{
    {1, 0},
    {-1, 0},
    {0, 1},
    {0, -1},
    {1, 1},
    {-1, -1},
    {-1, 1},
    {1, -1},
    {2, 1},
    {-2, -1},
    {1, 2},
    {-1, -2},
    {-1, 2},
    {1, -2},
    {-2, 1},
    {2, -1},
}};

inline constexpr auto direction_by_step = [] {
    std::array<int, 25> directions{};
    directions.fill(-1);
    for (int d = 0; d < 16; ++d) directions[(steps[d].y + 2) * 5 + steps[d].x + 2] = d;
    return directions;
}();

/// The direction number of `step`, or -1 if it is none.
constexpr int direction_of(Point step) {
    if (step.x < -2 || step.x > 2 || step.y < -2 || step.y > 2) return -1;
    return direction_by_step[(step.y + 2) * 5 + step.x + 2];
}

/// Calls `visit` with the number of each direction whose bit is set.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_direction(unsigned directions, Visit visit) {
    for (; directions != 0; directions &= directions - 1) visit(std::countr_zero(directions));
}

/// The two tiles that a knight's move crosses, relative to where it starts.
constexpr std::array<Point, 2> crossed_by(Point knight_move) {
    const Point first{knight_move.x / 2, knight_move.y / 2};
    return {first, knight_move - first};
}

/// Whether `rule` lets a diagonal pass when `open_sides` of the two tiles beside it are open.
constexpr bool allows_diagonal(Diagonals rule, int open_sides) {
    return rule == Diagonals::always || (rule == Diagonals::loose && open_sides > 0) ||
           (rule == Diagonals::strict && open_sides == 2);
}

}  // namespace detail
}  // namespace wayfare::pathing
