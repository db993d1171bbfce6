#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// The map's first level as rows of bits in each straight direction, so that jump point search can
/// cross 64 tiles at a stroke. It takes 16 bits for each tile. An edit updates the words around it,
/// and those of the runs that lead up to it.
///
/// A tile is *rough* if an open neighbour has another cost. A straight run must stop at a wall, at
/// a rough tile, and at a *turn*, where a wall beside the run ends and so opens a new way.
class JumpRows {
public:
    /// 64 tiles of one line. A wall is in `blocks`, a turn is in `points`, and a rough tile in
    /// both.
    struct Word {
        std::uint64_t blocks = ~std::uint64_t{0};
        std::uint64_t points = 0;

        std::uint64_t open() const { return ~blocks | points; }
        std::uint64_t rough() const { return blocks & points; }
    };

    /// So many lines either side of any line of the map can be read, whatever they may hold.
    static constexpr int lines_in_reach = 8;

    /// Where a run stops.
    struct Stop {
        int length;  ///< The number of steps to it; at least 1.
        bool open;   ///< False for a wall.
    };

    /// Reads the lines that lead one way, which have a margin of wall all round. A tile's *place*
    /// is its column or row, with every bit flipped if the way is backward, so that all runs count
    /// upwards. The same word of neighbouring lines lies side by side, since a diagonal reads one
    /// line after another.
    struct View {
        const Word* words;
        /// A bit for each tile whose run stops at an open tile.
        const std::uint64_t* lands;
        /// A bit for each tile that is a wall or rough, or has a wall just behind it on this line.
        const std::uint64_t* hinders;
        std::ptrdiff_t stride;  ///< From one word of a line to the next.

        std::ptrdiff_t index_of(int line, int place) const { return (place >> 6) * stride + line; }

        /// The first stop after a tile of the map.
        Stop run(int line, int from) const {
            int place = from + 1;
            const Word* at = words + index_of(line, place);
            std::uint64_t stops = (at->blocks | at->points) >> (place & 63);
            while (stops == 0) {
                place = (place | 63) + 1;
                at += stride;
                stops = at->blocks | at->points;
            }
            place += std::countr_zero(stops);
            return {place - from, (at->points >> (place & 63) & 1) != 0};
        }

        bool open(int line, int place) const {
            return (words[index_of(line, place)].open() >> (place & 63) & 1) != 0;
        }
        bool rough(int line, int place) const {
            return (words[index_of(line, place)].rough() >> (place & 63) & 1) != 0;
        }
    };

    /// For a map that is all wall.
    explicit JumpRows(const Tiles& tiles);

    /// Follows a change of the tiles in `area`, or of the rules. Until it is first asked for it
    /// does nothing, since most grids are never searched by jumps.
    void update(const Tiles& tiles, Rect area);
    /// Starts keeping up with the tiles. Several threads may call it at once.
    const JumpRows& current(const Tiles& tiles) const;

    /// The lines in one of the four straight directions.
    View view(int direction) const { return lines_[direction].view(); }

private:
    class Lines {
    public:
        Lines(int count, int length, bool backward);

        View view() const {
            return {&words_[origin_], &lands_[origin_], &hinders_[origin_], stride_};
        }
        Word& word(int line, int place) { return words_[index_of(line, place)]; }

        /// Follows a change of the words that hold these places.
        void update_summaries(int line, int first, int last);

    private:
        std::ptrdiff_t index_of(int line, int place) const {
            return origin_ + view().index_of(line, place);
        }

        std::ptrdiff_t stride_;
        std::ptrdiff_t origin_;
        std::vector<Word> words_;
        std::vector<std::uint64_t> lands_;
        std::vector<std::uint64_t> hinders_;
    };

    // A copy gets a mutex of its own.
    struct Use {
        Use() = default;
        Use(const Use& other) : begun(other.begun.load()) {}
        Use& operator=(const Use& other) {
            if (this != &other) begun = other.begun.load();
            return *this;
        }

        std::mutex mutex;
        std::atomic<bool> begun = false;
    };

    void write(const Tiles& tiles, Rect area) const;
    void update_turns(int direction, int line, int place, bool cuts_corners) const;

    mutable Use use_;
    mutable std::array<Lines, 4> lines_;
};

}  // namespace wayfare::pathing::detail
