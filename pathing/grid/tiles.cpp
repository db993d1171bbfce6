#include "pathing/grid/tiles.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {

namespace {

/// The directions that have a part in any of some straight ones, by a bit for each.
constexpr auto steps_with_a_part_in = [] {
    std::array<std::uint16_t, 16> table{};
    for (int straight = 0; straight < 16; ++straight) {
        for (int d = 0; d < 16; ++d) {
            if ((parts_of(steps[d]) & straight) != 0) table[straight] |= 1 << d;
        }
    }
    return table;
}();

}  // namespace

Tiles::Tiles(int map_width, int map_height) : TileCosts(map_width, map_height) {
    set_levels(1, 1);
    for (int direction = 0; direction < 16; ++direction) {
        offsets[direction] = offset_of(steps[direction]);
    }
}

void Tiles::set_levels(int levels, int most) {
    const auto size_for = [&](int count) {
        return static_cast<std::size_t>(stride) * (count * (extent.height + border) + border);
    };
    costs.resize(size_for(levels), size_for(most));
    moves.resize(size_for(levels), size_for(most));
    marks.resize(size_for(levels), size_for(most));
    if (!body_bars.empty()) body_bars.resize(size_for(levels), size_for(most));
    if (!surcharges.empty()) surcharges.resize(size_for(levels), size_for(most));
    extent.levels = levels;
    std::fill(used.begin() + levels, used.end(), Rect{});
}

bool Tiles::has_arrows_in(Rect area) const {
    unsigned seen = 0;
    if (arrows > 0) for_each_tile(area, [&](Point tile) { seen |= bars_at(index_of(tile)); });
    return seen != 0;
}

bool Tiles::has_breakables_in(Rect area) const {
    bool any = false;
    if (breakables > 0)
        for_each_tile(area, [&](Point tile) { any |= is_breakable(index_of(tile)); });
    return any;
}

void Tiles::update_moves(Rect area) {
    // The legal steps for every pattern of open tiles in a 3 x 3 block, column by column.
    static constexpr auto legal_by_rule = [] {
        std::array<std::array<std::uint8_t, 512>, 4> tables{};
        for (int rule = 0; rule < 4; ++rule) {
            for (int block = 0; block < 512; ++block) {
                const auto open = [block](int x, int y) {
                    return block >> (3 * (x + 1) + y + 1) & 1;
                };
                for (int d = 0; d < 8 && open(0, 0) != 0; ++d) {
                    const auto [x, y] = steps[d];
                    if (d < 4 ||
                        allows_diagonal(static_cast<Diagonals>(rule), open(x, 0) + open(0, y)))
                        tables[rule][block] |= open(x, y) << d;
                }
            }
        }
        return tables;
    }();
    const auto& legal = legal_by_rule[static_cast<int>(movement.diagonal_rule())];
    const std::array<Index, 16> around = offsets;

    for_each_used_part(area, 0, [&](Rect part) {
        for (int y = part.y; y < part.bottom(); ++y) {
            const Index first = index_of({part.x, y});
            const std::uint16_t* cost = &costs[first];
            std::uint8_t* move = &moves[first];
            const auto column = [cost, down = stride](int x) {
                return (cost[x - down] != 0 ? 1U : 0U) | (cost[x] != 0 ? 2U : 0U) |
                       (cost[x + down] != 0 ? 4U : 0U);
            };
            unsigned block = column(-1) << 3 | column(0) << 6;
            for (int x = 0; x < part.width; ++x) {
                block = block >> 3 | column(x + 1) << 6;
                move[x] = legal[block];
            }
            for (Index index = first; breakables > 0 && index < first + part.width; ++index)
                moves[index] &= ~diagonals_past_breakables(index);
            for (Index index = first; arrows > 0 && index < first + part.width; ++index) {
                unsigned forbidden = barred_steps(index);
                for (int d = 0; d < 8; ++d) forbidden |= barred_steps(index + around[d]) & 1U << d;
                // On a diagonal, a wide body also sweeps what it would cover on the tiles beside.
                for (int d = 4; wide_body && d < 8; ++d) {
                    forbidden |= (barred_steps(index + steps[d].x) |
                                  barred_steps(index + steps[d].y * stride)) &
                                 1U << d;
                }
                moves[index] &= ~forbidden;
            }
        }
    });
}

/// The diagonals that are illegal because, at a corner, a wall that can be broken is still a wall.
unsigned Tiles::diagonals_past_breakables(Index index) const {
    unsigned forbidden = 0;
    for (int d = 4; d < 8; ++d) {
        const int sides = (is_clear(index + steps[d].x) ? 1 : 0) +
                          (is_clear(index + steps[d].y * stride) ? 1 : 0);
        if (!allows_diagonal(movement.diagonal_rule(), sides)) forbidden |= 1U << d;
    }
    return forbidden;
}

Distance Tiles::step_surcharge(Index from, int direction) const {
    if (surcharges.empty()) return 0;
    const int to = surcharges[from + offsets[direction]];
    if (direction < 8) return prices().step(direction, surcharges[from], to);
    const auto [first, second] = crossed_by(steps[direction]);
    return StepPrices::knight(surcharges[from], surcharges[from + offset_of(first)],
                              surcharges[from + offset_of(second)], to);
}

unsigned Tiles::barred_steps(Index index) const {
    return steps_with_a_part_in[bars_at(index)];
}

unsigned Tiles::directed_moves_into(Index index) const {
    unsigned legal = 0;
    for (int d = 0; d < 8; ++d) legal |= (moves[index + offsets[d]] >> (d ^ 1) & 1U) << d;
    for (int d = 8; d < 16 && movement.neighbours == Neighbours::sixteen; ++d)
        legal |= (knight_moves(index + offsets[d]) >> (d ^ 1) & 1U) << d;
    return legal;
}

std::optional<Distance> Tiles::cheaper_hop(Point from, Point to) const {
    const std::optional<Distance> cost = hops.cost_between(from, to);
    const std::optional<Distance> step = step_between(from, to);
    return step && step <= cost ? std::nullopt : cost;
}

unsigned Tiles::knight_moves(Index index) const {
    if (!is_clear(index)) return 0;
    unsigned legal = 0;
    for (int direction = 8; direction < 16; ++direction) {
        const Point step = steps[direction];
        const auto [first, second] = crossed_by(step);
        const auto open = [&](Point offset) {
            const Index tile = index + offset_of(offset);
            return is_clear(tile);
        };
        const bool corners_clear = !wide_body || (open({step.x, 0}) && open({0, step.y}));
        if (!open(step) || !open(first) || !open(second) || !corners_clear) continue;
        unsigned forbidden = 0;
        const auto pass = [&](Point passed) {
            forbidden |= barred_steps(index + offset_of(passed));
        };
        if (arrows > 0) std::ranges::for_each(std::array{Point{}, first, second, step}, pass);
        if (arrows > 0 && wide_body)
            std::ranges::for_each(std::array{Point{step.x, 0}, Point{0, step.y}}, pass);
        legal |= 1U << direction & ~forbidden;
    }
    return legal;
}

}  // namespace wayfare::pathing::detail
