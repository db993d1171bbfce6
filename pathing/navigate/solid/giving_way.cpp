#include "pathing/navigate/solid/giving_way.hpp"

#include <algorithm>
#include <cmath>

#include "pathing/grid/door_times.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t longest_chain = 256;

/// Whether a body that is in `area` gets farther from its middle.
bool leads_out_of(Rect area, const Stride& stride) {
    const auto twice_middle = [](Rect rect) {
        return Point{rect.x + rect.right(), rect.y + rect.bottom()};
    };
    const auto distance_at = [&](Point tile) {
        return squared_distance(twice_middle(stride.body_at(tile)), twice_middle(area));
    };
    return !intersection(area, stride.body_at(stride.from)).empty() &&
           distance_at(stride.to) > distance_at(stride.from);
}

}  // namespace

Rank GivingWay::rank_of(AgentIndex index) const {
    const Mover& mover = movers_[index];
    // One that is stuck fast must not keep others from a try.
    const bool is_stuck_fast =
        mover.is_jammed &&
        (movers_.now - movers_.agents.walker(index).since) / 4 > movers_.beat_of(index);
    const Rank own = is_stuck_fast || !movers_.is_bound(index) ? Rank{} : mover.rank;
    return mover.held_until > movers_.now ? std::min(own, mover.held_for) : own;
}

/// Nearly every decision is to go on with nobody near.
bool GivingWay::walk_on(AgentIndex index) {
    const std::optional<Point> next = bearings_.next(index);
    if (!next || movers_.room.holder(*next) != nobody || corridors_.is_narrow(index, *next))
        return false;
    const std::optional<Striding::Step> step = striding_.step_to(index, *next);
    if (!step || movers_.room.timed(index, step->stride).end > step->stride.end) return false;
    const bool is_clear = step->stride.width == 1 || movers_.room.is_clear(index, step->stride);
    if (is_clear) striding_.begin(index, *step, step->price, false);
    return is_clear;
}

bool GivingWay::decide(AgentIndex index) {
    movers_[index].round = round_;
    bearings_.look_ahead(index);
    if (walk_on(index)) return true;
    if (has_come_to_gathering(index)) return false;
    rank_ = std::min(rank_of(index), Rank{never - 1});
    choose(index, nullptr);
    return true;
}

bool GivingWay::insist(AgentIndex index, Point tile) {
    const std::optional<Striding::Step> step = striding_.step_to(index, tile);
    if (!step) return false;
    rank_ = {0, std::numeric_limits<Distance>::min()};
    movers_[index].is_deciding = true;
    const bool is_clear = clear_way(index, Bearing{}, step->stride) == Outcome::moved;
    movers_[index].is_deciding = false;
    if (is_clear) begin_ordered_step(index, *step);
    return is_clear;
}

/// For a step that the agent did not choose, and so has not weighed.
void GivingWay::begin_ordered_step(AgentIndex index, const Striding::Step& step) {
    const Bearing bearing = bearings_.of(index);
    const std::optional<Distance> before = bearing.to_go(step.stride.from);
    const std::optional<Distance> after = bearing.to_go(step.stride.to);
    striding_.begin(index, step, before && after ? *before - *after : -step.price, true);
}

bool GivingWay::has_come_to_gathering(AgentIndex index) {
    const Point here = movers_.tile_of(index);
    std::optional<Point> next = bearings_.next(index);
    if (!next && movers_.grid_of(index).step_cost(here, movers_.target_of(index)))
        next = movers_.target_of(index);
    const std::optional<Striding::Step> step =
        next ? striding_.step_to(index, *next) : std::nullopt;
    bool meets_it = false;
    if (step)
        movers_.room.for_each_in_the_way(index, step->stride, [&](AgentIndex other) {
            meets_it = meets_it || gatherings_.rests_at_goal_of(index, other);
        });
    if (!meets_it) return false;
    constexpr int patience = 40;
    return movers_.agents[index].order.type == Order::Type::follow ||
           movers_.now - movers_[index].best_at > patience * movers_.beat_of(index) ||
           gatherings_.takes_in(index, here);
}

