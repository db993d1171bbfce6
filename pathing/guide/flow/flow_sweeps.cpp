#include "pathing/guide/flow/flow_sweeps.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/blocks/field.hpp"

namespace wayfare::pathing::detail {
namespace {

// In tiles that are expanded one by one.
constexpr std::uint8_t first_wait = 1;
constexpr std::uint8_t wait_in_a_repair = 48;
constexpr std::uint8_t wait_after_a_gain = 16;
constexpr std::uint8_t longest_wait = 255;
/// A sweep that lowers fewer labels did not pay.
constexpr int worthwhile_gain = 64;

/// One sweep of a square and its ring. Labels are held in 32 bits, above a base. Those below the
/// base are final and read as 0, and those too far above it read as unknown.
///
/// A *mask* is a lane with all its bits set or none.
class SquareSweep {
public:
    SquareSweep(FlowDirections& directions, Rect area)
        : directions_(directions),
          tiles_(directions.tiles()),
          area_(area),
          first_(tiles_.index_of({area.x, area.y})) {}

    /// Returns how many labels it lowered.
    int run(WorkMeter& meter) {
        constexpr double work_to_read = 30;
        constexpr double work_per_row_written = 1.5;
        // The system has yet to supply its memory.
        constexpr double work_per_new_row = 3;
        meter.spend(BlockGround::price);
        directions_.cover(index_at({1, 1}));
        directions_.cover(index_at({last - 1, last - 1}));
        for (int y = 0; y < block_side; ++y) directions_.expect_row(index_at({0, y}), block_side);
        ground_.load(tiles_, area_, Way::backward, 1);
        if (ground_.dearest_step() > far / 8) return 0;
        base_ = directions_.frontier() - ground_.dearest_step();
        limit_ = far - static_cast<std::int32_t>(ground_.dearest_step());

        meter.spend(work_to_read);
        field_.clear();
        const std::uint32_t seeded =
            with_vectors([&]<typename Width>(Width) { return read<Width>(); });
        meter.spend(work_per_new_row * new_rows_);
        if (seeded == 0) return 0;
        field_.seed_rows(seeded);
        field_.solve(meter);
        const std::uint32_t written =
            with_vectors([&]<typename Width>(Width) { return write<Width>(seeded); });
        meter.spend(work_per_row_written * std::popcount(written));
        queue_the_unfinished();
        return lowered_;
    }

private:
    static constexpr int last = block_side - 1;
    static constexpr auto far = static_cast<std::int32_t>(far_in<Narrow>);
    using Row = std::array<std::int32_t, block_side>;

    Index index_at(Point offset) const { return first_ + offset.y * tiles_.stride + offset.x; }

    template <int lanes>
    [[gnu::always_inline]] Vector<std::int32_t, lanes> states_at(Index index) const {
        return converted<std::int32_t, lanes>(
            converted<std::uint16_t, lanes>(load<lanes>(directions_.states() + index)));
    }
    template <int lanes>
    [[gnu::always_inline]] Vector<std::int32_t, lanes> costs_at(Point offset) {
        return converted<std::int32_t, lanes>(load<lanes>(field_.row(offset.y) + offset.x));
    }
    /// The mask of the states that are known and not stale.
    template <typename Numbers>
    [[gnu::always_inline]] static Numbers are_fresh(Numbers states) {
        return (((states ^ int{FlowDirections::known}) &
                 int{FlowDirections::known | FlowDirections::stale}) -
                1) >>
               31;
    }

