#include "pathing/guide/blocks/block_search.hpp"

#include <algorithm>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

// A wider margin expands a block less often, but reads more rows that turn out not to matter.
// With no landmarks, f rises so fast along a side that a narrow one takes a node at a time.
int trip_margin_in_steps(const SideEstimate& estimate) {
    if (estimate.has_spoiled_landmarks()) return 16;
    return estimate.has_landmarks() ? 12 : 32;
}

}  // namespace

void BlockSearch::begin(Point from, std::span<const Point> goals, SearchObserver* observer,
                        Distance ceiling) {
    // Someone who watches a search expects it to grow from the start.
    trip_.begin(from, goals, observer == nullptr);
    observer_ = observer;
    ceiling_ = ceiling;
    phase_ = Phase::preparing;
    if (observer_ != nullptr) observer_->opened({.tile = from, .parent = from});
}

Progress BlockSearch::resume(Allowance& allowance, std::vector<Point>& path) {
    if (const bool lost_landmarks = trip_.look_at_guides(); phase_ == Phase::searching) {
        WorkMeter meter;
        if (lost_landmarks) trip_.consult_again(meter);
        allowance.work -= meter.spent();
        sides_.follow_edits();
    }
    while (allowance.left()) {
        WorkMeter meter;
        if (phase_ == Phase::preparing) {
            trip_.prepare_more(meter);
            if (trip_.prepared()) {
                set_out(meter);
                allowance.spend_expansion(0);
            }
        } else if (phase_ == Phase::searching) {
            if (const int block = sides_.next_block(best_); block >= 0) {
                expand(block, allowance, meter);
            } else if (best_ == ceiling_) {
                return Progress::exhausted;
            } else {
                list_legs(meter);
            }
        } else if (!legs_.empty()) {
            const Leg leg = legs_.back();
            legs_.pop_back();
            if (leg.block < 0 || !trip_.reader().append_leg(
                                     leg.block, leg.to, static_cast<Wide>(leg.cost), path_, meter))
                path_.push_back(leg.to);
        } else {
            if (trip_.turned_round()) std::ranges::reverse(path_);
            path = std::move(path_);
            return Progress::arrived;
        }
        allowance.work -= meter.spent();
    }
    return Progress::running;
}

void BlockSearch::archive(Archive& io) {
    const int blocks = trip_.reader().layout().count();
    io.choice(phase_, Phase::unpacking);
    io.within(ceiling_, 0, SideSearch::highest_cost);
    if (phase_ == Phase::preparing || !io.require(trip_.prepared())) return;
    if (phase_ == Phase::searching) {
        io.within(best_, 0, ceiling_);
        io.index(goal_block_, blocks);
        io(last_node_);
        sides_.archive(io, &trip_.estimate());
        io.require(!last_node_ || sides_.has_reached(*last_node_));
        return;
    }
    io.each(legs_, [&](Leg& leg) {
        io.within(leg.block, -1, blocks - 1);
        io.points(leg.to);
        io(leg.cost);
    });
    io.each(path_, [&](Point& tile) { io.points(tile); });
    io.require(!path_.empty());
}

void BlockSearch::set_out(WorkMeter& meter) {
    phase_ = Phase::searching;
    best_ = std::min(static_cast<Distance>(trip_.direct_cost()), ceiling_);
    goal_block_ = trip_.start().block;
    last_node_.reset();
    if (observer_ != nullptr) observer_->expanded({.tile = trip_.from(), .parent = trip_.from()});
    // Under a ceiling, nearly all nodes below it are expanded, in whatever order.
    constexpr int margin_under_a_ceiling = 48;
    const int margin = ceiling_ < SideSearch::highest_cost ? margin_under_a_ceiling
                                                           : trip_margin_in_steps(trip_.estimate());
    sides_.reset(Way::forward, &trip_.estimate(), margin * cheapest_step(trip_.reader().grid()),
                 observer_);
    sides_.seed(trip_.start(), trip_.from(), meter);
}

void BlockSearch::expand(int block, Allowance& allowance, WorkMeter& meter) {
    const auto sources = sides_.expand(block, best_, allowance.expansions, meter);
    const std::optional<SideSearch::Node> port = sides_.expanded_port();
    allowance.expansions -= port ? 1 : std::ssize(sources);
    const TripEnd* const end = trip_.end_in(block);
    if (end == nullptr) return;
    const auto try_to_arrive = [&](Distance cost, auto node) {
        if (cost >= best_) return;
        best_ = cost;
        goal_block_ = block;
        last_node_ = node();
    };
    for (const SideSearch::Source source : sources) {
        try_to_arrive(source.cost + static_cast<Distance>(end->costs[source.place]),
                      [&] { return sides_.node_at(block, source.place); });
    }
    for (const TripEnd::Port& joined : end->ports) {
        if (port && joined.tile == sides_.tile_of(*port))
            try_to_arrive(sides_.cost_of(*port) + static_cast<Distance>(joined.cost),
                          [&] { return *port; });
    }
}

void BlockSearch::list_legs(WorkMeter& meter) {
    const auto tile_of = [&](std::optional<SideSearch::Node> node) {
        return node ? sides_.tile_of(*node) : trip_.from();
    };
    const auto cost_of = [&](std::optional<SideSearch::Node> node) {
        return node ? sides_.cost_of(*node) : 0;
    };

    const Point goal = nearest_goal(goal_block_, tile_of(last_node_), meter);
    legs_.assign(1, {goal_block_, goal, best_ - cost_of(last_node_)});
    for (std::optional<SideSearch::Node> node = last_node_; node;) {
        std::optional<SideSearch::Node> parent = sides_.parent_of(*node);
        // The parents in a forged snapshot may lead nowhere, or in a circle.
        if (parent == node || !sides_.has_reached(*parent) || legs_.size() > sides_.nodes_reached())
            parent.reset();
        legs_.push_back(
            {sides_.block_behind(*node), tile_of(node), cost_of(node) - cost_of(parent)});
        node = parent;
    }
    if (observer_ != nullptr)
        observer_->opened({.tile = goal,
                           .parent = tile_of(last_node_),
                           .g = to_cost(best_),
                           .f = to_cost(best_)});
    phase_ = Phase::unpacking;
    path_.assign(1, trip_.from());
    path_.reserve(legs_.size() * block_side);
}

Point BlockSearch::nearest_goal(int block, Point from, WorkMeter& meter) {
    const std::span<const Point> goals = trip_.goals_in(block);
    if (goals.size() == 1) return goals.front();
    BlockReader& reader = trip_.reader();
    if (goals.empty() || !reader.layout().area_of(block).contains(from)) return from;
    reader.end_at(block, {&from, 1}, Way::forward, meter);
    return std::ranges::min(goals, {}, [&](Point goal) { return reader.cost_at(goal); });
}

}  // namespace wayfare::pathing::detail
