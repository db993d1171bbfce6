#include "pathing/route/cut_off.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "pathing/grid/regions.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

/// The lowest bit of each of eight bytes, side by side.
constexpr std::uint64_t lowest_bits_of_bytes(std::uint64_t bytes) {
    return (bytes & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56;
}

/// Which tiles would reach which, if a wall were built.
///
/// Away from the wall its nodes are the pieces of Regions, with their edges. Each chunk in which
/// the wall could change a step is copied and walled, so that the grid's own rules give its steps.
/// There the nodes are runs of tiles in a row.
class WalledMap {
public:
    WalledMap(const Grid& grid, std::span<const Rect> wall);

    /// Finds all that could reach any of `goals`.
    void spread_from(std::span<const Point> goals);
    bool reaches_a_goal(Point tile) const { return reached_[node_at(tile)] != 0; }

private:
    static constexpr int side = Regions::side;
    static constexpr int walls = 0;  // The node of every wall.

    /// A bit for each tile of a chunk's row, from bit 1 on.
    using Bits = std::uint64_t;

    struct Row {
        std::array<Bits, 8> moves{};  // By direction.
        Bits open = 0;
        Bits goes_on = 0;  // The tiles that are in one run with their left neighbour.
        int node_before = 0;

        int node_at(int x) const {
            const Bits bit = Bits{2} << x;
            if ((open & bit) == 0) return walls;
            return node_before + std::popcount(open & ~goes_on & (2 * bit - 1));
        }
    };

    struct Copy {
        Rect area;
        std::array<Row, side> rows;
    };

    /// One of a list of the edges that enter a node.
    struct Entry {
        int from;
        int next;
    };

    int node_at(Point tile) const;
    void add_edge(int from, int to);
    void copy_chunk(int chunk, std::span<const std::pair<int, Rect>> closed, Tiles& scratch);
    void read_row(const Tiles& scratch, int y, int width, Row& row);
    void join_copy(const Copy& copy);

    const Tiles& tiles_;
    const Regions& regions_;
    /// So many directions count. A knight's move always has a way round it in straight steps, and
    /// so has a diagonal, unless it passes between two walls or there are arrows.
    int directions_;
    std::vector<Copy> copies_;
    std::vector<int> firsts_;  // By chunk: the node before its pieces, or ~ the number of its copy.
    int last_node_ = walls;
    std::vector<int> first_entries_;  // By node.
    std::vector<Entry> entries_{Entry{}};
    std::vector<std::uint8_t> reached_;
};

WalledMap::WalledMap(const Grid& grid, std::span<const Rect> wall)
    : tiles_(grid.tiles()),
      regions_(grid.regions()),
      directions_(tiles_.arrows > 0 || tiles_.movement.diagonal_rule() == Diagonals::always ? 8
                                                                                            : 4),
      firsts_(regions_.layout().count()) {
    std::vector<std::pair<int, Rect>> closed;  // With each chunk that it is in or next to.
    for (const Rect area : wall) {
        grid.extent().for_each_part(area, [&](Rect part) {
            part = grid.places_covering(part);
            regions_.layout().for_each(part.grown(1),
                                       [&](int chunk) { closed.emplace_back(chunk, part); });
        });
    }
    std::ranges::sort(closed, {}, &std::pair<int, Rect>::first);

    Tiles scratch(side, side);
    auto next = closed.begin();
    std::size_t edges = 0;
    for (int chunk = 0; chunk < std::ssize(firsts_); ++chunk) {
        const auto first = next;
        while (next != closed.end() && next->first == chunk) ++next;
        edges += regions_.edges_from(chunk).size();
        if (next != first) {
            copy_chunk(chunk, {first, next}, scratch);
        } else {
            firsts_[chunk] = last_node_;
            last_node_ += regions_.pieces_in(chunk);
        }
    }

    first_entries_.resize(last_node_ + 1);
    entries_.reserve(edges + copies_.size() * 8 * side);
    for (int chunk = 0; chunk < std::ssize(firsts_); ++chunk) {
        if (firsts_[chunk] < 0) continue;
        for (const Regions::Edge edge : regions_.edges_from(chunk)) {
            if (const int other = firsts_[edge.other_chunk]; other >= 0)
                add_edge(firsts_[chunk] + edge.piece, other + edge.other_piece);
        }
    }
    for (const Copy& copy : copies_) join_copy(copy);
    for (const Hop& hop : tiles_.hops.all()) add_edge(node_at(hop.from), node_at(hop.to));
}

int WalledMap::node_at(Point tile) const {
    if (!tiles_.extent.contains(tile)) return walls;
    const int first = firsts_[regions_.layout().at(tile)];
    if (first < 0) return copies_[~first].rows[tile.y % side].node_at(tile.x % side);
    const int piece = regions_.piece_at(tile);
    return piece != 0 ? first + piece : walls;
}

void WalledMap::add_edge(int from, int to) {
    int& first = first_entries_[to];
    if (from == to || from == walls || to == walls || entries_[first].from == from) return;
    entries_.push_back({from, std::exchange(first, static_cast<int>(entries_.size()))});
}

void WalledMap::copy_chunk(int chunk, std::span<const std::pair<int, Rect>> closed,
                           Tiles& scratch) {
    const Rect area = regions_.layout().area_of(chunk);
    const Point corner{area.x, area.y};
    const Rect own{0, 0, area.width, area.height};
    scratch.movement = tiles_.movement;
    scratch.wide_body = tiles_.wide_body;
    scratch.arrows = tiles_.arrows;
    scratch.breakables = tiles_.breakables;
    scratch.used[0] = own;
    if (!tiles_.body_bars.empty()) scratch.body_bars.resize(scratch.size(), scratch.size());
    // The tiles round the chunk go into the border.
    for (int y = -1; y <= own.height; ++y) {
        const Index from = tiles_.index_of(corner + Point{-1, y});
        const Index to = scratch.index_of({-1, y});
        std::copy_n(&tiles_.costs[from], own.width + 2, &scratch.costs[to]);
        std::copy_n(&tiles_.marks[from], own.width + 2, &scratch.marks[to]);
        if (!tiles_.body_bars.empty())
            std::copy_n(&tiles_.body_bars[from], own.width + 2, &scratch.body_bars[to]);
    }
    for (const auto& [in_chunk, part] : closed) {
        for_each_tile(intersection(part, area.grown(1)),
                      [&](Point tile) { scratch.costs[scratch.index_of(tile - corner)] = 0; });
    }
    scratch.update_moves(own);

    firsts_[chunk] = ~static_cast<int>(copies_.size());
    Copy& copy = copies_.emplace_back();
    copy.area = area;
    for (int y = 0; y < own.height; ++y) read_row(scratch, y, own.width, copy.rows[y]);
}

void WalledMap::read_row(const Tiles& scratch, int y, int width, Row& row) {
    const Index first = scratch.index_of({0, y});
    const Bits inside = (Bits{2} << width) - 2;
    for (int x = 0; x < width; x += 8) {
        Bits moves = 0;
        Bits open = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) {
            moves |= Bits{scratch.moves[first + x + i]} << 8 * i;
            open |= Bits{scratch.costs[first + x + i] != 0 ? 1U : 0U} << i;
        }
        row.open |= open << (x + 1) & inside;
        for (int d = 0; d < directions_; ++d)
            row.moves[d] |= lowest_bits_of_bytes(moves >> d) << (x + 1) & inside;
    }
    row.goes_on = row.moves[0] << 1 & row.moves[1];
    row.node_before = last_node_;
    last_node_ += std::popcount(row.open & ~row.goes_on);
}

