#include "pathing/grid/jump_rows.hpp"

namespace wayfare::pathing::detail {
namespace {

bool borders_another_cost(const std::uint16_t* cost, std::ptrdiff_t stride) {
    bool found = false;
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
        const std::uint16_t other = cost[steps[d].y * stride + steps[d].x];
        found |= other != *cost && other != 0;
    }
    return found;
}

}  // namespace

void JumpRows::update(const Tiles& tiles, Rect area) {
    area = intersection(area.grown(1), {0, 0, tiles.width, tiles.height});
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::uint16_t* cost = &tiles.costs[tiles.index_of({area.x, y})];
        for (int x = area.x; x < area.right(); ++x, ++cost) {
            const bool open = *cost != 0;
            const bool rough = open && borders_another_cost(cost, tiles.stride);
            rows_.set(y, x, open, rough);
            columns_.set(x, y, open, rough);
        }
    }

    const bool cuts_corners = allows_diagonal(tiles.movement.diagonal_rule(), 1);
    for (int x = area.x & ~63; x < area.right(); x += 64) {
        for (int y = area.y; y < area.bottom(); ++y) rows_.update_stops(y, x, cuts_corners);
    }
    for (int y = area.y & ~63; y < area.bottom(); y += 64) {
        for (int x = area.x; x < area.right(); ++x) columns_.update_stops(x, y, cuts_corners);
    }
}

inline void JumpRows::Lines::set(int line, int place, bool open, bool rough) {
    Word& at = words_[index_of(line, place)];
    const std::uint64_t bit = std::uint64_t{1} << bit_of(place);
    at.open = (at.open & ~bit) | (open ? bit : 0);
    at.rough = (at.rough & ~bit) | (rough ? bit : 0);
}

void JumpRows::Lines::update_stops(int line, int place, bool cuts_corners) {
    Word& at = words_[index_of(line, place)];
    at.forward_stops = at.backward_stops = ~at.open | at.rough;
    for (const int side : {line - 1, line + 1}) {
        const std::uint64_t beside = word(side, place).open;
        const std::uint64_t before = beside << 1 | word(side, place - 64).open >> 63;
        const std::uint64_t after = beside >> 1 | word(side, place + 64).open << 63;
        // A way round the end of a wall starts beside its last tile if corners may be cut, and
        // otherwise one tile farther on.
        at.forward_stops |= cuts_corners ? ~beside & after : beside & ~before;
        at.backward_stops |= cuts_corners ? ~beside & before : beside & ~after;
    }
}

}  // namespace wayfare::pathing::detail
