#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

Tiles::Tiles(int map_width, int map_height) : width(map_width), height(map_height) {
    stride = width + 2 * border;
    costs.resize(static_cast<std::size_t>(stride) * (height + 2 * border));
    moves.resize(costs.size());
    for (int direction = 0; direction < 16; ++direction) {
        offsets[direction] = offset_of(steps[direction]);
    }
}

void Tiles::update_moves(Rect area) {
    // The legal steps for every pattern of open neighbours, under the rule in force.
    static constexpr auto legal_by_rule = [] {
        std::array<std::array<std::uint8_t, 256>, 4> tables{};
        for (int rule = 0; rule < 4; ++rule) {
            for (int open = 0; open < 256; ++open) {
                int legal = open;
                for (int d = 4; d < 8; ++d) {
                    const int sides = (open >> (steps[d].x > 0 ? 0 : 1) & 1) +
                                      (open >> (steps[d].y > 0 ? 2 : 3) & 1);
                    if (!allows_diagonal(static_cast<Diagonals>(rule), sides)) legal &= ~(1 << d);
                }
                tables[rule][open] = static_cast<std::uint8_t>(legal);
            }
        }
        return tables;
    }();
    const auto& legal = legal_by_rule[static_cast<int>(movement.diagonal_rule())];
    const std::array<Index, 16> around = offsets;

    area = intersection(area, {0, 0, width, height});
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::uint16_t* cost = &costs[index_of({area.x, y})];
        std::uint8_t* move = &moves[index_of({area.x, y})];
        for (int x = 0; x < area.width; ++x) {
            unsigned open = 0;
#pragma GCC unroll 8
            for (int d = 0; d < 8; ++d) open |= (cost[x + around[d]] != 0 ? 1U : 0U) << d;
            move[x] = cost[x] != 0 ? legal[open] : 0;
        }
    }
}

unsigned Tiles::knight_moves(Index index) const {
    if (costs[index] == 0) return 0;
    unsigned legal = 0;
    for (int direction = 8; direction < 16; ++direction) {
        const Point step = steps[direction];
        const auto [first, second] = crossed_by(step);
        const auto open = [&](Point offset) { return costs[index + offset_of(offset)] != 0; };
        const bool corners_clear = !wide_body || (open({step.x, 0}) && open({0, step.y}));
        if (open(step) && open(first) && open(second) && corners_clear) legal |= 1U << direction;
    }
    return legal;
}

}  // namespace wayfare::pathing::detail
