#pragma once

#include <functional>
#include <optional>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare::pathing::detail {

/// The tiles round one, nearest first by the length of the way to them, whatever their costs and
/// arrows. It looks only as far as it is asked to, and holds until the grid is edited.
class Surroundings {
public:
    Surroundings(const Grid& grid, Point centre) : Surroundings(grid, centre, centre) {}
    /// The tiles of `inner` that join the centre come before all others.
    Surroundings(const Grid& grid, Point centre, Goal inner);

    /// Those where an agent that is meant for `centre` may be put down, which is past no timed
    /// door, and in no wall that it could break.
    static Surroundings for_placing(const Grid& grid, Point centre);

    /// Leaves out a tile, and all that lie only beyond it. Call it before at().
    void bar(Point tile) { ranks_.try_emplace(pack(tile), ~std::size_t{0}); }

    bool is_of(const Grid& grid, Point centre, const Goal& inner) const {
        return grid_ == &grid && centre_ == centre && version_ == grid.version() && inner_ == inner;
    }
    /// The tile with so many before it, if there are as many.
    std::optional<Point> at(std::size_t rank);
    /// Whether a tile is among the first `count`, which must have been asked for.
    bool is_among_first(std::size_t count, Point tile) const;

private:
    using Entry = std::tuple<int, std::int64_t,
                             PackedPoint>;  // The way's length, and the straight line's squared.

    const Grid* grid_;
    Point centre_;
    Goal inner_;
    Version version_;
    bool stops_at_doors_ = false;
    bool stops_at_breakables_ = false;
    std::vector<Point> tiles_;
    std::unordered_map<PackedPoint, std::size_t> ranks_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier_;
};

}  // namespace wayfare::pathing::detail
