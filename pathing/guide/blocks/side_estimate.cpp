#include "pathing/guide/blocks/side_estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "pathing/grid/archive.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int landmarks_for_a_trip = 12;
constexpr double work_per_column_of_a_side = 0.25;

alignas(64) constexpr auto counting_along = [] {
    std::array<Wide, block_side> numbers{};
    for (int along = 0; along < block_side; ++along) numbers[along] = along;
    return numbers;
}();

constexpr Wide top_value = std::numeric_limits<SideLandmarks::Value>::max();

SideLandmarks::Value in_range(Wide value) {
    return static_cast<SideLandmarks::Value>(std::clamp<Wide>(value, 0, top_value));
}

/// The node on a side that costs least from an end of a trip, if there is any.
std::optional<BlockNode> nearest_node(const BlockLayout& layout, const TripEnd& end) {
    const std::array<int, 4> sides = layout.sides_of(end.block);
    constexpr Distance none = SideSearch::highest_cost * block_nodes;
    Distance least = none;
    for (int edge = 0; edge < 4; ++edge) {
        if (sides[edge] == BlockLayout::no_side) continue;
        for (int place = edge * block_side; place < (edge + 1) * block_side; ++place)
            least = std::min(least, static_cast<Distance>(end.costs[place]) * block_nodes + place);
    }
    if (least == none) return std::nullopt;
    const auto place = static_cast<int>(least % block_nodes);
    return BlockNode{sides[place / block_side], place % block_side};
}

}  // namespace

void SideEstimate::aim(const Grid& grid, std::span<const Point> goals) {
    layout_ = BlockLayout(grid.extent());
    directed_ = grid.tiles().directed();
    goals_ = {};
    for (const Point goal : goals) goals_ = enclosing(goals_, {goal.x, flattened(goal).y, 1, 1});
    const StepPrices prices = grid.tiles().prices();
    const int cheapest = grid.cheapest().hundredths();
    per_longer_ = static_cast<Wide>(prices.over_even_ground(0, cheapest));
    per_shorter_ = grid.movement().diagonal_rule() == Diagonals::never
                       ? per_longer_
                       : static_cast<Wide>(prices.over_even_ground(4, cheapest)) - per_longer_;
    cap_ = SideSearch::highest_cost;
    for (const Hop& hop : grid.tiles().hops.all()) {
        const auto cost = static_cast<Wide>(hop.cost);
        if (cost < distance_over(span_between(hop.from, hop.to)))
            cap_ = std::min(cap_, cost + distance_from(hop.to));
    }
    bounds_.clear();
    cheapened_.clear();
}

Wide SideEstimate::distance_over(Point span) const {
    const int across = std::abs(span.x);
    const int down = std::abs(span.y);
    return std::max(across, down) * per_longer_ + std::min(across, down) * per_shorter_;
}

Wide SideEstimate::distance_from(Point tile) const {
    const auto [x, y] = flattened(tile);
    return distance_over({x - std::clamp(x, goals_.x, goals_.right() - 1),
                          y - std::clamp(y, goals_.y, goals_.bottom() - 1)});
}

Wide SideEstimate::at_port(Point tile) const {
    Wide most = std::min(distance_from(tile), cap_);
    for (const Bound& bound : bounds_) {
        const Value value = landmarks_->columns()[bound.column].at_port(tile);
        most = std::max(most, bound.unit * std::max(value - bound.above, bound.below - value));
    }
    return std::min<Wide>(most, SideSearch::highest_cost);
}

std::uint32_t SideEstimate::columns_of(const SideLandmarks& landmarks) const {
    const std::uint32_t usable = landmarks.usable();
    return usable != 0 || directed_ || goals_.area() > 1 ? usable : landmarks.usable_elsewhere();
}

