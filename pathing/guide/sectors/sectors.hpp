#pragma once

#include <deque>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/guide/sectors/sector.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// The map cut into sectors, which are rebuilt one by one after edits.
///
/// Neighbouring sectors share the row or column of tiles between them. So every straight or
/// diagonal step lies within one sector, and a route changes sector only on a shared tile. From
/// there it can always go along the side to a portal, so the portals lose no connection.
///
/// A sector numbers the portals of its west and north sides in a range of its own. An edit
/// therefore renumbers nothing outside the sectors that it touches.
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
    int columns() const { return columns_; }
    int count() const { return static_cast<int>(sectors_.size()); }
    const Sector& operator[](int sector) const { return sectors_[sector]; }
    /// How many times any sector has been built.
    std::int64_t builds() const { return builds_; }
    /// Whether a sector waits for its turn. Edits count from the next advance().
    bool waits(int sector) const { return waits_[sector]; }

    Rect area_of(int sector) const;
    /// One of the sectors that hold a tile of the map.
    int sector_at(Point tile) const;
    /// The columns and rows of the sectors that hold any tile of `area`.
    Rect touched_by(Rect area) const;

    /// The sector after a portal, east or south of it, and the one before it.
    static int sector_after(std::uint32_t node) {
        return static_cast<int>(node / nodes_per_sector);
    }
    int sector_before(std::uint32_t node) const {
        const bool on_west_side = node % nodes_per_sector < most_portals_on_a_side;
        return sector_after(node) - (on_west_side ? 1 : columns_);
    }

    /// A portal's place among those of a sector, or -1 if the sector does not have it.
    int place_in(int sector, std::uint32_t node) const {
        if (sector < 0) return -1;
        const std::span<const Portal> portals = sectors_[sector].portals();
        int place = 0;
        for (const Portal& portal : portals) place += portal.node < node ? 1 : 0;
        return place < std::ssize(portals) && portals[place].node == node ? place : -1;
    }

private:
    void queue(Rect area);
    Work build(int sector);

    const Grid& grid_;
    int columns_;
    int rows_;
    std::vector<Sector> sectors_;
    std::vector<bool> waits_;
    std::deque<int> waiting_;
    int unbuilt_;
    std::int64_t builds_ = 0;
    Version version_;
};

}  // namespace wayfare::pathing::detail
