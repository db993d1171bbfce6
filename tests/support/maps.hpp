#pragma once

#include <ostream>
#include <random>
#include <string_view>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare::pathing {

/// Shows a tile in a failed test's message.
std::ostream& operator<<(std::ostream& out, Point tile);

}  // namespace wayfare::pathing

namespace wayfare::support {

/// Seeded numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// From `low` to `high`, both included.
    int roll(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

private:
    std::mt19937 engine_;
};

/// How many seeds a property test tries: `usual`, times the variable WAYFARE_TEST_EFFORT if set.
unsigned rounds_of(unsigned usual);

/// A grid drawn as text: rows split by '/', a digit for a cost and '#' for a wall.
pathing::Grid text_grid(std::string_view rows, pathing::Movement movement = {});

/// Every distinct set of movement rules.
std::vector<pathing::Movement> all_movements();

/// Now and then a wall, mostly a usual cost, and rarely one of the extremes.
pathing::Cost random_cost(Dice& dice);
pathing::Point random_tile(Dice& dice, pathing::Rect bounds);
/// A tile, a line or a block.
pathing::Rect random_area(Dice& dice, pathing::Rect bounds);
void random_edit(Dice& dice, pathing::Grid& grid);

/// A map with sides of at most `longest_side`, of blocks, roads, walls and noise.
pathing::Grid random_grid(Dice& dice, int longest_side, pathing::Movement movement = {});

/// A tile of any level; an open one, unless that takes many tries.
pathing::Point random_place(Dice& dice, const pathing::Grid& grid);
/// A goal of any sort.
pathing::Goal random_goal(Dice& dice, const pathing::Grid& grid);
/// Changes some tiles of any level, some arrows, a link or a door.
void random_alteration(Dice& dice, pathing::Grid& grid);
/// Makes some walls breakable, or no longer so, and lets some doors be opened.
void add_breakables(Dice& dice, pathing::Grid& grid);
/// A map of up to three levels, with arrows, links and doors.
pathing::Grid random_building(Dice& dice, int longest_side, pathing::Movement movement = {});

/// Each of its options is the default as often as not.
pathing::BodyOptions random_body(Dice& dice);

}  // namespace wayfare::support
