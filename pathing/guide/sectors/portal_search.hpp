#pragma once

#include <array>
#include <optional>
#include <vector>

#include "pathing/guide/sectors/sector_guide.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/ranking.hpp"
#include "pathing/search/recipe.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// A* from portal to portal. The sectors' arrows join the two
/// ends to their portals, and turn the portals that it passes into steps.
///
/// Sectors may be behind the grid, or be rebuilt between slices. It then still ends, and checks
/// every step, leaving a gap in the path where the sectors no longer know a way.
class PortalSearch {
public:
    PortalSearch(const SearchParts& parts, const SectorGuide& guide);

    void begin(Point from, Point to, SearchObserver* observer);
    Progress resume(Allowance& allowance, std::vector<Point>& path);
    /// Whether the last path has a gap.
    bool left_gaps() const { return left_gaps_; }
    /// What the last path costs, if it has no gap and the map has no hops.
    Distance cost() const { return cost_; }

    void archive(Archive& io);

private:
    using LandmarkRow = std::array<LandmarkTable::Value, LandmarkTable::most_columns>;
    /// What a node's direction holds: how it was reached.
    enum Entrance { through_sector_before, through_sector_after, by_hop };

    std::size_t node_count() const {
        return std::max<std::size_t>(grid_.tiles().size(), sectors_.nodes());
    }
    void aim();
    void consult_landmarks();
    LandmarkRow distances_to(std::span<const Approach> end) const;
    void aim_at(const LandmarkRow& goal);
    Distance estimate(Portal portal) const;
    void reach(Portal portal, Distance g, int sector, Point parent);
    void take_hops(Node node);
    bool came_by_hop(Node node) const;
    std::optional<Portal> port_before(Node node) const;
    void try_to_arrive(Node node, Distance g);
    void expand(Node node);
    int sector_behind(Node node) const;
    std::optional<Portal> portal_before(Node node) const;
    bool trace(std::vector<Point>& path);
    SearchNode describe(Portal portal, Point parent) const;
    std::optional<Distance> walk(int sector, Point from, Node to, Way way,
                                 std::vector<Point>& leg) const;

    const Grid& grid_;
    SearchOptions options_;
    Workspace& workspace_;
    const Sectors& sectors_;
    const PortalLandmarks& landmarks_;
    SearchObserver* observer_ = nullptr;

    Point from_;
    Point to_;
    bool set_out_ = false;
    bool left_gaps_ = false;
    Distance cost_ = 0;
    bool backwards_ = false;  // Whether the two ends have been swapped.
    std::vector<Approach> departures_;
    std::vector<Approach> arrivals_;
    DistanceEstimate distance_;
    Ranking ranking_;
    unsigned columns_ = 0;  // Of the landmarks, a bit for each in use.
    std::uint64_t revision_ = 0;
    LandmarkBound bound_;
    std::optional<Approach> best_;  // With the cost of the whole route.
};

}  // namespace wayfare::pathing::detail