SideEstimate::Gains SideEstimate::gains_of(const SideLandmarks& landmarks, const TripEnd& start,
                                           const TripEnd& goal) const {
    const std::optional<BlockNode> first = nearest_node(layout_, start);
    const std::optional<BlockNode> last = nearest_node(layout_, goal);
    Gains gains{};
    for_each_direction(columns_of(landmarks), [&](int column) {
        const auto value_at = [&](std::optional<BlockNode> node) -> Wide {
            return node ? landmarks.values(node->side, column)[node->along] : 0;
        };
        gains[column] = (value_at(first) - value_at(last)) *
                        static_cast<Wide>(landmarks.columns()[column].unit);
    });
    return gains;
}

void SideEstimate::consult(const SideLandmarks& landmarks, const Gains& gains,
                           std::span<const TripEnd> goals, WorkMeter& meter) {
    const std::uint32_t columns = columns_of(landmarks);
    if (columns == 0) return;
    landmarks_ = &landmarks;
    bounds_.clear();
    cheapened_.clear();

    // Each is a rank times the number of columns, plus a column.
    constexpr int most_columns = SideLandmarks::most_columns;
    std::array<Distance, most_columns> ranked;
    int count = 0;
    for_each_direction(columns, [&](int column) {
        const auto gain = static_cast<Distance>(gains[column]);
        const bool to_landmark = landmarks.columns()[column].way == Way::backward;
        const Distance rank = !directed_ ? -std::abs(gain) : to_landmark ? -gain : gain;
        ranked[count++] = rank * most_columns + column;
    });
    std::sort(ranked.begin(), ranked.begin() + count);
    // Landmarks of about one rank stand side by side and say much the same. So after the best few,
    // more and more are passed over.
    const int taken = std::min(count, landmarks_for_a_trip);
    for (int i = 0; i < taken; ++i) {
        ranked[i] = ranked[i + (count - taken) * i * i / (taken * taken)] & (most_columns - 1);
        for (const int side : layout_.sides_of(goals.front().block)) {
            if (side == BlockLayout::no_side) continue;
            prefetch(landmarks.values(side, static_cast<int>(ranked[i])));
            prefetch(landmarks.values(side, static_cast<int>(ranked[i])), block_side - 1);
        }
    }
    for (int i = 0; i < taken; ++i)
        bounds_.push_back(bound_by(static_cast<int>(ranked[i]), goals, meter));
    std::ranges::sort(bounds_, {},
                      [](const Bound& bound) { return std::pair(bound.unit, bound.column); });
    if (columns != landmarks.usable()) allow_for_cheapened_blocks(goals.front().block, meter);
}

// A route ends by way of some node of a goal's block, so the bound must hold for each.
SideEstimate::Bound SideEstimate::bound_by(int number, std::span<const TripEnd> goals,
                                           WorkMeter& meter) const {
    const SideLandmarks::Column& column = landmarks_->columns()[number];
    const auto unit = static_cast<Wide>(column.unit);
    Wide above = -far_in<Wide>;
    Wide below = far_in<Wide>;
    for (const TripEnd& goal : goals) {
        const std::array<int, 4> sides = layout_.sides_of(goal.block);
        with_vectors([&]<typename Width>(Width) {
            constexpr int lanes = Width::template lanes<Wide>;
            auto most = in_every_lane<lanes>(above);
            auto least = in_every_lane<lanes>(below);
            for (int edge = 0; edge < 4; ++edge) {
                if (sides[edge] == BlockLayout::no_side) continue;
                for (int along = 0; along < block_side;) {
                    const TwoVectors<lanes> values =
                        load_two<lanes>(landmarks_->values(sides[edge], number) + along);
#pragma GCC unroll 2
                    for (const auto value : values.halves) {
                        const auto rest = load<lanes>(&goal.costs[edge * block_side + along]);
                        most = greater(most, value * unit - rest);
                        least = lesser(least, value * unit + rest);
                        along += lanes;
                    }
                }
            }
            above = folded<Fold::most, Wide>(most);
            below = folded<Fold::least, Wide>(least);
        });
        for (const auto [port, rest] : goal.ports) {
            above = std::max(above, column.at_port(port) * unit - rest);
            below = std::min(below, column.at_port(port) * unit + rest);
        }
        meter.spend(4 * work_per_column_of_a_side);
    }
    const bool to_landmark = column.way == Way::backward;
    return {
        number, column.revision, unit,
        in_range(directed_ && !to_landmark ? top_value : std::ceil(above / unit) + column.slack),
        in_range(directed_ && to_landmark ? 0 : std::min(top_value, below / unit) - column.slack)};
}

