#pragma once

#include <optional>

#include "pathing/guide/sectors/sectors.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {

/// A portal's number on the whole map.
using Node = std::uint32_t;

/// The portals and the ways between them, as a graph for their landmarks. Costs are in
/// Sector::unit. An edge leads both ways, at the lower of its two costs, which keeps the landmarks'
/// bounds valid whichever way a search runs. A place is a node, as a column of one long row.
class PortalGraph {
public:
    /// The work of visiting a node and its edges.
    static constexpr Work price = 4;

    PortalGraph(const Grid& grid, const Sectors& sectors) : grid_(grid), sectors_(sectors) {}

    std::size_t size() const { return sectors_.nodes(); }
    std::size_t side_nodes() const { return sectors_.first_port_of(0); }

    /// Every node that has ever had an edge is below this.
    std::size_t size_in_use() const { return sectors_.has_had_ports() ? size() : side_nodes(); }

    /// Calls `visit` with the places whose edges an edit of `area` may have changed.
    template <typename Visit>
    void for_each_affected(Rect area, Visit visit) const {
        const auto visit_nodes = [&](Node first, int count) {
            visit(Rect{static_cast<int>(first), 0, count, 1});
        };
        // An edit can renumber a sector's ports, which bears on the far ends of their hops.
        sectors_.layout().for_each(area, [&](int sector) {
            visit_nodes(sector * per_sector, per_sector);
            for (const Portal portal : sectors_[sector].portals()) {
                if (!sectors_.is_port(portal.node)) continue;
                for_each_hop(portal.tile(),
                             [&](Node other, Distance /*cost*/) { visit_nodes(other, 1); });
            }
            if (sectors_.has_had_ports())
                visit_nodes(sectors_.first_port_of(sector), Sector::most_ports);
            // The sectors to the east and south number the other two sides.
            const auto [column, row] = sectors_.layout().position_of(sector);
            if (column + 1 < sectors_.layout().columns())
                visit_nodes((sector + 1) * per_sector, most_portals_on_a_side);
            if (row + 1 < sectors_.layout().rows())
                visit_nodes(
                    (sector + sectors_.layout().columns()) * per_sector + most_portals_on_a_side,
                    most_portals_on_a_side);
        });
    }

    static Node node_at(Point place) { return place.x; }

    std::optional<Node> node_near(Point tile) const {
        const Sector& sector = sectors_[sectors_.layout().at(tile)];
        for (int place = 0; place < std::ssize(sector.portals()); ++place) {
            if (sector.arrow(place, tile, Way::forward) < 8 ||
                sector.portals()[place].tile() == tile) {
                return sector.portals()[place].node;
            }
        }
        return std::nullopt;
    }

    Distance bucket_width() const { return 4 * cheapest_step(grid_) / Sector::unit; }

    template <typename Visit>
    void for_each_edge(Node node, Visit visit) const {
        for (const int number : {sectors_.sector_after(node), sectors_.sector_before(node)}) {
            const int from = sectors_.place_in(number, node);
            if (from < 0) continue;
            const std::span<const Portal> portals = sectors_[number].portals();
            const std::uint32_t* costs = sectors_[number].lower_costs_from(from);
            if (sectors_.is_port(node)) for_each_hop(portals[from].tile(), visit);
            for (int to = 0; to < std::ssize(portals); ++to) {
                // Two sides can each have a portal on their corner, at no distance.
                if (to != from && costs[to] != Sector::no_way)
                    visit(portals[to].node, std::max(1U, costs[to]));
            }
        }
    }

private:
    static constexpr int per_sector = Sectors::nodes_per_sector;

    template <typename Visit>
    void for_each_hop(Point port, Visit visit) const {
        for (const Way way : {Way::forward, Way::backward}) {
            for (const Hop& hop : grid_.tiles().hops.at(port, way)) {
                if (const auto other = sectors_.port_at(hop.to))
                    visit(other->node, std::max<Distance>(1, hop.cost / Sector::unit));
            }
        }
    }

    const Grid& grid_;
    const Sectors& sectors_;
};

}  // namespace wayfare::pathing::detail
