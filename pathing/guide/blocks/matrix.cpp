#include "pathing/guide/blocks/matrix.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "pathing/guide/blocks/rows_to_sweep.hpp"

namespace wayfare::pathing::detail {
namespace {

/// The costs over a block from 16 sources at once, one in each lane.
template <typename Value>
class SourceLanes {
public:
    static constexpr int sources = 16;
    static constexpr Value far = far_in<Value>;

    explicit SourceLanes(const BlockGround& ground) : ground_(ground) {
        with_vectors([&]<typename Width>(Width) { price_steps<Width::template lanes<Value>>(); });
    }

    /// Returns whether this form held every cost.
    bool solve(std::span<const int> cells, WorkMeter& meter) {
        return with_vectors([&]<typename Width>(Width) {
            return sweep<Width::template lanes<Value>>(cells, meter);
        });
    }

    /// By source.
    const Value* costs_at(int cell) const { return costs_.data() + place_of(offset_of(cell)); }

private:
    static constexpr int width = block_side + 1;  // With a margin between the rows.
    static constexpr double work_per_row = sizeof(Value) / 2.0;

    static Point offset_of(int cell) {
        cell -= BlockGround::cell_of({0, 0});
        return {cell % BlockGround::stride, cell / BlockGround::stride};
    }
    static constexpr int place_of(Point offset) {
        return (offset.y * width + offset.x + 1) * sources;
    }

    template <int lanes>
    [[gnu::always_inline]] void price_steps() {
        for (int y = 0; y < block_side; ++y) {
#pragma GCC unroll 8
            for (int d = 0; d < 8; ++d) {
                for (int x = 0; x < block_side; x += lanes) {
                    store(&steps_[y][d][x],
                          ground_.steps_into<Value, lanes>(BlockGround::cell_of({x, y}), d,
                                                           static_cast<Value>(ground_.rate(d))));
                }
            }
        }
    }

    template <int lanes>
    [[gnu::always_inline]] bool sweep(std::span<const int> cells, WorkMeter& meter) {
        for (std::size_t i = 0; i < costs_.size(); i += lanes)
            store(&costs_[i], in_every_lane<lanes>(far));
        std::uint32_t seeded = 0;
        for (std::size_t source = 0; source < cells.size(); ++source) {
            costs_[place_of(offset_of(cells[source])) + source] = 0;
            seeded |= 1U << offset_of(cells[source]).y;
        }
        RowsToSweep rows;
        for (; seeded != 0; seeded &= seeded - 1) {
            lower<lanes, 0>(std::countr_zero(seeded));
            rows.note_change(std::countr_zero(seeded));
        }
        for (int row = rows.next(); row >= 0; row = rows.next()) {
            meter.spend(work_per_row);
            if (rows.step() > 0 ? lower<lanes, 1>(row) : lower<lanes, -1>(row))
                rows.note_change(row);
        }
        if constexpr (std::is_same_v<Value, Narrow>) return ground_.held_in<lanes>(costs_);
        return true;
    }

    /// Lowers a row from the one `step` before it, if that is not 0, and along itself. Returns
    /// whether the former changed anything.
    template <int lanes, int step>
    [[gnu::always_inline]] bool lower(int row) {
        constexpr std::array<int, 3> from_before = RowsToSweep::directions(step);
        const auto& steps_into = steps_[row];
        bool changed = false;
        for (int source = 0; source < sources; source += lanes) {
            Value* const costs = costs_.data() + place_of({0, row}) + source;
            Vector<Value, lanes> fall{};
            auto beside = in_every_lane<lanes>(far);
#pragma GCC unroll 4
            for (int x = 0; x < block_side; ++x) {
                Value* const own = costs + x * sources;
                const auto before = load<lanes>(own);
                auto least = before;
#pragma GCC unroll 3
                for (int i = 0; i < (step != 0 ? 3 : 0); ++i) {
                    const int d = from_before[i];
                    least = lesser(least,
                                   load<lanes>(own - (steps[d].y * width + steps[d].x) * sources) +
                                       steps_into[d][x]);
                }
                fall = greater(fall, before - least);
                beside = lesser(least, beside + steps_into[0][x]);
                store(own, beside);
            }
            if (step != 0 && folded<Fold::most, Value>(fall) == 0) continue;
            changed = true;
#pragma GCC unroll 4
            for (int x = block_side - 2; x >= 0; --x) {
                beside = lesser(load<lanes>(costs + x * sources), beside + steps_into[1][x]);
                store(costs + x * sources, beside);
            }
        }
        return changed;
    }