void SideEstimate::allow_for_cheapened_blocks(int goal_block, WorkMeter& meter) {
    cheapened_.assign(landmarks_->cheapened().begin(), landmarks_->cheapened().end());
    from_cheapened_ = 0;
    for (Bound& bound : bounds_) {
        const SideLandmarks::Column& column = landmarks_->columns()[bound.column];
        Value least = column.unknown;
        Value most = 0;
        for (const int block : cheapened_) {
            for (const int side : layout_.sides_of(block)) {
                if (side == BlockLayout::no_side) continue;
                for (const auto value : std::span<const Value, block_side>(
                         landmarks_->values(side, bound.column), block_side)) {
                    least = std::min(least, value);
                    most = std::max(most, value == column.unknown ? 0 : value);
                }
                meter.spend(work_per_column_of_a_side);
            }
        }
        const Wide slack = column.slack;
        bound.least_there = in_range(least - slack);
        bound.most_there = in_range(most + slack);
        bound.unknown = column.unknown;
        if (is_cheapened(goal_block) || bound.below + slack >= bound.unknown) continue;
        from_cheapened_ = std::max(
            from_cheapened_,
            bound.unit * std::max(bound.least_there - bound.above, bound.below - bound.most_there));
    }
}

bool SideEstimate::is_cheapened(int block) const {
    return std::ranges::binary_search(cheapened_, block);
}

bool SideEstimate::look_at(const SideLandmarks* landmarks) {
    const auto dropped = std::erase_if(bounds_, [&](const Bound& bound) {
        if (landmarks == nullptr) return true;
        const SideLandmarks::Column& column = landmarks->columns()[bound.column];
        return column.unit == 0 || column.revision != bound.revision;
    });
    return dropped > 0;
}

void SideEstimate::archive(Archive& io, const Grid& grid, const SideLandmarks* landmarks) {
    layout_ = BlockLayout(grid.extent());
    landmarks_ = landmarks;
    io.area(goals_, grid.bounds());
    io.require(!goals_.empty());
    for (Wide* cost : {&cap_, &per_longer_, &per_shorter_}) io.within(*cost, 0, far_in<Wide>);
    io(directed_, cheapened_);
    if (!cheapened_.empty()) io.within(from_cheapened_, 0, 0x1p100);
    io.each(bounds_, [&](Bound& bound) {
        io.index(bound.column,
                 landmarks != nullptr ? landmarks->columns().size() : SideLandmarks::most_columns);
        io.within(bound.unit, 0, far_in<Wide>);
        for (Value* value :
             {&bound.above, &bound.below, &bound.least_there, &bound.most_there, &bound.unknown})
            io.within(*value, 0, in_range(top_value));
        io(bound.revision);
    });
}

void SideEstimate::expect(int side) const {
    for (const Bound& bound : bounds_) {
        prefetch(landmarks_->values(side, bound.column));
        prefetch(landmarks_->values(side, bound.column), block_side - 1);
    }
}

