#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wayfare::pathing::detail {

/// How many steps a sector spans. It has one more row and column of tiles, since it shares the
/// tiles of its sides with its neighbours.
inline constexpr int sector_span = 32;

/// The most portals that a side can need: one on every other tile.
inline constexpr int most_portals_on_a_side = sector_span / 2 + 1;

/// Where along a side, given its tiles' hundredths and arrows, routes may cross it.
///
/// Every open tile gets a portal at most `reach` tiles away, over ground hardly dearer than its
/// own and with the same arrow. So no gap in a wall is lost, and every road has a portal on it. On
/// very broken ground the rule is eased until only the gaps need more than a few.
std::vector<int> place_portals(std::span<const std::uint16_t> costs,
                               std::span<const std::uint8_t> arrows, int reach);

}  // namespace wayfare::pathing::detail
