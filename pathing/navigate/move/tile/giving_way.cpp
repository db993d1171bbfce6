#include "pathing/navigate/move/tile/giving_way.hpp"

#include <algorithm>
#include <cmath>

#include "pathing/grid/door_times.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t longest_chain = 256;
constexpr Rank insisting{0, std::numeric_limits<Distance>::min()};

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

Rank GivingWay::own_rank_of(AgentIndex index) const {
    const TileAgent& solid = crowd_[index];
    // One that is stuck fast must not keep others from a try.
    const bool is_stuck_fast =
        solid.is_jammed &&
        (crowd_.now - crowd_.agents.walker(index).since) / 4 > crowd_.beat_of(index);
    if (is_stuck_fast || solid.is_guest || solid.place_in_line > 0 || !crowd_.is_bound(index))
        return {};
    return solid.rank;
}

Rank GivingWay::rank_of(AgentIndex index) const {
    Rank rank = own_rank_of(index);
    // A follower comes just after its leader at best, and so on down a chain of them.
    constexpr int most_leaders = 8;
    AgentIndex ahead = index;
    for (int count = 1; count <= most_leaders; ++count) {
        const Trip& trip = crowd_.agents[ahead].trip;
        if (trip.type != Trip::Type::follow || !crowd_.agents.contains(trip.leader)) break;
        ahead = trip.leader.index;
        if (!crowd_.is_own(ahead) || crowd_.agents[ahead].state != State::moving) continue;
        const Rank& theirs = crowd_[ahead].rank;
        rank = std::max(rank, {theirs.since, theirs.tie / 2 + count, index});
    }
    const TileAgent& solid = crowd_[index];
    return solid.held_until > crowd_.now ? std::min(rank, solid.held_for) : rank;
}

/// Nearly every decision is to go on with nobody near.
bool GivingWay::walk_on(AgentIndex index) {
    const std::optional<Point> next = bearings_.next(index);
    if (!next || crowd_.occupancy.holder(*next) != nobody || narrows_.is_narrow(index, *next))
        return false;
    const std::optional<Striding::Step> step = striding_.step_to(index, *next);
    if (!step || crowd_.occupancy.timed(index, step->stride).end > step->stride.end) return false;
    const bool is_clear = step->stride.width == 1 || crowd_.occupancy.is_clear(index, step->stride);
    if (is_clear) striding_.begin(index, *step, step->price, false);
    return is_clear;
}

/// Whether its next step is into the way of an agent that it had better go round.
bool GivingWay::is_held_back(AgentIndex index) const {
    const std::optional<Point> next = bearings_.next(index);
    return next && bearings_.steps_lost_on(index, *next) > 0;
}

bool GivingWay::is_breaking(AgentIndex index) const {
    const std::optional<Point> next =
        crowd_[index].place_in_line == 1 ? bearings_.next(index) : std::nullopt;
    return next && is_in_breakable(crowd_.grid_of(index), *next);
}

/// A jammed agent never backs out, and pushes only to get farther than it has ever been. So a jam
/// comes to a standstill, and is left to the joint searches.
bool GivingWay::stands_in_jam(AgentIndex index) {
    if (!crowd_[index].is_jammed || crowd_[index].behind_best == 0) return false;
    bearings_.of(index, true);
    const std::optional<Point> next = bearings_.next(index);
    const std::optional<Striding::Step> step =
        next ? striding_.step_to(index, *next) : std::nullopt;
    if (!step) return true;
    bool stands = false;
    crowd_.occupancy.for_each_in_the_way(index, step->stride, [&](AgentIndex other) {
        // One that drifts does not come back, so pushing it starts no shuffle.
        stands = stands || !crowd_.can_be_moved(other) || !crowd_.drifts(other);
    });
    return stands;
}

bool GivingWay::decide(AgentIndex index) {
    crowd_[index].round = round_;
    bearings_.look_ahead(index);
    if (is_held_back(index)) bearings_.look_round(index);
    if (!minds_lanes(index) && walk_on(index)) return true;
    if (has_come_to_gathering(index)) return false;
    if (stands_in_jam(index)) {
        wait(index);
        return true;
    }
    rank_ = std::min(rank_of(index), Rank{never - 1});
    choose(index, nullptr);
    return true;
}

