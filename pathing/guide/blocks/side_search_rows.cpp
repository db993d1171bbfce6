// How a SideSearch crosses a block by its matrix.

#include <algorithm>
#include <bit>
#include <cstring>

#include "pathing/guide/blocks/side_search.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double work_per_source = 0.25;
constexpr double work_per_strip = 0.125;

/// For each byte, the numbers of its set bits as 16-bit items, so that listing takes no branch.
constexpr auto bit_lists = [] {
    std::array<std::array<std::uint64_t, 2>, 256> lists{};
    for (unsigned byte = 0; byte < lists.size(); ++byte) {
        std::array<std::uint16_t, 8> items{};
        for (unsigned left = byte, count = 0; left != 0; left &= left - 1)
            items[count++] = static_cast<std::uint16_t>(std::countr_zero(left));
        lists[byte] = std::bit_cast<std::array<std::uint64_t, 2>>(items);
    }
    return lists;
}();
constexpr std::uint64_t in_each_item = 0x0001'0001'0001'0001;

}  // namespace

/// Lists the strips of the sources' rows that may hold a best way, and returns a bit for each edge
/// that they lie on. Of two equally good neighbours the first is read, but only if it is expanded
/// in this block too: if it was reached through it, that may have been from the second.
template <int lanes>
[[gnu::always_inline]] inline unsigned SideSearch::list_strips(const BlockMatrix::Leads* leads,
                                                               int lead_unit) {
    using Leads = BlockMatrix::Leads;
    constexpr int strips = BlockMatrix::strips;
    unsigned read = 0;
    int count = 0;
    for (std::size_t i = 0; i < source_count_; ++i) {
        const auto [cost, place] = sources_[i];
        const unsigned edge = static_cast<unsigned>(place) / block_side;
        const int along = place & (block_side - 1);
        const Side& side = sides_[slots_[around_[edge]]];
        const auto lag_behind = [&](int neighbour, Distance bonus) {
            const Distance rival = static_cast<Distance>(side.labels[neighbour]) >> tag_bits;
            Distance lag = cost + bonus - known_.unit - rival;
            if (lead_unit != 1) lag = (lag + (lag > 0 ? lead_unit - 1 : 0)) / lead_unit;
            return static_cast<std::int32_t>(
                std::clamp<Distance>(lag, Leads::useless + 1, Leads::unrivalled));
        };
        unsigned wanted = (1U << strips) - 1;
        if (leads != nullptr) {
            const int previous = std::max(along - 1, 0);
            const std::uint32_t from_outside = side.through_after ^ (edge / 2 - 1);
            const std::int32_t first = lag_behind(previous, from_outside >> previous & 1);
            const std::int32_t second = lag_behind(std::min(along + 1, block_side - 1), 0);
            Vector<std::uint32_t, lanes> beaten{};
#pragma GCC unroll 4
            for (int strip = 0; strip < strips; strip += lanes) {
                const auto to_spare = (load<lanes>(&leads[place].over_previous[strip]) - first) |
                                      (load<lanes>(&leads[place].over_next[strip]) - second);
                beaten += converted<std::uint32_t, lanes>(to_spare >> 31) &
                          load<lanes>(&node_masks[strip]);
            }
            wanted -= folded<Fold::sum, std::uint32_t>(beaten);
        }
        read |= wanted;
        const std::array<std::uint64_t, 2> listed{bit_lists[wanted][0] + i * strips * in_each_item,
                                                  bit_lists[wanted][1] + i * strips * in_each_item};
        std::memcpy(&strips_[count], listed.data(), sizeof listed);
        count += std::popcount(wanted);
    }
    strip_count_ = count;
    unsigned edges = 0;
    for (int edge = 0; edge < 4; ++edge) edges |= ((read >> 2 * edge & 3) != 0 ? 1U : 0U) << edge;
    return edges;
}

template <int lanes, typename Entry>
[[gnu::always_inline]] inline void SideSearch::lower_by_strips(const BlockMatrix& matrix,
                                                               int scale) {
    const std::span<const std::uint16_t> listed(strips_.data(), strip_count_);
    const auto first_of = [](unsigned strip) {
        return strip % BlockMatrix::strips * BlockMatrix::strip_nodes;
    };
    for (const unsigned strip : listed)
        prefetch(matrix.row<Entry>(sources_[strip / BlockMatrix::strips].place), first_of(strip));
#pragma GCC unroll 8
    for (int place = 0; place < block_nodes; place += lanes)
        store(&found_[place], in_every_lane<lanes>(far));
    const Wide rate = scale * per_cost;
    for (const unsigned strip : listed) {
        const Source source = sources_[strip / BlockMatrix::strips];
        const Entry* const row = matrix.row<Entry>(source.place) + first_of(strip);
        Wide* const found = &found_[first_of(strip)];
        const Wide label = static_cast<Wide>(source.cost) * per_cost + source.place;
#pragma GCC unroll 8
        for (int i = 0; i < BlockMatrix::strip_nodes;) {
            const TwoVectors<lanes> costs = load_two<lanes>(row + i);
#pragma GCC unroll 2
            for (const auto cost : costs.halves) {
                store(found + i,
                      lesser(load<lanes>(found + i), greater(cost * rate + label, cost * -far)));
                i += lanes;
            }
        }
    }
}

/// Returns a bit for each edge on which it found anything.
unsigned SideSearch::lower_by_rows(int block, const Block& kept, WorkMeter& meter) {
    const BlockMatrix& matrix = *kept.matrices[static_cast<int>(way_)];
    const unsigned edges = with_vectors([&]<typename Width>(Width) {
        constexpr int lanes = std::min(BlockMatrix::strips, Width::template lanes<std::int32_t>);
        return list_strips<lanes>(matrix.leads(), kept.even ? kept.scale : 1);
    });
    expect_sides(edges);
    note_scale(kept.scale);
    if (!kept.ports.empty()) lower_ports_by_rows(block, kept, meter);
    with_vectors([&]<typename Width>(Width) {
        constexpr int lanes = Width::template lanes<Wide>;
        matrix.wide() ? lower_by_strips<lanes, Wide>(matrix, kept.scale)
                      : lower_by_strips<lanes, std::int32_t>(matrix, kept.scale);
    });
    meter.spend(work_per_source * static_cast<double>(source_count_) +
                work_per_strip * strip_count_);
    return edges;
}

}  // namespace wayfare::pathing::detail
