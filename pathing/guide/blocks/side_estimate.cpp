#include "pathing/guide/blocks/side_estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "pathing/grid/archive.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t landmarks_for_a_trip = 8;
constexpr double work_per_column_of_a_side = 0.5;

alignas(64) constexpr auto counting_along = [] {
    std::array<Wide, block_side> numbers{};
    for (int along = 0; along < block_side; ++along) numbers[along] = along;
    return numbers;
}();

using ByColumn = std::array<Wide, SideLandmarks::most_columns>;

/// Roughly the cost from an end of a trip to some landmarks: that from its nearest node.
ByColumn rough_costs(const SideLandmarks& landmarks, std::uint32_t columns,
                     const BlockLayout& layout, const TripEnd& end) {
    const std::array<int, 4> sides = layout.sides_of(end.block);
    int nearest = -1;
    Wide least = far_in<Wide>;
    for (int place = 0; place < block_nodes; ++place) {
        if (sides[place / block_side] == BlockLayout::no_side || end.costs[place] >= least)
            continue;
        least = end.costs[place];
        nearest = place;
    }
    ByColumn costs{};
    for (std::uint32_t left = columns; nearest >= 0 && left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        costs[column] = static_cast<Wide>(landmarks.columns()[column].unit) *
                        landmarks.values(sides[nearest / block_side], column)[nearest % block_side];
    }
    return costs;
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
        const Wide cost = landmarks_->columns()[bound.column].at_port(tile) * bound.unit;
        most = std::max({most, cost - bound.above, bound.below - cost});
    }
    return std::min<Wide>(most, SideSearch::highest_cost);
}

std::uint32_t SideEstimate::columns_of(const SideLandmarks& landmarks) const {
    const std::uint32_t usable = landmarks.usable();
    return usable != 0 || directed_ || goals_.area() > 1 ? usable : landmarks.usable_elsewhere();
}

bool SideEstimate::better_backwards(const SideLandmarks& landmarks, const TripEnd& start,
                                    const TripEnd& goal) const {
    const ByColumn at_start = rough_costs(landmarks, columns_of(landmarks), layout_, start);
    const ByColumn at_goal = rough_costs(landmarks, columns_of(landmarks), layout_, goal);
    Wide forwards = 0;
    Wide backwards = 0;
    for (std::size_t column = 0; column < at_start.size(); ++column) {
        forwards = std::max(forwards, at_start[column] - at_goal[column]);
        backwards = std::max(backwards, at_goal[column] - at_start[column]);
    }
    return backwards > forwards;
}

void SideEstimate::consult(const SideLandmarks& landmarks, const TripEnd& start,
                           std::span<const TripEnd> goals, WorkMeter& meter) {
    landmarks_ = &landmarks;
    const std::uint32_t columns = columns_of(landmarks);
    const ByColumn at_start = rough_costs(landmarks, columns, layout_, start);
    const ByColumn at_goal = rough_costs(landmarks, columns, layout_, goals.front());
    std::vector<std::pair<Wide, int>> ranked;
    ranked.reserve(at_start.size());
    for (std::uint32_t left = columns; left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        const Wide gain = at_start[column] - at_goal[column];
        const bool to_landmark = landmarks.columns()[column].way == Way::backward;
        ranked.emplace_back(!directed_ ? -std::abs(gain) : to_landmark ? -gain : gain, column);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), landmarks_for_a_trip));

    for (const auto& [rank, number] : ranked) {
        for (const int side : layout_.sides_of(goals.front().block)) {
            if (side != BlockLayout::no_side) prefetch(landmarks.values(side, number));
        }
    }
    // A route ends by way of some node of a goal's block, so the bound must hold for each.
    for (const auto& [rank, number] : ranked) {
        const SideLandmarks::Column& column = landmarks.columns()[number];
        Bound bound{number, column.version, static_cast<Wide>(column.unit), -far_in<Wide>,
                    far_in<Wide>};
        for (const TripEnd& goal : goals) {
            const std::array<int, 4> sides = layout_.sides_of(goal.block);
            with_vectors([&]<typename Width>(Width) {
                constexpr int lanes = Width::template lanes<Wide>;
                auto above = in_every_lane<lanes>(bound.above);
                auto below = in_every_lane<lanes>(bound.below);
                for (int place = 0; place < block_nodes; place += lanes) {
                    const int side = sides[place / block_side];
                    if (side == BlockLayout::no_side) continue;
                    const auto cost =
                        converted<Wide, lanes>(load<lanes>(landmarks.values(side, bound.column) +
                                                           place % block_side)) *
                        bound.unit;
                    const auto rest = load<lanes>(&goal.costs[place]);
                    above = greater(above, cost - rest);
                    below = lesser(below, cost + rest);
                }
                bound.above = folded<Fold::most, Wide>(above);
                bound.below = folded<Fold::least, Wide>(below);
            });
            for (const auto [port, rest] : goal.ports) {
                bound.above = std::max(bound.above, column.at_port(port) * bound.unit - rest);
                bound.below = std::min(bound.below, column.at_port(port) * bound.unit + rest);
            }
            meter.spend(4 * work_per_column_of_a_side);
        }
        const Wide slack = column.rounded ? bound.unit : 0;
        bound.above += slack;
        bound.below -= slack;
        if (directed_ && column.way == Way::backward) bound.below = 0;
        if (directed_ && column.way == Way::forward) bound.above = far_in<Wide>;
        bounds_.push_back(bound);
    }
    if (columns != landmarks.usable()) allow_for_cheapened_blocks(goals.front().block, meter);
}

