#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/route/cost_matrix.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// The costs from many starts to many goals at once, by nested dissection.
///
/// A line of tiles cuts the map in two, so that no step leads from one part to the other. Each part
/// is cut likewise, down to a few tiles. All that matters of a part is a matrix of the costs among
/// its starts, its goals and the tiles round it. That comes from the matrices of its two halves,
/// by taking out the tiles of the line between them. The ends of links are taken out last of all,
/// which leaves the starts and the goals.
///
/// The work hardly depends on the number of places, or on the costs. It grows with the cube of the
/// number of open tiles on a line, so lines are put where the walls are.
class Dissection {
public:
    /// About the work that one would take. It is infinite if it would take too much memory.
    static double estimate(const Grid& grid, std::size_t starts, std::size_t goals);

    /// The grid must not be reset while it works.
    Dissection(const Grid& grid, std::span<const Point> starts, std::span<const Point> goals);

    Work advance(Work budget);
    bool done() const { return parts_.front().phase == Phase::merging; }

    /// Once it is done, writes the cost from one start to each goal, or no_distance.
    void copy_row(std::size_t start, Distance* costs) const;

private:
    enum class Phase { clearing, joining, dividing, eliminating, merging };

    /// A rectangle of one level. The first part is the whole map instead.
    struct Part {
        std::vector<Point> starts;
        std::vector<Point> goals;
        /// First those that the part above has too, in its order, and then its own.
        std::vector<Point> nodes;
        int shared = 0;
        // Where its starts, goals and shared nodes are in the matrix of the part above.
        std::vector<int> rows;
        std::vector<int> columns;
        std::vector<Rect> waiting;  // The parts below that are not yet begun.
        CostMatrix costs;
        Phase phase = Phase::clearing;
        int joined = 0;  // The first node whose steps are not yet in the matrix.
    };

    bool step();
    void begin_part(Rect area);
    Rect cut(Rect area, std::vector<Rect>& halves);
    void add_node(Part& part, Point tile);
    int node_at(const Part& part, Point tile, Index index) const;
    void lay_out(Part& part);
    bool join(Part& part);

    const Tiles& tiles_;
    bool symmetric_;
    int reach_;                // Of a step, and so the width of a line.
    std::vector<Part> parts_;  // Each lies in the one before. They are kept for their memory.
    std::size_t depth_ = 0;
    /// By tile: its number among the nodes of the newest part, if it is one of them.
    ZeroedArray<std::uint16_t> numbers_;
    CostMatrix::Effort effort_ = 0;  // What is left of the budget.
};

}  // namespace wayfare::pathing::detail