GivingWay::Outcome GivingWay::choose(AgentIndex index, const Push* push) {
    Mover& mover = movers_[index];
    mover.round = round_;
    mover.is_deciding = true;
    if (push != nullptr && !movers_.is_bound(index)) {
        mover.rank = {movers_.now, 0, index};
        mover.behind_best = 0;
        mover.best_at = movers_.now;
    }

    const Bearing bearing = bearings_.of(index);
    const std::size_t first = options_.size();
    list_options(index, push, bearing);
    const Outcome outcome = try_options(index, push, bearing, first);
    const auto best =
        std::ranges::find_if(options_.begin() + first, options_.end(), &Option::is_best);
    if (outcome != Outcome::moved && best != options_.end()) {
        striding_.note_waiting(index, best->step.stride.to);
    } else if (outcome != Outcome::moved && movers_.is_bound(index)) {
        // Its route may go on by a knight's move, which it does not take.
        bearings_.of(index, true);
    }
    options_.resize(first);
    mover.is_deciding = false;

    if (outcome == Outcome::soon) {
        mover.held_until = ready_at_;
        mover.held_for = rank_;
        striding_.wake_at(index, ready_at_);
    } else if (outcome != Outcome::moved && movers_.is_bound(index)) {
        wait(index);
    }
    return outcome;
}

GivingWay::Outcome GivingWay::try_options(AgentIndex index, const Push* push,
                                          const Bearing& bearing, std::size_t first) {
    const Point here = movers_.tile_of(index);
    const std::size_t end = options_.size();
    const auto best =
        std::ranges::find_if(options_.begin() + first, options_.end(), &Option::is_best);
    const bool is_cramped =
        best != options_.end() && corridors_.is_narrow(index, best->step.stride.to);
    const AgentIndex partner =
        is_cramped ? corridors_.partner_for(index, best->step.stride.to) : nobody;
    if (partner != nobody) std::reverse(options_.begin() + first, options_.end());

    const Distance standing = movers_.step_of(index);

    // Nothing is gained by shoving one out of a queue for the same goal.
    bool is_queued = push != nullptr && push->is_gentle &&
                     movers_.agents[index].state == State::moving &&
                     movers_.agents[push->by].state == State::moving &&
                     movers_.target_of(index) == movers_.target_of(push->by) &&
                     movers_.agents.walker(index).kind == movers_.agents.walker(push->by).kind;
    for (std::size_t number = first; number < end; ++number) {
        const Option option = options_[number];
        const bool may_stand =
            partner == nobody && (push == nullptr || (push->is_gentle && is_queued));
        if (may_stand && option.score >= standing + standing / 128) break;
        if (may_stand && option.gain <= 0) continue;
        const Outcome outcome = clear_way(index, bearing, option.step.stride);
        is_queued = is_queued || (outcome == Outcome::queued && option.gain > 0);
        if (outcome == Outcome::soon) return outcome;
        if (outcome != Outcome::moved) continue;

        if (push != nullptr && here == movers_.target_of(index)) {
            Mover& mover = movers_[index];
            mover.evictions =
                std::exchange(mover.evicted_by, push->by) == push->by ? mover.evictions + 1 : 0;
        }
        striding_.begin(index, option.step, option.gain, !option.is_best || is_queued);
        if (!ring_.empty()) ring_.push_back(index);
        if (push == nullptr && !ring_.empty()) {
            Time latest = 0;
            for (const AgentIndex member : ring_)
                latest = std::max(latest, movers_.room.stride_of(member).end);
            for (const AgentIndex member : std::exchange(ring_, {}))
                striding_.slow_down(member, latest);
        }
        if (partner != nobody && number == first && push == nullptr) draw_on(partner, here);
        return outcome;
    }
    if (push == nullptr && partner == nobody && start_new_lane(index, bearing, first))
        return Outcome::moved;
    return is_queued ? Outcome::queued : Outcome::stuck;
}

/// A queue would round a corner in single file, however wide the way. So one that must stand steps
/// to the side, if free ground there leads it farther on than it is.
bool GivingWay::start_new_lane(AgentIndex index, const Bearing& bearing, std::size_t first) {
    const Point here = movers_.tile_of(index);
    const std::optional<Distance> to_go = bearing.to_go(here);
    if (!to_go || movers_[index].behind_best > 0 || movers_[index].friction < Mover::crush ||
        movers_.room.stride_of(index).width > 1)
        return false;
    // A gap that is only passing down the queue would be gone before it got there.
    const Time lately = movers_.now - 3 * movers_.beat_of(index);
    const auto is_free = [&](Point tile) {
        return movers_.room.holder(tile) == nobody && movers_.room.trail_on(tile, lately) < 0;
    };
    for (const Option& option : std::span(options_).subspan(first)) {
        const Point aside = option.step.stride.to;
        if (option.gain > 0 || !is_free(aside)) continue;
        bool leads_on = false;
        for_each_way_on(movers_.grid_of(index).tiles(), aside, [&](Point tile) {
            leads_on =
                leads_on || (is_free(tile) && bearing.to_go(tile).value_or(no_distance) < *to_go);
        });
        if (!leads_on) continue;
        striding_.begin(index, option.step, option.gain, true);
        return true;
    }
    return false;
}

