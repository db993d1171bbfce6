#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/components.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/grid/tiling.hpp"

namespace wayfare::pathing::detail {

/// Which tiles can reach which.
///
/// The map is cut into chunks, and each chunk into pieces: tiles that all reach each other inside
/// it. A region is a set of pieces that all reach each other, by the edges between pieces and by
/// hops. Where arrows or one-way links lead from one region to another, the regions form a graph
/// with no circles, which is searched when somebody asks.
///
/// An edit cuts only its own chunk anew. On a map with no arrow or link, if the pieces around that
/// chunk are then joined to each other just as they were before, nothing farther off can have
/// changed. Only otherwise are the regions numbered anew, by a search over the pieces, which are
/// about a thousand times fewer than the tiles.
class Regions {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0;  ///< The region of a wall.

    /// Some regions; by default, all of them. It holds until the next edit.
    struct Set {
        Id only = none;
        std::shared_ptr<const std::vector<bool>> listed{};

        bool contains(Id region) const {
            return region != none && (listed ? (*listed)[region] : only == none || region == only);
        }
    };

    static constexpr int side = 32;  ///< Of a chunk.

    /// A step from a piece of one chunk to another piece.
    struct Edge {
        std::uint16_t piece;
        std::uint16_t other_piece;
        std::int32_t other_chunk;

        friend auto operator<=>(const Edge&, const Edge&) = default;
    };

    explicit Regions(const Tiles& tiles) { resize(tiles); }

    /// Follows a change in the number of levels. Those that are dropped must be all wall, and it
    /// must have caught up with that.
    void resize(const Tiles& tiles);

    /// Notes that steps came or went in `area`, by the edit that made this version. The area is
    /// empty if only hops did.
    void invalidate(Rect area, Version version);

    /// About the work of catching up with the edits after `version`, whether or not that is done.
    std::int64_t work_since(const Tiles& tiles, Version version) const;

    /// Catches up with the tiles. Several threads may call it at once.
    const Regions& current(const Tiles& tiles) const;

    /// The region of a tile on the map. Numbers hold until the next edit.
    Id region_of(Point tile) const;

    /// Whether a route leads from one region to another. Neither may be `none`.
    bool leads(Id from, Id to) const {
        return from == to || (to < from && !is_dead_end(from) && reach_of(from).contains(to));
    }

    /// All that can be reached from an open region.
    Set reach_of(Id region) const;

    /// The tiles of `regions` at the least straight-line distance from `target`, on the nearest
    /// level that has any.
    std::vector<Point> nearest_tiles(const Set& regions, Point target) const;

    /// How many tiles some regions have, and the tile with number `rank` among them.
    /// Both take time by the number of chunks.
    std::int64_t size_of(const Set& regions) const;
    Point tile_of(const Set& regions, std::int64_t rank) const;

    /// The graph of pieces, without the hops. A chunk numbers its pieces from 1, and a wall has 0.
    const Tiling<side>& layout() const { return layout_; }
    int pieces_in(int chunk) const { return static_cast<int>(chunks_[chunk].pieces.size()) - 1; }
    std::span<const Edge> edges_from(int chunk) const { return chunks_[chunk].edges; }
    std::uint16_t piece_at(Point tile) const {
        return piece_of_tile_[layout_.map().number_of(tile)];
    }

    /// What work_since() goes by.
    void archive_history(Archive& io, Version origin);
    /// For a grid that takes over another's, whose versions mean nothing to it.
    void forget_history() { edited_at_.assign(edited_at_.size(), last_edit_ = 0); }

private:
    struct Piece {
        Id region = none;
        std::int32_t size = 0;
    };

    struct Chunk {
        std::vector<Piece> pieces{Piece{}};  // Piece 0 stands for the walls.
        std::vector<Edge> edges;             // Sorted.
        bool stale = false;
        bool has_arrows = false;

        int tiles_in(const Set& regions) const;
    };

    // Guards catching up, and the reaches. A copy gets a mutex of its own, and no reaches.
    struct Gate {
        Gate() = default;
        Gate(const Gate& other) : behind(other.behind.load()) {}
        Gate& operator=(const Gate& other) {
            if (this == &other) return *this;
            behind = other.behind.load();
            reaches.clear();
            return *this;
        }

        std::mutex mutex;
        std::atomic<bool> behind = false;
        std::map<Id, std::shared_ptr<const std::vector<bool>>> reaches;
    };

    class Neighbourhood;

    bool is_dead_end(Id region) const {
        return onward_.size() == 0 || onward_.edges_of(static_cast<int>(region)).empty();
    }
    std::vector<int> chunks_around(int chunk) const;
    /// Each chunk that is cut in place rejoins nine, so a large edit is quicker done as a whole.
    bool quicker_as_a_whole(std::size_t stale) const { return stale * 9 > chunks_.size(); }

    void catch_up(const Tiles& tiles) const;
    void cut(const Tiles& tiles, int chunk) const;
    void cut_by_arrows(const Tiles& tiles, int chunk) const;
    void join(const Tiles& tiles, int chunk) const;
    bool recut_in_place(const Tiles& tiles, int chunk) const;
    void renumber(const Tiles& tiles) const;

    Tiling<side> layout_;
    std::vector<Version> edited_at_;  // By chunk.
    Version last_edit_ = 0;
    mutable Gate gate_;
    mutable ZeroedArray<std::uint16_t> piece_of_tile_;
    mutable std::vector<Chunk> chunks_;
    mutable std::vector<int> stale_;
    mutable Id last_id_ = none;
    mutable Adjacency onward_;       // By region; empty unless the map is directed.
    mutable bool was_local_ = true;  // Whether the map had no arrow or hop when last looked at.
};

}  // namespace wayfare::pathing::detail