void GivingWay::stand_in_line(AgentIndex index) {
    striding_.note_waiting(index, bearings_.next(index).value_or(crowd_.tile_of(index)));
    wait(index);
}

bool GivingWay::insist(AgentIndex index, Point tile) {
    const std::optional<Striding::Step> step = striding_.step_to(index, tile);
    if (!step) return false;
    rank_ = insisting;
    crowd_[index].is_deciding = true;
    const bool is_clear =
        clear_way(index, Bearing(crowd_.grid_of(index)), step->stride) == Outcome::moved;
    crowd_[index].is_deciding = false;
    if (is_clear) begin_ordered_step(index, *step);
    return is_clear;
}

bool GivingWay::make_way(AgentIndex index) {
    const Grid& grid = crowd_.grid_of(index);
    const Point here = crowd_.tile_of(index);
    const AgentIndex driven = driven_.bearing_down_on(index);
    const int present = driven_.intrusion(driven, grid, here);
    const std::size_t first = options_.size();
    list_options(index, nullptr, bearings_.of(index));
    std::vector<std::pair<int, Point>> ways_out;
    for (const Option& option : std::span(options_).subspan(first)) {
        const Point tile = option.step.stride.to;
        const int intrusion = driven_.intrusion(driven, grid, tile);
        // Among those that are clear of it, the usual order holds.
        if (intrusion < present)
            ways_out.emplace_back(std::max(intrusion, units_per_tile * 3 / 4), tile);
    }
    options_.resize(first);
    std::ranges::stable_sort(ways_out, {}, &std::pair<int, Point>::first);
    if (!crowd_.is_bound(index)) crowd_[index].rank = {crowd_.now, 0, index};
    crowd_[index].round = round_;
    crowd_[index].best_at = crowd_.now;
    return std::ranges::any_of(ways_out,
                               [&](const auto& way) { return insist(index, way.second); });
}

/// For a step that the agent did not choose, and so has not weighed.
void GivingWay::begin_ordered_step(AgentIndex index, const Striding::Step& step) {
    const Bearing bearing = bearings_.of(index);
    const std::optional<Distance> before = bearing.to_go(step.stride.from);
    const std::optional<Distance> after = bearing.to_go(step.stride.to);
    striding_.begin(index, step, before && after ? *before - *after : -step.price, true);
}

bool GivingWay::has_come_to_gathering(AgentIndex index) {
    const Point here = crowd_.tile_of(index);
    std::optional<Point> next = bearings_.next(index);
    // Another may have taken its place while it stood aside.
    const AgentIndex usurper = crowd_.occupancy.holder(crowd_.target_of(index));
    if (crowd_.is_astray(index) && usurper != nobody && usurper != index &&
        crowd_.is_own(usurper) && gatherings_.rests_at_goal_of(index, usurper) &&
        gatherings_.takes_in(index, here))
        return true;
    if (!next && crowd_.grid_of(index).step_cost(here, crowd_.target_of(index)))
        next = crowd_.target_of(index);
    const std::optional<Striding::Step> step =
        next ? striding_.step_to(index, *next) : std::nullopt;
    bool meets_it = false;
    if (step)
        crowd_.occupancy.for_each_in_the_way(index, step->stride, [&](AgentIndex other) {
            meets_it = meets_it || gatherings_.rests_at_goal_of(index, other);
        });
    if (!meets_it) return false;
    constexpr int patience = 40;
    return crowd_.agents[index].trip.type == Trip::Type::follow ||
           crowd_.now - crowd_[index].best_at > patience * crowd_.beat_of(index) ||
           gatherings_.takes_in(index, here);
}