    /// Returns a bit for each row that has a queued tile.
    template <typename Width>
    [[gnu::always_inline]] std::uint32_t read() {
        constexpr int lanes = Width::template lanes<Distance>;
        constexpr std::uint64_t in_each_byte = 0x0101'0101'0101'0101;
        std::uint32_t seeded = 0;
        for (int y = 0; y < block_side; ++y) {
            const Index first = index_at({0, y});
            std::array<std::uint64_t, 4> words;
            std::memcpy(words.data(), directions_.states() + first, block_side);
            const std::uint64_t any = words[0] | words[1] | words[2] | words[3];
            seeded |= ((any & FlowDirections::queued * in_each_byte) != 0 ? 1U : 0U) << y;
            if (any == 0) {
                before_[y].fill(far);
                ++new_rows_;
                // Fresh memory that is read before it is written has to be mapped twice, and the
                // second time interrupts every other thread.
                Distance* const labels = directions_.labels_to_write(first, block_side);
                labels[0] = labels[last] = 0;
                continue;
            }
#pragma GCC unroll 4
            for (int x = 0; x < block_side; x += lanes) {
                // The label of a tile that is not known may be anything.
                const auto above =
                    converted<std::uint64_t, lanes>(load<lanes>(directions_.labels() + first + x)) -
                    static_cast<std::uint64_t>(base_);
                const auto high = converted<std::int32_t, lanes>(above >> 31);
                const auto is_over = -(high & far) >> 31;
                const auto cost =
                    (((converted<std::int32_t, lanes>(above) | is_over) & ~(high >> 31)) |
                     ~are_fresh(states_at<lanes>(first + x))) &
                    far;
                store(&before_[y][x], cost);
                store(field_.row(y) + x, cost);
            }
        }
        return seeded;
    }

    /// Returns a bit for each row that it wrote.
    template <typename Width>
    [[gnu::always_inline]] std::uint32_t write(std::uint32_t seeded) {
        constexpr int lanes = Width::template lanes<std::int32_t>;
        std::uint32_t changed = 0;
        for (int y = 0; y < block_side; ++y) {
            Vector<std::int32_t, lanes> masks{};
            for (int x = 0; x < block_side; x += lanes)
                masks += (costs_at<lanes>({x, y}) - load<lanes>(&before_[y][x])) >> 31;
            const int count = -folded<Fold::sum, std::int32_t>(masks);
            lowered_ += count;
            changed |= (count > 0 ? 1U : 0U) << y;
        }
        for (std::uint32_t left = changed; left != 0; left &= left - 1)
            write_labels<Width::template lanes<Distance>>(std::countr_zero(left));
        // A tile beside one that is expanded may have an equally good step that it likes better.
        const std::uint32_t expanded = changed | seeded;
        const std::uint32_t rows = expanded | expanded << 1 | expanded >> 1;
        for (std::uint32_t left = rows; left != 0; left &= left - 1)
            write_states<lanes>(std::countr_zero(left));
        return rows;
    }

    template <int lanes>
    [[gnu::always_inline]] void write_labels(int y) {
        Distance* const labels = directions_.labels_to_write(index_at({0, y}), block_side);
#pragma GCC unroll 4
        for (int x = 0; x < block_side; x += lanes) {
            const auto cost = costs_at<lanes>({x, y});
            const auto fell =
                converted<Distance, lanes>((cost - load<lanes>(&before_[y][x])) >> 31);
            store(labels + x, ((converted<Distance, lanes>(cost) + base_) & fell) |
                                  (load<lanes>(labels + x) & ~fell));
        }
    }

