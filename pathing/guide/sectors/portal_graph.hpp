#pragma once

#include <optional>

#include "pathing/guide/sectors/sectors.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

/// A portal's number on the whole map.
using Node = std::uint32_t;

/// The portals and the ways between them, as a graph for their landmarks. Costs are in
/// Sector::unit. A place is a row of sectors, and a portal's number along that row.
class PortalGraph {
public:
    /// The work of visiting a node and its edges.
    static constexpr Work price = 4;

    PortalGraph(const Grid& grid, const Sectors& sectors) : grid_(grid), sectors_(sectors) {}

    std::size_t size() const { return std::size_t{per_sector} * sectors_.count(); }

    /// The places whose edges an edit of `area` may have changed.
    Rect affected_by(Rect area) const {
        // The sectors to the east and south number the other two sides.
        const Rect touched = sectors_.touched_by(area);
        const Rect owners =
            intersection({touched.x, touched.y, touched.width + 1, touched.height + 1},
                         {0, 0, sectors_.columns(), sectors_.count() / sectors_.columns()});
        return {owners.x * per_sector, owners.y, owners.width * per_sector, owners.height};
    }
    Node node_at(Point place) const { return place.y * sectors_.columns() * per_sector + place.x; }

    std::optional<Node> node_near(Point tile) const {
        const Sector& sector = sectors_[sectors_.sector_at(tile)];
        for (int place = 0; place < std::ssize(sector.portals()); ++place) {
            if (sector.arrow(place, tile) < 8 || sector.portals()[place].tile() == tile) {
                return sector.portals()[place].node;
            }
        }
        return std::nullopt;
    }

    Distance bucket_width() const { return 4 * cheapest_step(grid_) / Sector::unit; }

    template <typename Visit>
    void for_each_edge(Node node, Visit visit) const {
        for (const int number : {Sectors::sector_after(node), sectors_.sector_before(node)}) {
            const int from = sectors_.place_in(number, node);
            if (from < 0) continue;
            const std::span<const Portal> portals = sectors_[number].portals();
            const std::uint32_t* costs = sectors_[number].costs_from(from);
            for (int to = 0; to < std::ssize(portals); ++to) {
                // Two sides can each have a portal on their corner, at no distance.
                if (to != from && costs[to] != Sector::no_way)
                    visit(portals[to].node, std::max(1U, costs[to]));
            }
        }
    }

private:
    static constexpr int per_sector = Sectors::nodes_per_sector;

    const Grid& grid_;
    const Sectors& sectors_;
};

}  // namespace wayfare::pathing::detail
