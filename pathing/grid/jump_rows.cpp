#include "pathing/grid/jump_rows.hpp"

#include <mutex>
#include <utility>

namespace wayfare::pathing::detail {
namespace {

bool borders_another_cost(const std::uint16_t* cost, std::ptrdiff_t stride) {
    unsigned differences = 0;
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
        const unsigned other = cost[steps[d].y * stride + steps[d].x];
        differences |= (other ^ *cost) * other;
    }
    return differences != 0;
}

void set_tile(JumpRows::Word& word, int place, bool blocks, bool rough) {
    const std::uint64_t others = ~(std::uint64_t{1} << (place & 63));
    word.blocks = (word.blocks & others) | static_cast<std::uint64_t>(blocks) << (place & 63);
    word.points = (word.points & others) | static_cast<std::uint64_t>(rough) << (place & 63);
}

std::uint64_t mirrored(std::uint64_t bits) {
    std::uint64_t low_halves = ~std::uint64_t{0};
#pragma GCC unroll 6
    for (int half = 32; half > 0; half /= 2) {
        low_halves ^= low_halves << half;
        bits = (bits >> half & low_halves) | (bits & low_halves) << half;
    }
    return bits;
}

}  // namespace

JumpRows::Lines::Lines(int count, int length, bool backward)
    : stride_(count + 2),
      origin_(lines_in_reach + (backward ? length / 64 + 2 : 1) * stride_ + 1),
      words_((length / 64 + 3) * stride_ + 2 * lines_in_reach),
      lands_(words_.size()),
      hinders_(words_.size(), ~std::uint64_t{0}) {}

void JumpRows::Lines::update_summaries(int line, int first, int last) {
    bool next_lands = view().run(line, last | 63).open;
    for (int place = last & ~63; index_of(line, place) >= lines_in_reach + stride_; place -= 64) {
        // Each open stop is passed back along the clear tiles before it, in doubling strides.
        const Word& here = word(line, place);
        std::uint64_t clear = ~(here.blocks | here.points);
        const std::uint64_t carried = next_lands ? std::uint64_t{1} << 63 : 0;
        std::uint64_t lands = here.points | (clear & carried);
        for (int reach = 1; reach < 64; reach *= 2) {
            lands |= clear & lands >> reach;
            clear &= clear >> reach;
        }
        next_lands = (lands & 1) != 0;

        const std::uint64_t open_behind = here.open() << 1 | word(line, place - 64).open() >> 63;
        hinders_[index_of(line, place)] = here.blocks | ~open_behind;
        const std::uint64_t now = lands >> 1 | carried;
        if (std::exchange(lands_[index_of(line, place)], now) == now && place + 63 < first) return;
    }
}

JumpRows::JumpRows(const Tiles& tiles)
    : lines_{Lines(tiles.extent.height, tiles.extent.width, false),
             Lines(tiles.extent.height, tiles.extent.width, true),
             Lines(tiles.extent.width, tiles.extent.height, false),
             Lines(tiles.extent.width, tiles.extent.height, true)} {}

void JumpRows::update(const Tiles& tiles, Rect area) {
    if (use_.begun) write(tiles, area);
}

const JumpRows& JumpRows::current(const Tiles& tiles) const {
    if (use_.begun) return *this;
    const std::scoped_lock lock(use_.mutex);
    if (!use_.begun) write(tiles, tiles.extent.bounds());
    use_.begun = true;
    return *this;
}

void JumpRows::write(const Tiles& tiles, Rect area) const {
    area = intersection(area.grown(1), {0, 0, tiles.extent.width, tiles.extent.height});
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::uint16_t* cost = &tiles.costs[tiles.index_of({area.x, y})];
        Word* in_column = &lines_[2].word(area.x, y);
        for (int x = area.x; x < area.right();) {
            Word in_row = lines_[0].word(y, x);
            do {
                const bool rough = *cost != 0 && borders_another_cost(cost, tiles.stride);
                const bool blocks = *cost++ == 0 || rough;
                set_tile(in_row, x, blocks, rough);
                set_tile(*in_column++, y, blocks, rough);
            } while (++x % 64 != 0 && x < area.right());
            lines_[0].word(y, x - 1) = in_row;
        }
    }

    const bool cuts_corners = allows_diagonal(tiles.movement.diagonal_rule(), 1);
    for (int x = area.x & ~63; x < area.right(); x += 64) {
        for (int y = area.y; y < area.bottom(); ++y) update_turns(0, y, x, cuts_corners);
    }
    for (int y = area.y & ~63; y < area.bottom(); y += 64) {
        for (int x = area.x; x < area.right(); ++x) update_turns(2, x, y, cuts_corners);
    }
    for (int y = area.y; y < area.bottom(); ++y) {
        lines_[0].update_summaries(y, area.x, area.right() - 1);
        lines_[1].update_summaries(y, ~(area.right() - 1), ~area.x);
    }
    for (int x = area.x; x < area.right(); ++x) {
        lines_[2].update_summaries(x, area.y, area.bottom() - 1);
        lines_[3].update_summaries(x, ~(area.bottom() - 1), ~area.y);
    }
}

/// Finds the turns of one word of a forward direction, and writes its backward twin.
void JumpRows::update_turns(int direction, int line, int place, bool cuts_corners) const {
    Lines& forward = lines_[direction];
    std::uint64_t forward_turns = 0;
    std::uint64_t backward_turns = 0;
    for (const int side : {line - 1, line + 1}) {
        const std::uint64_t beside = forward.word(side, place).open();
        const std::uint64_t before = beside << 1 | forward.word(side, place - 64).open() >> 63;
        const std::uint64_t after = beside >> 1 | forward.word(side, place + 64).open() << 63;
        // A way round the end of a wall starts beside its last tile if corners may be cut, and
        // otherwise one tile farther on.
        forward_turns |= cuts_corners ? ~beside & after : beside & ~before;
        backward_turns |= cuts_corners ? ~beside & before : beside & ~after;
    }
    Word& word = forward.word(line, place);
    lines_[direction ^ 1].word(line, ~place) = {
        mirrored(word.blocks), mirrored(word.rough() | (backward_turns & word.open()))};
    word.points = word.rough() | (forward_turns & word.open());
}

}  // namespace wayfare::pathing::detail
