#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// Which tiles can reach which.
///
/// The map is cut into chunks, and each chunk into pieces: the tiles that are connected inside
/// it. A region is a set of pieces linked across the chunks' edges. An edit cuts only its own
/// chunk anew. If the pieces around that chunk are then joined to each other just as they were
/// before, nothing farther off can have changed. Only otherwise are the regions numbered anew,
/// by a flood over the pieces, which are about a thousand times fewer than the tiles.
class Regions {
public:
    using Id = std::uint32_t;
    static constexpr Id none = 0;  ///< The region of a wall.

    static constexpr Id any = ~Id{0};  ///< Asks below for the open tiles of every region.

    explicit Regions(const Tiles& tiles);

    /// Notes that walls came or went in `area`, by the edit that made this version.
    void invalidate(Rect area, Version version);

    /// About the work of catching up with the edits after `version`, whether or not that is done.
    std::int64_t work_since(Version version) const;

    /// Catches up with the tiles. Several threads may call it at once.
    const Regions& current(const Tiles& tiles) const;

    /// The region of a tile on the map. Numbers hold until the next edit.
    Id region_of(Point tile) const;

    /// The tiles of `region` at the least straight-line distance from `target`.
    std::vector<Point> nearest_tiles(Id region, Point target) const;

    /// How many tiles a region has, and the tile with number `rank` among them.
    /// Both take time by the number of chunks.
    std::int64_t size_of(Id region) const;
    Point tile_of(Id region, std::int64_t rank) const;

private:
    static constexpr int side = 32;

    struct Link {
        std::uint16_t piece;
        std::uint16_t other_piece;
        std::int32_t other_chunk;

        friend auto operator<=>(const Link&, const Link&) = default;
    };
    struct Piece {
        Id region = none;
        std::int32_t size = 0;
    };
    struct Chunk {
        std::vector<Piece> pieces;  // Piece 0 stands for the walls.
        std::vector<Link> links;    // Sorted.
        bool stale = false;

        int tiles_in(Id region) const;
    };
    // Guards catching up. A copy gets a mutex of its own.
    struct Gate {
        Gate() = default;
        Gate(const Gate& other) : behind(other.behind.load()) {}
        Gate& operator=(const Gate& other) {
            if (this != &other) behind = other.behind.load();
            return *this;
        }

        std::mutex mutex;
        std::atomic<bool> behind = false;
    };
    class Neighbourhood;

    Rect area_of(int chunk) const;
    int chunk_of(Point tile) const { return tile.y / side * columns_ + tile.x / side; }
    std::uint16_t& piece_at(Point tile) const {
        return piece_of_tile_[static_cast<std::size_t>(tile.y) * bounds_.width + tile.x];
    }
    std::vector<int> chunks_around(int chunk) const;
    /// Each chunk that is cut in place relinks nine, so a large edit is quicker done as a whole.
    bool quicker_as_a_whole(std::size_t stale) const { return stale * 9 > chunks_.size(); }
    void catch_up(const Tiles& tiles) const;
    void cut(const Tiles& tiles, int chunk) const;
    void link(const Tiles& tiles, int chunk) const;
    bool recut_in_place(const Tiles& tiles, int chunk) const;
    void renumber() const;

    Rect bounds_;
    int columns_;
    int rows_;
    std::vector<Version> edited_at_;  // By chunk.
    Version last_edit_ = 0;
    mutable Gate gate_;
    mutable std::vector<std::uint16_t> piece_of_tile_;
    mutable std::vector<Chunk> chunks_;
    mutable std::vector<int> stale_;
    mutable Id last_id_ = none;
};

}  // namespace wayfare::pathing::detail