/// Raises `bounds` to what the landmarks give for the cost to the goal over old ground, or for that
/// `to_cheapened` blocks. Columns of one unit are compared as they are stored.
template <typename Width>
[[gnu::always_inline]] inline void SideEstimate::raise_by_landmarks(int side, bool to_cheapened,
                                                                    Wide* bounds) const {
    constexpr int lanes = Width::template lanes<Value>;
    constexpr int wide_lanes = Width::template lanes<Wide>;
    for (auto bound = bounds_.begin(); bound != bounds_.end();) {
        const Wide unit = bound->unit;
        Vector<Value, lanes> most[block_side / lanes]{};
        for (; bound != bounds_.end() && bound->unit == unit; ++bound) {
            const Value above = to_cheapened ? bound->most_there : bound->above;
            const Value below = to_cheapened ? bound->least_there : bound->below;
#pragma GCC unroll 8
            for (int i = 0; i < block_side / lanes; ++i) {
                const auto value = load<lanes>(landmarks_->values(side, bound->column) + i * lanes);
                auto units = greater(value - above, below - value);
                if (to_cheapened) units &= (value - bound->unknown) >> 31;
                most[i] = greater(most[i], units);
            }
        }
        std::array<Value, block_side> units;
#pragma GCC unroll 8
        for (int i = 0; i < block_side / lanes; ++i) store(&units[i * lanes], most[i]);
#pragma GCC unroll 2
        for (int along = 0; along < block_side;) {
            const TwoVectors<wide_lanes> two = load_two<wide_lanes>(&units[along]);
#pragma GCC unroll 2
            for (const auto half : two.halves) {
                store(bounds + along, greater(load<wide_lanes>(bounds + along), half * unit));
                along += wide_lanes;
            }
        }
    }
}

template <typename Width>
[[gnu::always_inline]] inline void SideEstimate::fill_lanes(int side, Wide factor,
                                                            Wide* bounds) const {
    constexpr int lanes = Width::template lanes<Wide>;
    using Numbers = Vector<Wide, lanes>;
    alignas(64) std::array<Wide, block_side> by_landmarks;
    for (int along = 0; along < block_side; along += lanes) store(&by_landmarks[along], Numbers{});
    raise_by_landmarks<Width>(side, false, by_landmarks.data());
    if (!cheapened_.empty()) {
        alignas(64) std::array<Wide, block_side> to_cheapened{};
        if (!is_cheapened(BlockLayout::block_after(side)) &&
            !is_cheapened(layout_.block_before(side)))
            raise_by_landmarks<Width>(side, true, to_cheapened.data());
        for (int along = 0; along < block_side; along += lanes) {
            store(&by_landmarks[along],
                  lesser(load<lanes>(&by_landmarks[along]),
                         load<lanes>(&to_cheapened[along]) + from_cheapened_));
        }
    }
    const Point first = flattened(layout_.tile_of(side, 0));
    const Wide runs_across = side % 2 == 0 ? 1 : 0;
    for (int along = 0; along < block_side; along += lanes) {
        const Numbers counted = load<lanes>(&counting_along[along]);
        const Numbers x = counted * runs_across + static_cast<Wide>(first.x - goals_.x);
        const Numbers y = counted * (1 - runs_across) + static_cast<Wide>(first.y - goals_.y);
        const Numbers across =
            greater(greater(-x, x - static_cast<Wide>(goals_.width - 1)), Numbers{});
        const Numbers down =
            greater(greater(-y, y - static_cast<Wide>(goals_.height - 1)), Numbers{});
        const Numbers distance =
            lesser(greater(across, down) * per_longer_ + lesser(across, down) * per_shorter_,
                   in_every_lane<lanes>(cap_));
        const Numbers most = greater(distance, load<lanes>(&by_landmarks[along]));
        store(bounds + along,
              lesser(most, in_every_lane<lanes>(Wide{SideSearch::highest_cost})) * factor);
    }
}

void SideEstimate::fill(int side, Wide factor, Wide* bounds, WorkMeter& meter) const {
    meter.spend(work_per_column_of_a_side * static_cast<double>(bounds_.size()));
    with_vectors([&]<typename Width>(Width) { fill_lanes<Width>(side, factor, bounds); });
}

}  // namespace wayfare::pathing::detail
