#pragma once

#include <string>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/world.hpp"

// A flight of stairs is a link for each lane. Those of a wide one are called "NAME, lane 1" and so
// on, and nothing else ties them together.
namespace wayfare {

inline constexpr int longest_stairs = 24;

/// The lanes of the stairs that a drag between two tiles asks for. They lead down to the floor that
/// is seen below, or from level 0 up to the one above. Lanes that lack ground at an end are left
/// out.
///
/// They run off a floor's edge if the drag lies at one, and otherwise along the drag's longer side.
/// If `turned`, they run across that.
std::vector<Link> stairs(const World& world, Point from, Point to, bool turned);

/// Whether a link is a short, straight way between two levels, unlike a teleporter.
bool is_stairs(const Link& link);

/// The tiles from one end of a link to the other, as if on level 0.
Rect footprint_of(const Link& link);

/// A link's name, less any number of its lane.
std::string flight_of(const Link& link);

/// The links of one flight.
std::vector<Link> lanes_of(const World& world, const std::string& flight);

/// The edits that change all the lanes of a link's flight as that one changes. `after` has the
/// flight's new name, and may have its ends swapped.
std::vector<command::SetLink> changing_flight(const World& world, const Link& before,
                                              const Link& after);

std::vector<Command> removing_flight(const World& world, const std::string& flight);

}  // namespace wayfare
