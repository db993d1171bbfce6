#include "pathing/guide/blocks/block_trip.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void BlockTrip::begin(Point from, std::span<const Point> goals, bool may_turn_round) {
    look_at_guides();
    from_ = from;
    goals_.assign(goals.begin(), goals.end());
    std::ranges::sort(goals_, {},
                      [&](Point goal) { return std::pair(reader_.layout().at(goal), goal); });
    ends_.clear();
    goals_joined_ = 0;
    direct_cost_ = far_in<Wide>;
    may_turn_round_ = may_turn_round && goals.size() == 1 && !reader_.grid().tiles().directed();
    turned_round_ = prepared_ = false;
}

bool BlockTrip::look_at_guides() {
    const auto guide = find_guide<BlockGuide>(guides_);
    reader_.look_at(guide ? &guide->blocks() : nullptr);
    const bool lost =
        estimate_.look_at(guide && guide == guide_.lock() ? &guide->landmarks() : nullptr);
    guide_ = guide;
    return lost;
}

void BlockTrip::consult_again(WorkMeter& meter) {
    const auto guide = guide_.lock();
    if (!guide) return;
    const SideLandmarks& landmarks = guide->landmarks();
    estimate_.consult(landmarks, estimate_.gains_of(landmarks, start_, ends_.front()), ends_,
                      meter);
}

void BlockTrip::prepare_more(WorkMeter& meter) {
    const BlockLayout& layout = reader_.layout();
    if (goals_joined_ < goals_.size()) {
        const int block = layout.at(goals_[goals_joined_]);
        ends_.push_back(reader_.end_at(block, goals_in(block), Way::backward, meter));
        goals_joined_ += goals_in(block).size();
        if (block == layout.at(from_)) direct_cost_ = reader_.cost_at(from_);
        return;
    }
    start_ = reader_.end_at(layout.at(from_), {&from_, 1}, Way::forward, meter);
    choose_landmarks(meter);
    prepared_ = true;
}

void BlockTrip::choose_landmarks(WorkMeter& meter) {
    const auto guide = guide_.lock();
    estimate_.aim(reader_.grid(), goals_);
    if (!guide) return;
    SideEstimate::Gains gains = estimate_.gains_of(guide->landmarks(), start_, ends_.front());
    // A landmark behind the goal draws a search along one route, while one behind the start lets it
    // fan out.
    turned_round_ = may_turn_round_ && -std::ranges::min(gains) > std::ranges::max(gains);
    if (turned_round_) {
        std::swap(from_, goals_.front());
        std::swap(start_, ends_.front());
        for (Wide& gain : gains) gain = -gain;
        estimate_.aim(reader_.grid(), goals_);
    }
    estimate_.consult(guide->landmarks(), gains, ends_, meter);
}

Distance BlockTrip::least_cost(WorkMeter& meter) const {
    Wide least = std::min<Wide>(direct_cost_, SideSearch::highest_cost);
    const std::array<int, 4> sides = reader_.layout().sides_of(start_.block);
    for (int edge = 0; edge < 4; ++edge) {
        if (sides[edge] == BlockLayout::no_side) continue;
        std::array<Wide, block_side> bounds;
        estimate_.fill(sides[edge], 1, bounds.data(), meter);
        for (int along = 0; along < block_side; ++along)
            least = std::min(least, start_.costs[edge * block_side + along] + bounds[along]);
    }
    for (const TripEnd::Port& port : start_.ports)
        least = std::min(least, port.cost + estimate_.at_port(port.tile));
    return static_cast<Distance>(least);
}

std::span<const Point> BlockTrip::goals_in(int block) const {
    const auto found = std::ranges::equal_range(
        goals_, block, {}, [&](Point goal) { return reader_.layout().at(goal); });
    return {found.begin(), found.end()};
}

const TripEnd* BlockTrip::end_in(int block) const {
    const auto found = std::ranges::lower_bound(ends_, block, {}, &TripEnd::block);
    return found != ends_.end() && found->block == block ? &*found : nullptr;
}

void BlockTrip::archive(Archive& io) {
    const BlockLayout layout(reader_.grid().extent());
    io.tile(from_, layout.map());
    io.tiles(goals_, layout.map());
    io.each(ends_, [&](TripEnd& end) { end.archive(io, layout); });
    io.index(goals_joined_, goals_.size() + 1);
    io.within(direct_cost_, 0, far_in<Wide>);
    io(may_turn_round_, turned_round_, prepared_);
    io.require(!goals_.empty() && (goals_.size() == 1 || !may_turn_round_) &&
               ends_.empty() == (goals_joined_ == 0) &&
               std::ranges::is_sorted(goals_, {}, [&](Point goal) { return layout.at(goal); }) &&
               std::ranges::is_sorted(ends_, {}, &TripEnd::block));
    auto guide = kept_guide<BlockGuide>(guides_);
    if (!io.pass(guide && guide == guide_.lock())) guide = nullptr;
    if (io.loading()) {
        guide_ = guide;
        reader_.look_at(guide ? &guide->blocks() : nullptr);
    }
    if (!prepared_) return;
    start_.archive(io, layout);
    estimate_.archive(io, reader_.grid(), guide ? &guide->landmarks() : nullptr);
}

}  // namespace wayfare::pathing::detail
