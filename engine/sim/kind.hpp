#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <optional>

#include "engine/world/world.hpp"
#include "pathing/grid/grid.hpp"
#include "pathing/navigate/settings.hpp"

namespace wayfare {

/// A kind of agent.
struct Kind {
    std::string name;  ///< Unique among the kinds.
    Colour colour;
    double speed = 12;  ///< Cost units a second, from min_speed to max_speed.
    /// From 1 to 3 tiles. A kind of width 2 covers its tile and those to the right and below.
    int width = 1;
    /// Its own cost, or a wall, for terrains by name. It replaces a tile's own cost too.
    std::map<std::string, Cost> costs{};
    bool only_listed = false;  ///< Whether terrains missing from `costs` are walls to it.

    // Its own rules, in place of those of the settings.
    std::optional<double> turn_cost{};
    std::optional<double> wall_clearance{};

    pathing::BodyOptions body{};

    /// The cost of breaking through a tile, for terrains by name that are walls to it.
    std::map<std::string, Cost> breaks{};
    /// The cost of opening a shut door that has no timetable, if it can.
    std::optional<Cost> opens_doors{};

    /// Its radius when it steers, in tiles.
    double radius() const { return body.radius_for(width); }

    /// The rules that it moves by.
    pathing::Movement movement(pathing::Movement usual) const {
        usual.turn_cost = turn_cost.value_or(usual.turn_cost);
        usual.wall_clearance = wall_clearance.value_or(usual.wall_clearance);
        return usual;
    }

    friend bool operator==(const Kind&, const Kind&) = default;
};

/// A kind's place in the list of kinds.
using KindId = std::uint8_t;

inline constexpr std::size_t max_kinds = 16;
inline constexpr double min_speed = 0.01;
inline constexpr double max_speed = 10'000;

/// walker, cart and boat.
std::vector<Kind> standard_kinds();

/// The world as `kind` sees it; by default, at the palette's own costs.
pathing::Grid make_grid(const World& world, pathing::Movement movement = {}, const Kind& kind = {});

}  // namespace wayfare
