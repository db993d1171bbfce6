#include "pathing/guide/blocks/ground.hpp"

#include <numeric>

#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

template <typename Width>
[[gnu::always_inline]] inline void BlockGround::copy(const Tiles& tiles, Rect area) {
    constexpr int lanes = Width::template lanes<std::int32_t>;
    const bool whole = area.area() == block_side * block_side;
    if (!whole) cells_.fill(0);
    for (int y = 0; y < area.height; ++y) {
        const Index first = tiles.index_of({area.x, area.y + y});
        prefetch(&tiles.costs[first]);
        prefetch(&tiles.costs[first], block_side - 1);
        prefetch(&tiles.moves[first]);
        prefetch(&tiles.moves[first], block_side - 1);
    }
    for (int y = 0; y < area.height; ++y) {
        const Index first = tiles.index_of({area.x, area.y + y});
        const std::uint16_t* const costs = tiles.costs.data() + first;
        const std::uint8_t* const moves = tiles.moves.data() + first;
        std::int32_t* const row = &cells_[cell_of({0, y})];
        int x = 0;
        for (; x + lanes <= area.width; x += lanes) {
            const auto legal = converted<std::uint16_t, lanes>(detail::load<lanes>(moves + x));
            store(row + x, converted<std::int32_t, lanes>(detail::load<lanes>(costs + x)) << 8 |
                               converted<std::int32_t, lanes>(legal));
        }
        for (; x < area.width; ++x) row[x] = costs[x] << 8 | moves[x];
    }
}

/// If `checked`, it changes nothing, and returns whether every cost is a multiple of `divisor`.
template <typename Width>
[[gnu::always_inline]] inline bool BlockGround::divide_costs_by(int divisor, bool checked) {
    constexpr int lanes = Width::template lanes<Narrow>;
    // Exact for the multiples of the divisor, which are all below 2^16.
    const Narrow reciprocal = (0xffff + divisor) / divisor;
    Vector<Narrow, lanes> strays{};
    Vector<Narrow, lanes> dearest{};
    for (int y = 0; y < block_side; ++y) {
        for (int cell = cell_of({0, y}); cell < cell_of({block_side, y}); cell += lanes) {
            const auto bits = converted<Narrow, lanes>(load_cells<lanes>(cell));
            const auto quotient = (bits >> 8) * reciprocal >> 16;
            dearest = greater(dearest, quotient);
            if (checked) {
                strays |= quotient * static_cast<Narrow>(divisor) ^ bits >> 8;
            } else {
                store(&cells_[cell], quotient << 8 | (bits & 255));
            }
        }
    }
    dearest_ = static_cast<int>(folded<Fold::most, Narrow>(dearest));
    return folded<Fold::most, Narrow>(strays) == 0;
}

int BlockGround::divisor_with_a_stray(int divisor) const {
    int last = 0;
    for (const std::int32_t cell : cells_) {
        const int cost = cell >> 8;
        if (cost == last || cost == 0) continue;
        if (divisor == 0 || cost % divisor != 0) return std::gcd(divisor, cost);
        last = cost;
    }
    return 1;
}

void BlockGround::load(const Tiles& tiles, Rect area, Way way, int scale) {
    prices_ = tiles.prices();
    way_ = way;
    with_vectors([&]<typename Width>(Width) {
        copy<Width>(tiles, area);
        scale_ = scale;
        while (scale == 0) {
            scale_ = divisor_with_a_stray(scale_);
            if (divide_costs_by<Width>(scale_, true)) break;
        }
        divide_costs_by<Width>(scale_, false);
    });
    if (tiles.movement.neighbours == Neighbours::sixteen) allow_loose_diagonals();
}

void BlockGround::allow_loose_diagonals() {
    for_each_tile({0, 0, block_side, block_side}, [&](Point offset) {
        const int cell = cell_of(offset);
        for (int d = 4; d < 8 && is_open(cell); ++d) {
            const bool passes = is_open(cell + steps[d].x) || is_open(cell + steps[d].y * stride);
            if (passes && is_open(cell + offset_of(d))) cells_[cell] |= 1 << d;
        }
    });
}

bool BlockGround::even() const {
    bool even = dearest_ == 1;
    for (int y = 0; y < block_side && even; ++y) {
        for (int x = 0; x < block_side; ++x) even &= is_open(cell_of({x, y}));
    }
    return even;
}

}  // namespace wayfare::pathing::detail
