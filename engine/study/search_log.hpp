#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "engine/study/tile_pages.hpp"
#include "pathing/search/observer.hpp"

namespace wayfare {

enum class Listing : std::uint8_t { unseen, open, closed };

/// A node as it stood after some step.
struct ListedNode {
    pathing::SearchNode node;
    Listing listing = Listing::unseen;
};

/// A node that a step put on the open list, with what the tile had before.
struct OpenedNode {
    pathing::SearchNode node;
    ListedNode before;
};

/// The front of the open list.
struct OpenFront {
    std::vector<pathing::SearchNode> nodes;  ///< By f, then h, then row and column.
    std::size_t total = 0;                   ///< The length of the whole list.
};

/// All that a search told its observer, to be read as it stood after any step. Step 0 is the state
/// before the first expansion, and step n the state after the nth.
///
/// Nothing is replayed or undone. Reports are only appended, each linked to the one before it on
/// the same tile, so a step is just a length of the log: a tile's state is its last report within
/// that length. Going back therefore costs the same as going forward, however far.
class SearchLog : public pathing::SearchObserver {
public:
    /// It takes no further step once it holds `memory_limit` bytes.
    SearchLog(Rect map, std::size_t memory_limit);

    void opened(const pathing::SearchNode& node) override;
    void expanded(const pathing::SearchNode& node) override;

    /// The last step that can be read.
    int steps() const { return static_cast<int>(expansions_.size()); }
    /// Whether a step was left out for lack of memory.
    bool full() const { return full_; }
    std::size_t memory() const;
    /// Holds every tile that the search has seen.
    Rect seen() const { return enclosing(histories_[0].written(), histories_[1].written()); }

    /// Where two searches meet on a tile, the one that has come further with it counts.
    ListedNode at(Point tile, int step) const;
    /// The same as at().listing, and quick enough to ask for every pixel.
    Listing listing(Point tile, int step) const;

    /// The node that a step from 1 to steps() expanded.
    pathing::SearchNode expanded_at(int step) const { return node_of(expansions_[step - 1]); }
    std::vector<OpenedNode> opened_at(int step) const;
    /// The parents that lead from the node that a step expanded back to its root.
    std::vector<Point> trail_at(int step) const;
    /// The first `most` nodes. Among equal f, the one that is expanded next stands first.
    OpenFront open_front(int step, std::size_t most) const;

    /// The step that first expands a tile.
    std::optional<int> step_expanding(Point tile) const;
    /// The step that first puts a tile on the open list.
    std::optional<int> step_opening(Point tile) const;

private:
    using Position = std::uint32_t;  // Of a report in the log.
    static constexpr Position nowhere = std::numeric_limits<Position>::max();

    struct Report {
        double g, h, f;
        std::int16_t x, y, parent_x, parent_y;
        Position earlier;  // On the same tile, from the same end.
        bool backward;
        Listing listing;
        std::uint8_t level, parent_level;
    };

    struct TileHistory {
        Position first = nowhere;
        Position first_expansion = nowhere;
        Position last = nowhere;
    };

    void append(const pathing::SearchNode& node, Listing listing);
    Position end_of(int step) const;
    std::optional<int> step_of(Position place) const;
    Position last_before(Position end, Point tile, bool backward) const;
    Listing listing_before(Position end, Point tile, bool backward) const;
    pathing::SearchNode node_of(Position place) const;
    ListedNode listed(Position place) const;

    std::size_t memory_limit_;
    bool full_ = false;
    std::deque<Report> reports_;
    // For each report, the last length of the log at which it is on the open list.
    std::vector<Position> open_until_;
    std::vector<Position> expansions_;
    std::array<TilePages<TileHistory>, 2> histories_;  // From the start, and from the goal.
};

}  // namespace wayfare