GivingWay::Outcome GivingWay::choose(AgentIndex index, const Push* push) {
    TileAgent& solid = crowd_[index];
    solid.round = round_;
    solid.is_deciding = true;
    if (push != nullptr && !crowd_.is_bound(index)) {
        solid.rank = {crowd_.now, 0, index};
        solid.behind_best = 0;
        solid.best_at = crowd_.now;
    }

    const Bearing bearing = bearings_.of(index);
    const std::size_t first = options_.size();
    list_options(index, push, bearing);
    const Outcome outcome = try_options(index, push, bearing, first);
    const auto best =
        std::ranges::find_if(options_.begin() + first, options_.end(), &Option::is_best);
    if (outcome != Outcome::moved && best != options_.end()) {
        striding_.note_waiting(index, best->step.stride.to);
    } else if (outcome != Outcome::moved && crowd_.is_bound(index)) {
        // Its route may go on by a knight's move, which it does not take.
        bearings_.of(index, true);
    }
    options_.resize(first);
    solid.is_deciding = false;

    if (outcome == Outcome::soon) {
        solid.held_until = ready_at_;
        solid.held_for = rank_;
        striding_.wake_at(index, ready_at_);
    } else if (outcome != Outcome::moved && crowd_.is_bound(index)) {
        wait(index);
    }
    return outcome;
}

GivingWay::Outcome GivingWay::try_options(AgentIndex index, const Push* push,
                                          const Bearing& bearing, std::size_t first) {
    const Point here = crowd_.tile_of(index);
    const std::size_t end = options_.size();
    const auto best =
        std::ranges::find_if(options_.begin() + first, options_.end(), &Option::is_best);
    const bool is_cramped =
        best != options_.end() && narrows_.is_narrow(index, best->step.stride.to);
    const AgentIndex partner = is_cramped && !crowd_[index].is_jammed
                                   ? narrows_.partner_for(index, best->step.stride.to)
                                   : nobody;
    if (partner != nobody) std::reverse(options_.begin() + first, options_.end());

    const Distance standing = crowd_.step_of(index);

    // Nothing is gained by shoving one out of a queue for the same goal.
    bool is_queued =
        push != nullptr && push->is_gentle && crowd_.agents[index].state == State::moving &&
        crowd_.agents[push->by].state == State::moving && crowd_.share_goal(index, push->by) &&
        crowd_.agents.walker(index).kind == crowd_.agents.walker(push->by).kind;
    const bool may_change_lane =
        partner == nobody && (push == nullptr || (is_queued && minds_lanes(index)));
    if (may_change_lane && change_lane(index, bearing, first, false)) return Outcome::moved;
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

        if (push != nullptr && here == crowd_.target_of(index)) {
            TileAgent& solid = crowd_[index];
            solid.evictions =
                std::exchange(solid.evicted_by, push->by) == push->by ? solid.evictions + 1 : 0;
        }
        striding_.begin(index, option.step, option.gain, !option.is_best || is_queued);
        if (!ring_.empty()) ring_.push_back(index);
        if (push == nullptr) crowd_[index].place_in_line = 0;
        if (push == nullptr && !ring_.empty()) {
            Time latest = 0;
            for (const AgentIndex member : ring_)
                latest = std::max(latest, crowd_.occupancy.stride_of(member).end);
            for (const AgentIndex member : std::exchange(ring_, {}))
                striding_.slow_down(member, latest);
        }
        if (partner != nobody && number == first && push == nullptr) draw_on(partner, here);
        return outcome;
    }
    if (may_change_lane && change_lane(index, bearing, first, true)) return Outcome::moved;
    return is_queued ? Outcome::queued : Outcome::stuck;
}

/// Agents on a loop of straight steps can all move at once.
bool GivingWay::closes_ring(const Stride& stride) const {
    const auto is_plain = [](const Stride& one) {
        return one.width == 1 && one.direction >= 0 && one.direction < 4;
    };
    return chain_.size() >= 3 && stride.to == chain_.front().second.from && rank_ != insisting &&
           is_plain(stride) &&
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
    crowd_.occupancy.for_each_in_the_way(index, stride, [&](AgentIndex other) {
        if (outcome == Outcome::moved) outcome = ask_to_move(index, other, bearing, stride);
    });
    chain_.pop_back();
    if (outcome != Outcome::moved) return outcome;
    // Where a body is wide, one step may not have cleared the way.
    crowd_.occupancy.for_each_in_the_way(index, stride, [&](AgentIndex other) {
        ready_at_ = crowd_.occupancy.stride_of(other).end;
        outcome = ready_at_ > crowd_.now ? Outcome::soon : Outcome::stuck;
    });
    return outcome;
}

