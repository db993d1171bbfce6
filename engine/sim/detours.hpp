#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "engine/sim/route.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// Finds quick ways round walls, for routes of plain steps.
///
/// The agents that one wall blocks mostly meet it at the same few tiles, so each way is searched
/// once and kept for as long as it is walkable.
class Detours {
public:
    explicit Detours(const pathing::Grid& grid) : grid_(grid) {}

    /// The tiles of `route` from waypoint `origin` on, going round the first wall. They are `found`
    /// unless there is no wall, or no way round it within about `most_work`.
    pathing::Result mend(const Route& route, int origin, pathing::Work most_work);

    /// Drops the ways that were kept.
    void forget() { ways_.clear(); }

private:
    /// Empty if there is none. Adds the work that it takes to `result`.
    const std::vector<Point>& way_between(Point from, Point to, pathing::Work most_work,
                                          pathing::Result& result);

    const pathing::Grid& grid_;
    std::unique_ptr<pathing::Search> search_;
    std::map<std::pair<Point, Point>, std::vector<Point>> ways_;
};

}  // namespace wayfare