/// Adds the steps from a copy's tiles, and those that enter it from chunks that are not copied.
void WalledMap::join_copy(const Copy& copy) {
    const Rect area = copy.area;
    for (int y = 0; y < area.height; ++y) {
        const Row& row = copy.rows[y];
        for (int d = 0; d < directions_; ++d) {
            const auto [across, down] = steps[d];
            const bool stays = y + down >= 0 && y + down < area.height;
            const Bits goes_on_there = stays ? copy.rows[y + down].goes_on << 1 >> (1 + across) : 0;
            // A step that joins the same two runs as the step to its left is passed over.
            Bits left = row.moves[d] & ~(row.moves[d] << 1 & row.goes_on & goes_on_there);
            for (; left != 0; left &= left - 1) {
                const int x = std::countr_zero(left) - 1;
                add_edge(row.node_at(x), node_at(Point{area.x + x, area.y + y} + steps[d]));
            }
        }
    }

    const auto enter_from = [&](Point tile) {
        if (!tiles_.extent.contains(tile) || firsts_[regions_.layout().at(tile)] < 0) return;
        const int from = node_at(tile);
        for_each_direction(tiles_.moves[tiles_.index_of(tile)], [&](int d) {
            if (d < directions_ && area.contains(tile + steps[d]))
                add_edge(from, node_at(tile + steps[d]));
        });
    };
    for_each_tile({area.x - 1, area.y - 1, area.width + 2, 1}, enter_from);
    for_each_tile({area.x - 1, area.bottom(), area.width + 2, 1}, enter_from);
    for_each_tile({area.x - 1, area.y, 1, area.height}, enter_from);
    for_each_tile({area.right(), area.y, 1, area.height}, enter_from);
}

void WalledMap::spread_from(std::span<const Point> goals) {
    reached_.assign(first_entries_.size(), 0);
    std::vector<int> frontier;
    const auto reach = [&](int node) {
        if (node != walls && std::exchange(reached_[node], 1) == 0) frontier.push_back(node);
    };
    for (const Point goal : goals) reach(node_at(goal));
    while (!frontier.empty()) {
        int entry = first_entries_[frontier.back()];
        frontier.pop_back();
        for (; entry != 0; entry = entries_[entry].next) reach(entries_[entry].from);
    }
}

}  // namespace
}  // namespace detail

std::vector<Point> places_cut_off(const Grid& grid, std::span<const Rect> wall,
                                  std::span<const Point> from, std::span<const Point> to) {
    detail::WalledMap walled(grid, wall);
    walled.spread_from(to);

    const detail::Regions& regions = grid.regions();
    std::vector<detail::Regions::Id> goals;
    for (const Point goal : to) {
        if (grid.is_open(goal)) goals.push_back(regions.region_of(goal));
    }
    std::ranges::sort(goals);
    goals.erase(std::unique(goals.begin(), goals.end()), goals.end());

    std::vector<Point> cut_off;
    for (const Point place : from) {
        if (!grid.is_open(place) || walled.reaches_a_goal(place)) continue;
        const detail::Regions::Set now = regions.reach_of(regions.region_of(place));
        if (std::ranges::any_of(goals, [&](auto goal) { return now.contains(goal); }))
            cut_off.push_back(place);
    }
    return cut_off;
}

std::vector<Point> places_cut_off(const Grid& grid, Rect wall, std::span<const Point> from,
                                  std::span<const Point> to) {
    return places_cut_off(grid, std::span(&wall, 1), from, to);
}

std::vector<Point> places_cut_off(const Grid& grid, std::span<const Point> wall,
                                  std::span<const Point> from, std::span<const Point> to) {
    std::vector<Rect> areas;
    areas.reserve(wall.size());
    for (const Point tile : wall) areas.push_back({tile.x, tile.y, 1, 1});
    return places_cut_off(grid, areas, from, to);
}

}  // namespace wayfare::pathing
