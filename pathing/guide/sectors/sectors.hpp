#pragma once

#include <optional>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/tiling.hpp"
#include "pathing/guide/build_queue.hpp"
#include "pathing/guide/sectors/sector.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// The map cut into sectors, which are rebuilt one by one after edits.
///
/// Neighbouring sectors share the row or column of tiles between them. So every straight or
/// diagonal step lies within one sector, and a route changes sector only on a shared tile. From
/// there it can always go along the side to a portal, so the portals lose no connection, unless
/// arrows bar that way.
///
/// A sector numbers the portals of its west and north sides in a range of its own. An edit
/// therefore renumbers nothing outside the sectors that it touches. Its ports have another such
/// range, after those of all the sides.
class Sectors {
public:
    static constexpr int nodes_per_sector = 2 * most_portals_on_a_side;

    explicit Sectors(const Grid& grid);

    Work advance(Work budget, Workers& workers);
    bool ready() const { return waiting_.empty() && version_ == grid_.version(); }
    /// Whether every sector has been built, though some may be behind the grid.
    bool built() const { return unbuilt_ == 0; }
    double progress() const;
    std::size_t memory() const;

    /// Whether the map is so large that portals stand farther apart, to save memory.
    bool thrifty() const { return grid_.bounds().area() > 6'000'000; }

    using Layout = Tiling<sector_span, 1>;
    const Layout& layout() const { return layout_; }
    int count() const { return static_cast<int>(sectors_.size()); }
    const Sector& operator[](int sector) const { return sectors_[sector]; }
    /// How many times any sector has been built.
    std::int64_t builds() const { return builds_; }
    /// Whether a sector waits for its turn. Edits count from the next advance().
    bool waits(int sector) const { return waiting_.holds(sector); }

    /// Every portal's number is below this.
    std::uint32_t nodes() const { return first_port_of(count()); }
    std::uint32_t first_port_of(int sector) const {
        return side_nodes_ + sector * Sector::most_ports;
    }
    bool is_port(std::uint32_t node) const { return node >= side_nodes_; }
    bool has_had_ports() const { return has_had_ports_; }

    /// The portal of a port, if its sector knows it.
    std::optional<Portal> port_at(Point tile) const;

    /// The sector after a portal, east or south of it, and the one before it. A port has only the
    /// former, and -1 for the latter.
    int sector_after(std::uint32_t node) const {
        return static_cast<int>(is_port(node) ? (node - side_nodes_) / Sector::most_ports
                                              : node / nodes_per_sector);
    }
    int sector_before(std::uint32_t node) const {
        if (is_port(node)) return -1;
        const bool on_west_side = node % nodes_per_sector < most_portals_on_a_side;
        return sector_after(node) - (on_west_side ? 1 : layout_.columns());
    }

    /// A portal's place among those of a sector, or -1 if the sector does not have it.
    int place_in(int sector, std::uint32_t node) const {
        if (sector < 0) return -1;
        const std::span<const Portal> portals = sectors_[sector].portals();
        int place = 0;
        for (const Portal& portal : portals) place += portal.node < node ? 1 : 0;
        return place < std::ssize(portals) && portals[place].node == node ? place : -1;
    }

    /// See Guide::archive().
    void archive(Archive& io, const Sectors* former, Workers& workers);

private:
    void queue(Rect area);
    Work build(int sector);

    const Grid& grid_;
    Layout layout_;
    std::uint32_t side_nodes_;
    bool has_had_ports_ = false;
    std::vector<Sector> sectors_;
    BuildQueue waiting_;
    int unbuilt_;
    std::int64_t builds_ = 0;
    Version version_;
};

}  // namespace wayfare::pathing::detail