/// Agents on a loop of straight steps can all move at once.
bool GivingWay::closes_ring(const Stride& stride) const {
    const auto is_plain = [](const Stride& one) {
        return one.width == 1 && one.direction >= 0 && one.direction < 4;
    };
    return chain_.size() >= 3 && stride.to == chain_.front().second.from &&
           !movers_[chain_.front().first].is_scripted && is_plain(stride) &&
           std::ranges::all_of(chain_, is_plain, &std::pair<AgentIndex, Stride>::second);
}

GivingWay::Outcome GivingWay::clear_way(AgentIndex index, const Bearing& bearing,
                                        const Stride& stride) {
    if (closes_ring(stride)) {
        ring_.push_back(index);
        return Outcome::moved;
    }
    const bool is_wanted = std::ranges::any_of(chain_, [&](const auto& link) {
        return (stride.width > 1 || link.second.width > 1) &&
               !intersection(link.second.sweep(), stride.body_at(stride.to)).empty() &&
               !leads_out_of(link.second.sweep(), stride);
    });
    if (is_wanted || chain_.size() == longest_chain) return Outcome::stuck;

    chain_.emplace_back(index, stride);
    Outcome outcome = Outcome::moved;
    movers_.room.for_each_in_the_way(index, stride, [&](AgentIndex other) {
        if (outcome == Outcome::moved) outcome = ask_to_move(index, other, bearing, stride);
    });
    chain_.pop_back();
    if (outcome != Outcome::moved) return outcome;
    // Where a body is wide, one step may not have cleared the way.
    movers_.room.for_each_in_the_way(index, stride, [&](AgentIndex other) {
        ready_at_ = movers_.room.stride_of(other).end;
        outcome = ready_at_ > movers_.now ? Outcome::soon : Outcome::stuck;
    });
    return outcome;
}

GivingWay::Outcome GivingWay::ask_to_move(AgentIndex index, AgentIndex other,
                                          const Bearing& bearing, const Stride& stride) {
    Mover& blocker = movers_[other];
    const Stride& theirs = movers_.room.stride_of(other);
    const Order& order = movers_.agents[index].order;
    if (blocker.is_deciding || movers_.agents[other].speed == 0 ||
        (order.type == Order::Type::follow && order.leader.index == other && chain_.size() == 1))
        return Outcome::stuck;
    if (blocker.round == round_ || blocker.is_scripted || rank_of(other) < rank_) {
        if (blocker.waiter == nobody) blocker.waiter = index;
        if (blocker.is_scripted || rank_of(other) < rank_ || theirs.is_under_way())
            movers_[chain_.front().first].outranked_at = movers_.now;
        return theirs.is_under_way() || rank_of(other) < rank_ ? Outcome::queued : Outcome::stuck;
    }
    if (theirs.is_under_way()) {
        ready_at_ = theirs.end;
        return Outcome::soon;
    }

    blocker.outranked_at = movers_.is_bound(other) && movers_.agents[other].state == State::moving
                               ? movers_.now
                               : blocker.outranked_at;
    const Push push{index, bearing, stride, goes_same_way(other, bearing, stride)};
    return choose(other, &push);
}

void GivingWay::draw_on(AgentIndex partner, Point tile) {
    if (has_decided(partner) || movers_[partner].is_scripted ||
        movers_.room.stride_of(partner).is_under_way())
        return;
    const std::optional<Striding::Step> step = striding_.step_to(partner, tile);
    if (!step || !movers_.room.is_clear(partner, step->stride)) return;
    if (!movers_.is_bound(partner)) movers_[partner].rank = {movers_.now, 0, partner};
    movers_[partner].round = round_;
    begin_ordered_step(partner, *step);
}

void GivingWay::wait(AgentIndex index) {
    const Time beat = movers_.beat_of(index);
    Time time = (movers_.now / beat + 1) * beat;
    // A door's moments may all fall between beats.
    const Grid& grid = movers_.grid_of(index);
    const Point here = movers_.tile_of(index);
    if (grid.has_timed_doors()) {
        for_each_way_on(grid.tiles(), here, [&](Point tile) {
            if (!is_in_timed_door(grid, tile)) return;
            const double wait =
                time_per_second * wait_at_doors(grid, here, tile,
                                                static_cast<double>(movers_.now) / time_per_second,
                                                movers_.agents[index].speed);
            if (wait > 0 && wait < static_cast<double>(time - movers_.now))
                time = movers_.now + static_cast<Time>(std::ceil(wait));
        });
    }
    striding_.wake_at(index, time);
}

}  // namespace wayfare::pathing::detail
