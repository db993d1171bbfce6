#pragma once

#include <deque>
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
/// once and kept for as long as it is walkable. A long way is worth more than that: it is mended as
/// the wall grows, and stretched to fit those who meet the wall near either of its ends.
class Detours {
public:
    explicit Detours(const pathing::Grid& grid) : grid_(grid) {}

    /// The tiles of `route` from waypoint `origin` on, going round the first wall. They are `found`
    /// unless there is no wall, or no way round it within about `most_work`.
    pathing::Result mend(const Route& route, int origin, pathing::Work most_work);

    /// Drops the ways that were kept.
    void forget();

private:
    /// Empty if there is none.
    using Way = std::vector<Point>;

    const Way& way_between(Point from, Point to, pathing::Work most_work);
    Way search(Point from, Point to, pathing::Work most_work);
    Way borrow(Point from, Point to);
    /// Closes the gaps of a way and takes it round new walls, if a few short searches will do.
    Way patched(Way way);

    const pathing::Grid& grid_;
    std::unique_ptr<pathing::Search> search_;
    std::map<std::pair<Point, Point>, Way> ways_;
    std::deque<Way> long_ways_;  // The newest first.
    pathing::Result result_;     // Of the mend() under way.
};

}  // namespace wayfare