void SideEstimate::allow_for_cheapened_blocks(int goal_block, WorkMeter& meter) {
    cheapened_.assign(landmarks_->cheapened().begin(), landmarks_->cheapened().end());
    from_cheapened_ = 0;
    for (Bound& bound : bounds_) {
        const SideLandmarks::Column& column = landmarks_->columns()[bound.column];
        SideLandmarks::Value least = column.unknown;
        SideLandmarks::Value most = 0;
        for (const int block : cheapened_) {
            for (const int side : layout_.sides_of(block)) {
                if (side == BlockLayout::no_side) continue;
                for (const auto value :
                     std::span(landmarks_->values(side, bound.column), block_side)) {
                    least = std::min(least, value);
                    most = std::max(most, value == column.unknown ? 0 : value);
                }
                meter.spend(work_per_column_of_a_side);
            }
        }
        const Wide slack = column.rounded ? bound.unit : 0;
        bound.least_there = least * bound.unit - slack;
        bound.most_there = most * bound.unit + slack;
        bound.unknown = column.unknown * bound.unit;
        if (is_cheapened(goal_block) || bound.below + slack >= bound.unknown) continue;
        from_cheapened_ = std::max(
            {from_cheapened_, bound.least_there - bound.above, bound.below - bound.most_there});
    }
}

bool SideEstimate::is_cheapened(int block) const {
    return std::ranges::binary_search(cheapened_, block);
}

void SideEstimate::look_at(const SideLandmarks* landmarks) {
    std::erase_if(bounds_, [&](const Bound& bound) {
        if (landmarks == nullptr) return true;
        const SideLandmarks::Column& column = landmarks->columns()[bound.column];
        return column.unit == 0 || column.version != bound.version;
    });
}

void SideEstimate::archive(Archive& io, const Grid& grid, const SideLandmarks* landmarks) {
    layout_ = BlockLayout(grid.extent());
    landmarks_ = landmarks;
    // Sums and products of a few such numbers stay finite.
    const auto numbers = [&](auto&... values) { (io.within(values, -0x1p100, 0x1p100), ...); };
    io.area(goals_, grid.bounds());
    io.require(!goals_.empty());
    for (Wide* cost : {&cap_, &per_longer_, &per_shorter_}) io.within(*cost, 0, far_in<Wide>);
    io(directed_, cheapened_);
    if (!cheapened_.empty()) numbers(from_cheapened_);
    io.each(bounds_, [&](Bound& bound) {
        io.index(bound.column,
                 landmarks != nullptr ? landmarks->columns().size() : SideLandmarks::most_columns);
        numbers(bound.unit, bound.above, bound.below, bound.least_there, bound.most_there,
                bound.unknown);
        io.versions(grid, bound.version);
    });
}

void SideEstimate::expect(int side) const {
    for (const Bound& bound : bounds_) {
        prefetch(landmarks_->values(side, bound.column));
        prefetch(landmarks_->values(side, bound.column), block_side - 1);
    }
}

template <int lanes>
[[gnu::always_inline]] inline void SideEstimate::fill_lanes(int side, Wide factor,
                                                            Wide* bounds) const {
    using Numbers = Vector<Wide, lanes>;
    const Point first = flattened(layout_.tile_of(side, 0));
    const bool is_outside = !cheapened_.empty() && !is_cheapened(BlockLayout::block_after(side)) &&
                            !is_cheapened(layout_.block_before(side));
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
        Numbers by_old_ground{};
        Numbers to_cheapened{};
        for (const Bound& bound : bounds_) {
            const Numbers cost = converted<Wide, lanes>(
                                     load<lanes>(landmarks_->values(side, bound.column) + along)) *
                                 bound.unit;
            by_old_ground = greater(by_old_ground, greater(cost - bound.above, bound.below - cost));
            if (!is_outside) continue;
            const Numbers is_known = lesser(bound.unknown - cost, in_every_lane<lanes>(Wide{1}));
            to_cheapened = greater(to_cheapened, is_known * greater(cost - bound.most_there,
                                                                    bound.least_there - cost));
        }
        const Numbers most = greater(
            distance, cheapened_.empty() ? by_old_ground
                                         : lesser(by_old_ground, to_cheapened + from_cheapened_));
        store(bounds + along,
              lesser(most, in_every_lane<lanes>(Wide{SideSearch::highest_cost})) * factor);
    }
}

void SideEstimate::fill(int side, Wide factor, Wide* bounds, WorkMeter& meter) const {
    meter.spend(work_per_column_of_a_side * static_cast<double>(bounds_.size()));
    with_vectors([&]<typename Width>(Width) {
        fill_lanes<Width::template lanes<Wide>>(side, factor, bounds);
    });
}

}  // namespace wayfare::pathing::detail
