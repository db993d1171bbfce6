#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <queue>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/study/flood.hpp"
#include "pathing/search/goal.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

/// Whether a tile is a wall or a shut door, which the grid's agents cannot get through themselves.
bool is_closed(const pathing::Grid& grid, Point tile);

/// A trip, and how far it gets on the map as it is.
struct BlockedTrip {
    BlockedTrip(const pathing::Grid& map, Point start, pathing::Goal wanted);

    /// Whether the trip would end here, if the body had room.
    bool ends_at(Point tile) const;
    /// Whether the whole body is on the map there.
    bool is_on_map(Point tile) const;

    const pathing::Grid& grid;
    Point from;
    pathing::Goal goal;
    LinkEnds links;
    FloodMarks reach;
    std::deque<Point> rim{};  ///< The tiles in reach from which one might get farther.

private:
    Rect near_goal_;  // Holds every tile on which it may end.
};

/// Dijkstra's search from the rim of a trip's reach, in which a move costs the number of tiles that
/// it must open: the closed ones that the body would newly cover, and the arrows that point against
/// it. Among equals it prefers doors to arrows, arrows to walls, and a short way to a long one.
///
/// A node remembers which tiles under the body are opened already. For a body of one tile that is
/// exact. A wider one can leave an opened tile and come back over it from another side, and then
/// pays for it twice, so the search may miss the best answer. With `leaps`, the body may jump
/// straight to any other position over a tile that it has opened. No answer is then missed, but one
/// that leaps may be impossible.
class OpeningSearch {
public:
    struct Terms {
        std::set<Point> opened{};  ///< These cost nothing.
        std::set<Point> kept{};    ///< These may not be opened.
        int fewer_than = std::numeric_limits<int>::max();
        bool leaps = false;
    };

    struct Answer {
        std::vector<Point> tiles;  ///< Those that it opens, from the start to the goal.
        Point end;
        std::optional<Point> leapt_over;  ///< The tile of its first leap.
    };

    /// The trip must outlive it, and the body be at most 4 tiles wide.
    OpeningSearch(const BlockedTrip& trip, Terms terms);

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    pathing::Work advance(pathing::Work budget);
    bool done() const { return answer_ || (queue_.empty() && seeded_ == trip_.rim.size()); }

    const Terms& terms() const { return terms_; }
    /// Once it is done: nothing if there is no way on these terms.
    const std::optional<Answer>& answer() const { return answer_; }

private:
    /// A bit for each tile under the body, row by row.
    using BodyBits = std::uint16_t;

    struct Node {
        Point tile;
        int cost = 0;
        int dislike = 0;
        int steps = 0;
        int rank = 0;  // The steps so far, and a guess of the rest.
        int last_opening = -1;
        BodyBits opened = 0;

        // The last three settle ties, so that every standard library gives the same answer.
        auto key() const { return std::tie(cost, dislike, rank, tile, opened, last_opening); }
        bool operator<(const Node& other) const { return key() > other.key(); }
    };

    /// An entry in a node's list of what it has opened or leapt over, which runs backwards.
    struct Opening {
        Point tile;
        int before;
        bool is_leap;
    };

    /// The first node that was expanded on a tile.
    struct Expanded {
        int cost = -1;
        BodyBits opened = 0;
    };

    BodyBits bit_of(const Node& node, Point tile) const;
    bool is_outdone(const Node& node) const;
    bool open(Node& node, Point tile);
    bool open_for(Node& node, Point step);
    bool may_cut_corner(Point from, Point step) const;
    bool arrive(Node node, Point to, Point step);
    void move(Node node, Point to, Point step);
    void leap(const Node& node, Point to);
    bool push(Node node);
    void expand(const Node& node);
    void finish(const Node& node);

    const BlockedTrip& trip_;
    const pathing::Grid& grid_;
    Terms terms_;
    std::size_t seeded_ = 0;
    std::priority_queue<Node> queue_;
    std::deque<Opening> openings_;
    TilePages<Expanded> first_expanded_;
    std::set<std::pair<Point, BodyBits>> also_expanded_;
    pathing::Work work_ = 0;
    std::optional<Answer> answer_;
};

}  // namespace wayfare
