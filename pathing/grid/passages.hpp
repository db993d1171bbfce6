#pragma once

/// @file
/// What a map can hold besides the costs of its tiles: one-way arrows, links and doors.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing {

/// The arrow on a one-way tile. No step into, out of or across the tile may go against it, even
/// diagonally. North is up.
enum class OneWay : std::uint8_t {
    none,   ///< No arrow.
    north,  ///< No step may lead down.
    east,   ///< No step may lead left.
    south,  ///< No step may lead up.
    west,   ///< No step may lead right.
};

/// A connection between any two tiles, such as stairs, a teleporter or a jump down. It can be used
/// while both tiles are open. Links ignore arrows.
struct Link {
    static constexpr double highest_cost = 100'000;  ///< The highest cost of a link.

    Point from;            ///< One end.
    Point to;              ///< The other.
    double cost = 1;       ///< From 0 to highest_cost, however far apart they are.
    bool one_way = false;  ///< Whether it leads only from `from` to `to`.
    std::string name{};    ///< For Grid::set_link() and remove_link(). It may be empty.

    /// Compares every member.
    friend bool operator==(const Link&, const Link&) = default;
};

/// When a door opens and shuts by itself, in seconds of a Navigator's clock, which starts at 0.
struct Timetable {
    double open_for = 1;  ///< How long it is open each time.
    double shut_for = 1;  ///< How long it is shut each time.
    double offset = 0;    ///< How many seconds before time 0 the door last opened.

    /// Whether the door is open at that time.
    bool is_open_at(double seconds) const;

    /// Compares every member.
    friend bool operator==(const Timetable&, const Timetable&) = default;
};

/// A rectangle of tiles that are walls while the door is shut, and otherwise have their own costs.
struct Door {
    Rect area;         ///< On any one level.
    bool open = true;  ///< Whether it is open.
    /// Makes an open door open and shut by itself. Searches treat such a door as open. Agents wait
    /// in front of it until they can get through, or go round if that is quicker.
    std::optional<Timetable> timetable{};
    /// Lets agents open the door while it is shut, as they would break a wall at this cost. It is
    /// from 0.01 to 600, or 0 if they cannot. See Grid::set_break_cost().
    double opening_cost = 0;
    std::string name{};  ///< For Grid::set_door() and its like. It may be empty.

    /// Compares every member.
    friend bool operator==(const Door&, const Door&) = default;
};

/// The most links that a map can have.
inline constexpr std::size_t max_links = 4096;

/// The most doors that a map can have.
inline constexpr std::size_t max_doors = 1024;

/// Why a map of this size cannot have a link, or nothing if it can.
std::optional<std::string> refusal(const Link& link, Extent map);

/// Why a map of this size cannot have a door, or nothing if it can.
std::optional<std::string> refusal(const Door& door, Extent map);

}  // namespace wayfare::pathing