    template <int lanes>
    [[gnu::always_inline]] void write_states(int y) {
        using Numbers = Vector<std::int32_t, lanes>;
        alignas(64) static constexpr Row inside = [] {
            Row masks{};
            std::fill(masks.begin() + 1, masks.end() - 1, -1);
            return masks;
        }();
        constexpr int direction_bits = FlowDirections::direction_bits;
        for (int x = 0; x < block_side; x += lanes) {
            const Narrow* const costs = field_.row(y) + x;
            const auto own = load<lanes>(costs);
            Numbers direction{};
#pragma GCC unroll 8
            for (int d = 1; d < 8; ++d) {
                const auto by_step =
                    load<lanes>(costs + BlockGround::offset_of(d)) +
                    ground_.steps_into<Narrow, lanes>(BlockGround::cell_of({x, y}), d ^ 1,
                                                      static_cast<Narrow>(ground_.rate(d)));
                const auto misses = converted<std::int32_t, lanes>(
                    lesser(by_step ^ own, in_every_lane<lanes>(Narrow{1})));
                direction = greater(direction, (misses - 1) & d);
            }
            const Index index = index_at({x, y});
            const Numbers cost = converted<std::int32_t, lanes>(own);
            const Numbers state = states_at<lanes>(index);
            const Numbers fell = (cost - load<lanes>(&before_[y][x])) >> 31;
            const Numbers is_finished = (cost - limit_) >> 31;
            const Numbers may_turn = is_finished & ((state - int{FlowDirections::root}) >> 31);
            const Numbers kept = greater(state, ((state & ~direction_bits) | direction) & may_turn);
            const Numbers is_expanded =
                is_finished & load<lanes>(&inside[x]) & (y > 0 && y < last ? -1 : 0);
            const Numbers next = ((direction | int{FlowDirections::known}) & fell) |
                                 (kept & ~fell & ~(is_expanded & int{FlowDirections::queued}));
            store(directions_.states() + index,
                  converted<std::uint8_t, lanes>(converted<std::uint16_t, lanes>(next)));
        }
    }

    /// Queues the tiles that lead on to where the sweep did not go.
    void queue_the_unfinished() {
        std::array<Index, block_side * block_side + 1> listed;
        std::size_t count = 0;
        const auto list_if_above = [&](Point offset, std::int32_t least) {
            const auto cost = static_cast<std::int32_t>(field_.at(offset));
            listed[count] = index_at(offset);
            count += static_cast<std::size_t>(cost < before_[offset.y][offset.x]) &
                     static_cast<std::size_t>(cost >= least);
        };
        for (int i = 0; i < last; ++i) {
            list_if_above({i, 0}, 0);
            list_if_above({last, i}, 0);
            list_if_above({last - i, last}, 0);
            list_if_above({0, last - i}, 0);
        }
        if (!field_.held())
            for_each_tile({1, 1, last - 1, last - 1},
                          [&](Point offset) { list_if_above(offset, limit_); });
        for (std::size_t i = 0; i < count; ++i) directions_.enqueue(listed[i]);
        if (tiles_.hops.empty()) return;
        tiles_.hops.for_each_port(area_.grown(-1), [&](Point port) {
            const Index index = tiles_.index_of(port);
            if (directions_.is_fresh(index) && directions_.improves_a_neighbour(index))
                directions_.enqueue(index);
        });
    }

    FlowDirections& directions_;
    const Tiles& tiles_;
    Rect area_;
    Index first_;
    Distance base_ = 0;
    std::int32_t limit_ = 0;  // From here on, a step may lead out of the range.
    int lowered_ = 0;
    int new_rows_ = 0;  // Those with no known tile.
    BlockGround ground_;
    BlockField<Narrow> field_{ground_};
    alignas(64) std::array<Row, block_side> before_;
};

}  // namespace

void FlowSweeps::reset(const Tiles& tiles, bool repairs) {
    squares_ = Tiling<span>(tiles.extent);
    const bool can_sweep = tiles.movement.neighbours != Neighbours::sixteen &&
                           std::min(tiles.extent.width, tiles.extent.height) >= span;
    waits_.assign(can_sweep ? squares_.count() : 0, repairs ? wait_in_a_repair : first_wait);
}

void FlowSweeps::archive(Archive& io) {
    io.block(std::span(waits_));
}

/// Returns the square's next wait. At the map's far edges, squares overlap so as to be whole.
std::uint8_t FlowSweeps::sweep(int square, FlowDirections& directions, WorkMeter& meter) const {
    const Rect part = squares_.area_of(square);
    const Rect whole{part.right() - span, part.bottom() - span, span, span};
    const int gain = SquareSweep(directions, whole.grown(1)).run(meter);
    return gain >= worthwhile_gain ? wait_after_a_gain : longest_wait;
}

}  // namespace wayfare::pathing::detail
