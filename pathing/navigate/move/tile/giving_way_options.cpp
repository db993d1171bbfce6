// How GivingWay lists and weighs the steps that an agent could take.

#include <algorithm>
#include <cmath>

#include "pathing/navigate/move/tile/giving_way.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

/// A number below 256 that is the same on every machine.
Distance lot_for(Time time, AgentIndex index, Point tile) {
    std::uint64_t bits =
        static_cast<std::uint64_t>(time) + (std::uint64_t{index} << 32 | pack(tile));
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    return static_cast<Distance>(bits >> 56);
}

}  // namespace

bool GivingWay::goes_same_way(AgentIndex other, const Bearing& bearing,
                              const Stride& stride) const {
    const std::optional<Point> onward =
        crowd_.can_be_moved(other) && crowd_.is_bound(other) ? bearings_.next(other) : std::nullopt;
    if (!onward || *onward == stride.from) return false;
    const Point there = crowd_.tile_of(other);
    const Point way = span_between(there, *onward);
    const Point own = span_between(stride.from, stride.to);
    if (stride.width > 1 || !bearing.sees_far()) return way.x * own.x + way.y * own.y > 0;
    return bearing.to_go(*onward).value_or(no_distance) < bearing.to_go(there).value_or(0);
}

/// A score is what an option loses against walking on unhindered. To stand for a beat loses one
/// step.
void GivingWay::weigh(AgentIndex index, const Push* push, const Bearing& bearing,
                      Option& option) const {
    const Stride& stride = option.step.stride;
    const Distance step = crowd_.step_of(index);
    const auto loss_until = [&](Time time) {
        return static_cast<Distance>(
            std::min(static_cast<double>(time) * crowd_.rate_of(index), 0x1p50));
    };
    Distance hindrance = loss_until(crowd_.occupancy.timed(index, stride).end - stride.end);
    crowd_.occupancy.for_each_in_the_way(index, stride, [&](AgentIndex other) {
        const Stride& theirs = crowd_.occupancy.stride_of(other);
        const Distance to_wait = theirs.is_under_way() ? loss_until(theirs.end - crowd_.now) : 0;
        hindrance = std::max(
            hindrance, to_wait + (goes_same_way(other, bearing, stride) ? step / 8 : step * 7 / 8));
    });
    option.score += hindrance;
    if (option.is_best) option.score = std::min(option.score, step - step / 64);
    if (option.gain <= 0) option.score = std::max(option.score, step);

    // One that is pushed gets out of the pusher's way if it can, and does not back away before it.
    // The farther it has been pushed back, the more it will pay for that.
    if (push != nullptr && option.gain <= 0 && crowd_.grid_of(push->by).is_open(stride.to) &&
        push->bearing.to_go(stride.to).value_or(no_distance) <
            push->bearing.to_go(push->stride.to).value_or(0))
        option.score += 4 * step + 2 * crowd_[index].behind_best;
    option.score += lot_for(crowd_.now, index, stride.to) * (step >> 15);
}

void GivingWay::list_options(AgentIndex index, const Push* push, const Bearing& bearing) {
    const Grid& grid = crowd_.grid_of(index);
    const Tiles& tiles = grid.tiles();
    const Point here = crowd_.tile_of(index);
    const Point target = crowd_.target_of(index);
    const std::optional<Point> next = bearings_.next(index);
    std::optional<Distance> to_go = bearing.to_go(here);
    // A local field also counts what it would cost to push past those on a tile, which is the
    // agent's own here.
    if (const auto onward = next && bearing.sees_far() ? bearing.to_go(*next) : std::nullopt)
        to_go = *onward + grid.step_cost(here, *next).value_or(0);
    const bool drifts = crowd_.drifts(index);
    const bool has_far_side = tiles.directed() && grid.connected(here, target);
    // A group stays in step if each keeps to its own line, even where another is as good.
    const bool is_in_group = crowd_.agents[index].trip.is_in_group;
    const std::size_t first = options_.size();
    Distance least_loss = no_distance;

    const auto consider = [&](Point tile) {
        if (has_far_side && !grid.connected(tile, target)) return;
        const std::optional<Striding::Step> step = striding_.step_to(index, tile);
        if (!step) return;
        const std::optional<Distance> there = to_go ? bearing.to_go(tile) : std::nullopt;
        Option option{*step, tile == next ? step->price
                             : there      ? std::min(*to_go - *there, step->price)
                                          : -step->price};
        option.score = step->price - option.gain;
        least_loss = std::min(least_loss, option.score);
        // One in a gathering passes a push on towards the nearest gap.
        if (drifts)
            option.score = crowd_.step_of(index) *
                           (4 +
                            (squared_tiles_apart(tile, gatherings_.gap_for(index)) <
                                     squared_tiles_apart(here, gatherings_.gap_for(index))
                                 ? 0
                                 : 2) +
                            (gatherings_.takes_in(index, tile) ? 0 : 4));
        options_.push_back(option);
    };
    // Straight steps all take as long, so a crush that takes no others moves in step, and at once.
    const bool is_in_crush = crowd_[index].friction >= TileAgent::crush || chain_.size() > 1;
    for_each_way_on(tiles, here, [&](Point tile) {
        const Point corner{tile.x, here.y};
        const bool is_diagonal = std::abs(tile.x - here.x) == 1 && std::abs(tile.y - here.y) == 1;
        if (!is_in_crush || !is_diagonal || (is_in_group && tile == next) ||
            !grid.step_cost(here, corner) || !grid.step_cost(corner, tile))
            consider(tile);
    });

    const std::span<Option> options = std::span(options_).subspan(first);
    for (Option& option : options) {
        option.is_best = option.gain > 0 && option.score == least_loss;
        weigh(index, push, bearing, option);
        if (is_in_group && option.step.stride.to != next) option.score += crowd_.step_of(index) / 4;
    }
    std::ranges::sort(options, {}, [](const Option& option) {
        return std::pair(option.score, option.step.stride.to);
    });
}

}  // namespace wayfare::pathing::detail
