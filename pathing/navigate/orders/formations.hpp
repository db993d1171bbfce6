#pragma once

#include <set>
#include <span>
#include <vector>

#include "pathing/navigate/order.hpp"
#include "pathing/navigate/orders/near_flood.hpp"

namespace wayfare::pathing::detail {

/// One agent of a group, as its shape sees it.
struct Footprint {
    const Grid* grid = nullptr;
    Point tile;  ///< Where it stands.
    /// Where it belongs, from the middle of the group.
    std::optional<Point> offset{};
};

/// Gives each an offset that no other's body overlaps, unless all have one already. No two change
/// sides in taking theirs.
void choose_offsets(std::span<Footprint> members, const Formation& formation, Point goal);

/// A tile for each round `middle`, as near its offset as walls, `taken` and the others allow. They
/// are a short walk from the middle. One for which there is no room gets nothing.
std::vector<std::optional<Point>> places_round(Point middle, std::span<const Footprint> members,
                                               std::set<Point> taken, NearFlood& flood,
                                               std::int64_t& work);

}  // namespace wayfare::pathing::detail
