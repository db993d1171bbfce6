#pragma once

#include <vector>

#include "pathing/navigate/agents/obstacles.hpp"
#include "pathing/navigate/orders/near_flood.hpp"

namespace wayfare::pathing::detail {

/// The dearest ground that a group will walk on.
struct Footing {
    int hundredths = 0;
    double toll = 0;

    /// Beside tile number `index` of a route, it is little dearer than the route is thereabouts. So
    /// a group files on to a road that it will follow for long, and not on to one that it crosses.
    static Footing beside(const Grid& grid, std::span<const Point> route, int index);
    bool allows(const Grid& grid, Point tile) const {
        return grid.walking_cost(tile).hundredths() <= hundredths && grid.toll(tile) <= toll;
    }
};

/// One member's way beside its group's route, which takes no search.
///
/// For each tile of the route the member has a *station*. In the open, that is the tile plus its
/// offset. It is found by walking straight there from the route, so a wall or costly ground in
/// between leaves it nearer the route. That narrows the group at a bridge, and widens it beyond.
class GroupRoute {
public:
    /// How many tiles of the route lie between two stations that a member walks straight between.
    static constexpr int stride = 4;

    /// How far along the route a member's way leads.
    struct Progress {
        int station = 0;  ///< The tile whose station it ends on.
        int anchor = 0;   ///< The tile from which that station was found.
    };

    /// `reach` is the longest offset of any member.
    GroupRoute(std::span<const Point> tiles, int reach, const Grid& grid,
               const Obstacles& obstacles, Point offset)
        : tiles_(tiles), reach_(reach), grid_(grid), obstacles_(obstacles), offset_(offset) {}

    int last() const { return static_cast<int>(tiles_.size()) - 1; }

    /// Starts a way from a tile that may lie anywhere near the route. Only with a `flood` does it
    /// look round corners.
    std::optional<Progress> join(std::vector<Point>& way, NearFlood* flood);
    /// Leads a way on to the next station. Returns whether it could.
    bool extend(std::vector<Point>& way, Progress& progress);
    /// Leads a way straight on to the member's place at the end, or leaves it as it is.
    bool finish(std::vector<Point>& way, Point place);

    /// That of its floods. The rest is part of walking, which is not counted.
    std::int64_t work() const { return work_; }

private:
    int anchor_for(int station) const;
    Point station_at(int station, int anchor, Footing footing);
    bool append_line(std::vector<Point>& way, Point to, Footing footing);
    bool may_step(Point from, Point to, Footing footing) const;
    void walk_towards(std::vector<Point>& way, Point to, Footing footing, bool slants_first);

    std::span<const Point> tiles_;
    int reach_;
    const Grid& grid_;
    const Obstacles& obstacles_;
    Point offset_;
    std::int64_t work_ = 0;
};

}  // namespace wayfare::pathing::detail