GivingWay::Outcome GivingWay::ask_to_move(AgentIndex index, AgentIndex other,
                                          const Bearing& bearing, const Stride& stride) {
    TileAgent& blocker = crowd_[other];
    const Stride& theirs = crowd_.occupancy.stride_of(other);
    const AgentIndex first = chain_.front().first;
    if (blocker.is_deciding || !crowd_.can_be_moved(other) ||
        crowd_.agents[first].follows(crowd_.agents.handle_of(other)))
        return Outcome::stuck;
    // One that was pushed from its place must not interrupt the breaking of a wall to get it back.
    if (crowd_.is_astray(first) && rank_ != insisting && is_breaking(other)) {
        crowd_[first].outranked_at = crowd_.now;
        return Outcome::queued;
    }
    // Counting the places ends a line that has come to wait for itself, in a ring.
    constexpr int longest_line = 64;
    if (blocker.place_in_line > 0 && blocker.place_in_line < longest_line && chain_.size() == 1 &&
        !crowd_[index].is_scripted && goes_same_way(other, bearing, stride)) {
        int& place = crowd_[index].place_in_line;
        place = std::min(place > 0 ? place : longest_line, blocker.place_in_line + 1);
        return Outcome::queued;
    }
    if (blocker.round == round_ || blocker.is_scripted || rank_of(other) < rank_) {
        if (blocker.waiter == nobody) blocker.waiter = index;
        if (blocker.is_scripted || rank_of(other) < rank_ ||
            (theirs.is_under_way() && blocker.behind_best == 0))
            crowd_[chain_.front().first].outranked_at = crowd_.now;
        return theirs.is_under_way() || rank_of(other) < rank_ ? Outcome::queued : Outcome::stuck;
    }
    if (theirs.is_under_way()) {
        ready_at_ = theirs.end;
        return Outcome::soon;
    }

    blocker.outranked_at = crowd_.is_bound(other) && crowd_.agents[other].state == State::moving
                               ? crowd_.now
                               : blocker.outranked_at;
    // One that is itself driven back must be able to drive back its own queue.
    const bool is_driven_back =
        chain_.size() > 1 &&
        bearing.to_go(stride.to).value_or(no_distance) >= bearing.to_go(stride.from).value_or(0);
    const Push push{index, bearing, stride,
                    !is_driven_back && goes_same_way(other, bearing, stride)};
    return choose(other, &push);
}

void GivingWay::draw_on(AgentIndex partner, Point tile) {
    if (has_decided(partner) || crowd_[partner].is_scripted ||
        crowd_.occupancy.stride_of(partner).is_under_way())
        return;
    const std::optional<Striding::Step> step = striding_.step_to(partner, tile);
    if (!step || !crowd_.occupancy.is_clear(partner, step->stride)) return;
    if (!crowd_.is_bound(partner)) crowd_[partner].rank = {crowd_.now, 0, partner};
    crowd_[partner].round = round_;
    begin_ordered_step(partner, *step);
}

void GivingWay::wait(AgentIndex index) {
    const Time beat = crowd_.beat_of(index);
    Time time = (crowd_.now / beat + 1) * beat;
    // A door's moments may all fall between beats.
    const Grid& grid = crowd_.grid_of(index);
    const Point here = crowd_.tile_of(index);
    if (grid.has_timed_doors()) {
        for_each_way_on(grid.tiles(), here, [&](Point tile) {
            if (!meets_timed_door(grid, here, tile)) return;
            const double wait =
                time_per_second * crowd_.walkers[index].wait_to_step(grid, here, tile, crowd_.now,
                                                                     crowd_.agents[index].speed);
            if (wait > 0 && wait < static_cast<double>(time - crowd_.now))
                time = crowd_.now + static_cast<Time>(std::ceil(wait));
        });
    }
    striding_.wake_at(index, time);
}

}  // namespace wayfare::pathing::detail