    const BlockGround& ground_;
    alignas(64) std::array<Value, (width * block_side + 1) * sources> costs_;
    // By row, direction and column.
    alignas(64) std::array<std::array<std::array<Value, block_side>, 8>, block_side> steps_;
};

/// The most that a strip of `own` is lower than the same of `rival`, where it has a way at all.
/// What is out of range is raised, which can only have the strip read for nothing.
template <int lanes>
[[gnu::always_inline]] inline std::int32_t lead_of(const std::int32_t* own,
                                                   const std::int32_t* rival, Distance scale) {
    using Leads = BlockMatrix::Leads;
    constexpr std::int32_t lowest = std::numeric_limits<std::int32_t>::min();
    auto most = in_every_lane<lanes>(lowest);
    for (int i = 0; i < BlockMatrix::strip_nodes; i += lanes) {
        const auto mine = load<lanes>(own + i);
        const auto theirs = load<lanes>(rival + i);
        // Where there is no way, these make the highest and the lowest number.
        const auto lead = greater(theirs - mine, (theirs >> 31) ^ lowest);
        most = greater(most, lesser(lead, (mine >> 31) ^ ~lowest));
    }
    const std::int32_t lead = folded<Fold::most, std::int32_t>(most);
    return lead == lowest ? Leads::useless
                          : static_cast<std::int32_t>(std::clamp<Distance>(
                                lead * scale, Leads::useless + 1, Leads::unrivalled));
}

}  // namespace

BlockMatrix::BlockMatrix(const BlockGround& ground, std::span<const int> nodes, WorkMeter& meter)
    : nodes_(nodes.size()) {
    if (ground.dearest_step() < far_in<Narrow> &&
        fill<Narrow, std::int32_t>(ground, nodes, meter)) {
        find_leads(ground, meter);
        return;
    }
    wide_ = true;
    fill<Wide, Wide>(ground, nodes, meter);
}

template <typename Value, typename Entry>
bool BlockMatrix::fill(const BlockGround& ground, std::span<const int> nodes, WorkMeter& meter) {
    constexpr int sources = SourceLanes<Value>::sources;
    constexpr double work_to_begin = 200;
    constexpr double work_per_group = 100;
    meter.spend(work_to_begin);
    entries_.reset(::operator new(entry_memory(), cache_line));
    auto* const entries = static_cast<Entry*>(entries_.get());
    std::fill_n(entries, nodes_ * nodes_, Entry{-1});

    std::vector<int> open;
    std::vector<int> cells;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (!ground.is_open(nodes[node])) continue;
        open.push_back(node);
        cells.push_back(nodes[node]);
    }
    const auto lanes = std::make_unique<SourceLanes<Value>>(ground);
    for (int first = 0; first < std::ssize(open); first += sources) {
        const int count = std::min<int>(sources, std::ssize(open) - first);
        meter.spend(work_per_group);
        if (!lanes->solve(std::span(cells).subspan(first, count), meter)) return false;
        for (const int to : open) {
            const Value* const costs = lanes->costs_at(nodes[to]);
            for (int lane = 0; lane < count; ++lane) {
                entries[open[first + lane] * nodes_ + to] =
                    costs[lane] < far_in<Value> ? static_cast<Entry>(costs[lane]) : -1;
            }
        }
    }
    return true;
}

void BlockMatrix::find_leads(const BlockGround& ground, WorkMeter& meter) {
    constexpr double work_for_leads = 200;
    meter.spend(work_for_leads);
    // By place: the cost of the step to a node from the one before it, and from the one after.
    std::array<std::array<Narrow, 2>, block_nodes> along;
    for (int place = 0; place < block_nodes; ++place) {
        const int cell = BlockGround::cell_of(offset_of_place(place));
        for (const int back : {0, 1}) {
            along[place][back] = ground.steps_into<Narrow, 1>(
                cell, place / block_side % 2 * 2 + back, static_cast<Narrow>(ground.rate(0)));
        }
    }
    std::array<std::int32_t, block_nodes> no_ways;
    no_ways.fill(-1);
    leads_.resize(block_nodes);
    for (int place = 0; place < block_nodes; ++place) {
        const int first = place - place % block_side;
        const int last = first + block_side - 1;
        std::array<std::int32_t, block_nodes> own;
        std::copy_n(row<std::int32_t>(place), block_nodes, own.begin());
        own[place] = -1;
        for (const int step : {1, -1}) {
            Distance walked = 0;
            for (int to = place + step; to >= first && to <= last; to += step) {
                walked += along[to][step < 0 ? 1 : 0];
                own[to] = own[to] == walked ? -1 : own[to];
            }
        }
        const auto* const previous = place > first ? row<std::int32_t>(place - 1) : no_ways.data();
        const auto* const next = place < last ? row<std::int32_t>(place + 1) : no_ways.data();
        Leads& leads = leads_[place];
        with_vectors([&]<typename Width>(Width) {
            constexpr int lanes = Width::template lanes<std::int32_t>;
            for (int strip = 0, to = 0; strip < strips; ++strip, to += strip_nodes) {
                leads.over_previous[strip] =
                    lead_of<lanes>(&own[to], previous + to, ground.scale());
                leads.over_next[strip] = lead_of<lanes>(&own[to], next + to, ground.scale());
            }
        });
        for (int strip = first / strip_nodes; strip <= last / strip_nodes; ++strip) {
            std::int32_t& lead = leads.over_previous[strip];
            if (lead != Leads::useless && lead != Leads::unrivalled) ++lead;
        }
    }
}

}  // namespace wayfare::pathing::detail
