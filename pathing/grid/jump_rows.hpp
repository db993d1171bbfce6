#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// The map's rows and columns as bits, so that jump point search can cross 64 tiles at a stroke.
/// It takes a byte for each tile, and an edit updates only the words around it.
///
/// A tile is *rough* if an open neighbour has another cost. A straight run must stop at a wall, at
/// a rough tile, and where a wall beside it ends and so opens a new way.
class JumpRows {
public:
    /// Where a run stops.
    struct Stop {
        int length;  ///< The number of steps to it; at least 1.
        bool open;   ///< False for a wall.
    };

    /// For a map that is all wall.
    explicit JumpRows(const Tiles& tiles)
        : rows_(tiles.height, tiles.width), columns_(tiles.width, tiles.height) {}

    /// Follows a change of the tiles in `area`, or of the rules.
    void update(const Tiles& tiles, Rect area);

    bool rough(Point tile) const {
        return (rows_.word(tile.y, tile.x).rough >> bit_of(tile.x) & 1) != 0;
    }

    /// The first stop after a tile of the map, in one of the four straight directions.
    template <int direction>
    Stop run(Point from) const {
        constexpr bool forward = direction % 2 == 0;
        return direction < 2 ? rows_.run<forward>(from.y, from.x)
                             : columns_.run<forward>(from.x, from.y);
    }

private:
    /// 64 tiles of one line.
    struct alignas(32) Word {
        std::uint64_t open = 0;
        std::uint64_t rough = 0;
        std::uint64_t forward_stops = ~std::uint64_t{0};
        std::uint64_t backward_stops = ~std::uint64_t{0};
    };

    static int bit_of(int place) { return place & 63; }

    /// Rows or columns, with a margin of wall all round. The same word of neighbouring lines lies
    /// side by side, since a diagonal reads one line after another.
    class Lines {
    public:
        Lines(int count, int length)
            : count_(count + 2), words_(static_cast<std::size_t>(count_) * (length / 64 + 3)) {}

        const Word& word(int line, int place) const { return words_[index_of(line, place)]; }
        void set(int line, int place, bool open, bool rough);
        void update_stops(int line, int place, bool cuts_corners);

        template <bool forward>
        Stop run(int line, int from) const {
            if constexpr (forward) {
                const Word* at = &word(line, from + 1);
                int first = (from + 1) & ~63;
                std::uint64_t stops = at->forward_stops & (~std::uint64_t{0} << bit_of(from + 1));
                for (; stops == 0; stops = at->forward_stops, first += 64) at += count_;
                const int bit = std::countr_zero(stops);
                return {first + bit - from, (at->open >> bit & 1) != 0};
            } else {
                const Word* at = &word(line, from - 1);
                int first = (from - 1) & ~63;
                std::uint64_t stops =
                    at->backward_stops & (~std::uint64_t{0} >> (63 - bit_of(from - 1)));
                for (; stops == 0; stops = at->backward_stops, first -= 64) at -= count_;
                const int bit = 63 - std::countl_zero(stops);
                return {from - first - bit, (at->open >> bit & 1) != 0};
            }
        }

    private:
        std::ptrdiff_t index_of(int line, int place) const {
            return ((place >> 6) + 1) * count_ + line + 1;
        }

        std::ptrdiff_t count_;
        std::vector<Word> words_;
    };

    Lines rows_;
    Lines columns_;
};

}  // namespace wayfare::pathing::detail
