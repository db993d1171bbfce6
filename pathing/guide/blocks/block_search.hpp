#pragma once

#include <optional>
#include <vector>

#include "pathing/guide/blocks/block_trip.hpp"
#include "pathing/search/search.hpp"
#include "pathing/search/search_base.hpp"

namespace wayfare::pathing::detail {

/// The exact search by blocks: it joins the trip's ends to the sides, searches those, and then
/// unpacks the route into steps, a leg for each block that it crosses.
///
/// It finds nothing where the route costs more than SideSearch::highest_cost. After an edit between
/// slices it still ends, and leaves a gap in the path where a leg can no longer be walked.
class BlockSearch {
public:
    explicit BlockSearch(BlockTrip& trip) : trip_(trip), sides_(trip.reader()) {}

    /// It looks only for routes that cost less than `ceiling`.
    void begin(Point from, std::span<const Point> goals, SearchObserver* observer,
               Distance ceiling = SideSearch::highest_cost);
    Progress resume(Allowance& allowance, std::vector<Point>& path);

    /// After the trip.
    void archive(Archive& io);

private:
    enum class Phase { preparing, searching, unpacking };

    /// The way inside one block to a tile, or if `block` is -1, a hop.
    struct Leg {
        int block;
        Point to;
        Distance cost;
    };

    void set_out(WorkMeter& meter);
    void expand(int block, Allowance& allowance, WorkMeter& meter);
    void list_legs(WorkMeter& meter);
    Point nearest_goal(int block, Point from, WorkMeter& meter);

    BlockTrip& trip_;
    SideSearch sides_;
    SearchObserver* observer_ = nullptr;
    Phase phase_ = Phase::preparing;
    Distance ceiling_ = 0;
    Distance best_ = 0;
    int goal_block_ = 0;
    std::optional<SideSearch::Node> last_node_;  // Of the best route, unless that is direct.
    std::vector<Leg> legs_;                      // Those left to unpack, the last first.
    std::vector<Point> path_;
};

}  // namespace wayfare::pathing::detail
