#include "pathing/navigate/agents/agents.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace wayfare::pathing::detail {
namespace {

[[maybe_unused]] bool can_become(State from, State to) {
    return to != State::moving || from == State::waiting;
}

}  // namespace

AgentIndex Agents::add(std::uint32_t kind, Point tile) {
    if (free_.empty()) {
        free_.push_back({slots(), 0});
        walkers_.emplace_back();
        dues_.push_back(never);
        agents_.emplace_back();
    }
    const AgentHandle before = free_.back();
    free_.pop_back();
    Walker& walker = walkers_[before.index];
    walker = {.leg = Leg::standing_at({tile}),
              .since = now_,
              .target = tile,
              .generation = std::max(1U, before.generation + 1),
              .way_serial = walker.way_serial,
              .kind = kind};
    ++in_state_[static_cast<std::size_t>(State::arrived)];
    if (solid) displaced.push_back(before.index);
    return before.index;
}

void Agents::remove(AgentIndex index) {
    come_to_rest(index, State::arrived);
    --in_state_[static_cast<std::size_t>(State::arrived)];
    free_.push_back(handle_of(index));
    // The serials go on, so that nothing kept of this agent is taken for the next one's.
    agents_[index] = {.request_serial = agents_[index].request_serial};
    if (solid) displaced.push_back(index);
    walkers_[index].generation = 0;
    dues_[index] = never;
}

void Agents::set_free_slots(std::vector<AgentHandle> handles) {
    free_ = std::move(handles);
    walkers_.resize(free_.size());
    dues_.resize(free_.size(), never);
    agents_.resize(free_.size());
}

Walker Agents::walker_now(AgentIndex index) const {
    Walker walker = walkers_[index];
    walker.catch_up(now_);
    return walker;
}

Waypoint Agents::place(AgentIndex index) const {
    if (walkers_[index].rate == 0) {
        if (const auto& at = agents_[index].reported) return Waypoint::inside(tile_at(*at), *at);
    }
    return leg(index).place();
}

AgentCounts Agents::counts() const {
    const auto in = [&](State state) { return in_state_[static_cast<std::size_t>(state)]; };
    return {.total = static_cast<int>(walkers_.size() - free_.size()),
            .moving = in(State::moving),
            .waiting = in(State::waiting),
            .stranded = in(State::stranded) + in(State::buried),
            .arrived = in(State::arrived),
            .queued = searching_,
            .outdated = outdated_,
            .sharing = sharing_};
}

int Agents::fellow_travellers(AgentIndex index) const {
    const auto found = travellers_.find(destination_of(index));
    return found == travellers_.end() ? 0 : found->second;
}

void Agents::give_order(AgentIndex index, Order order, bool same_trip) {
    Agent& agent = agents_[index];
    if (order.is_standing() && !agent.order.is_standing())
        with_standing_orders.push_back(handle_of(index));
    count_traveller(index, -1);
    agent.order = std::move(order);
    count_traveller(index, 1);
    agent.planned = false;
    if (!same_trip) agent.stall_guard = {};
    if (!same_trip) agent.ordered_at = now_;
    walkers_[index].checkpoint = 0;
}

void Agents::move_goal(AgentIndex index, Point goal, std::uint32_t stop) {
    count_traveller(index, -1);
    agents_[index].order.goal = goal;
    if (std::exchange(agents_[index].order.stop, stop) != stop) agents_[index].ordered_at = now_;
    count_traveller(index, 1);
}

void Agents::aim(AgentIndex index, Point target, bool falls_short) {
    Agent& agent = agents_[index];
    assert(agent.order.type != Order::Type::none);
    walkers_[index].target = target;
    agent.falls_short = falls_short;
    if (agent.travelling()) return;
    if (agent.state != State::arrived) tell(index, AgentEvent::Type::woken, now_);
    enter(index, State::waiting);
}

void Agents::set_speed(AgentIndex index, double speed) {
    // A solid agent keeps its pace to the end of its stride, since others have timed theirs by it.
    if (gives_way(index) && speed > 0) {
        agents_[index].speed = speed;
        return;
    }
    if (solid) displaced.push_back(index);
    Walker& walker = walkers_[index];
    walker.catch_up(now_);
    walker.rate = speed * distance_per_cost / time_per_second;
    agents_[index].speed = speed;
    if (!walker.leg.finished()) dues_[index] = walker.due();
}

Ticket Agents::request(AgentIndex index, Request request) {
    Agent& agent = agents_[index];
    assert(agent.travelling());
    withdraw(index);
    agent.request = std::move(request);
    searching_ += agent.searching() ? 1 : 0;
    ++agent.request_serial;
    return ticket_of(index);
}

void Agents::withdraw(AgentIndex index) {
    searching_ -= agents_[index].searching() ? 1 : 0;
    agents_[index].request.reset();
}

void Agents::take_route(AgentIndex index, const Leg& leg, Route route,
                        const RouteEstimate& estimate) {
    assert(gives_way(index) || route[0].position() == leg.to.position());
    set_way(index, std::make_shared<const Route>(std::move(route)), nullptr);
    set_off(index, leg, estimate);
}

void Agents::take_field(AgentIndex index, const Leg& leg, std::shared_ptr<SharedField> field,
                        const RouteEstimate& estimate) {
    set_way(index, nullptr, std::move(field));
    set_off(index, leg, estimate);
}

void Agents::take_piece(AgentIndex index, std::shared_ptr<const Route> piece) {
    assert(agents_[index].field);
    set_way(index, std::move(piece), agents_[index].field);
}

void Agents::set_estimate(AgentIndex index, const RouteEstimate& estimate) {
    count_way(index, -1);
    agents_[index].estimate = estimate;
    count_way(index, 1);
}

void Agents::drop_way(AgentIndex index) {
    Agent& agent = agents_[index];
    if (!walkers_[index].has_way()) return;
    std::shared_ptr<const Route> lost = agent.field ? nullptr : agent.route;
    agent.lost_at = walkers_[index].cursor;
    set_way(index, nullptr, nullptr);
    agent.lost_route = std::move(lost);
    if (agents_[index].state == State::moving) enter(index, State::waiting);
}

void Agents::note_plan(AgentIndex index, const Plan& plan) {
    using Type = AgentEvent::Type;
    tell(index, std::exchange(agents_[index].planned, true) ? Type::replanned : Type::planned,
         now_);
    events.back().plan = plan;
}

void Agents::note_blocked(AgentIndex index) {
    Agent& agent = agents_[index];
    if (agent.blocked_since != never) return;
    agent.blocked_since = now_;
    ++blocked_;
    // One that the game moves may stand for as long as it likes.
    if (agent.speed == 0) return;
    const bool was_committed = agent.stall_guard.committed();
    agent.stall_guard.blocked(walkers_[index].paid_at(now_), now_);
    if (agent.stall_guard.committed() && !was_committed) committed.push_back(handle_of(index));
}

void Agents::note_unblocked(AgentIndex index) {
    const Time since = std::exchange(agents_[index].blocked_since, never);
    if (since == never) return;
    --blocked_;
    tell(index, AgentEvent::Type::unblocked, since);
}

void Agents::note_progress(AgentIndex index, Distance to_go) {
    Agent& agent = agents_[index];
    Walker& walker = walkers_[index];
    const bool was_committed = agent.stall_guard.committed();
    const Distance next = agent.stall_guard.check(walker.paid, to_go, now_);
    // A follower looks for its leader after every leg.
    walker.checkpoint = agent.order.type == Order::Type::follow ? 0 : next;
    if (agent.stall_guard.committed() && !was_committed) committed.push_back(handle_of(index));
}

void Agents::halt(AgentIndex index) {
    assert(agents_[index].travelling());
    enter(index, State::waiting);
}

void Agents::strand(AgentIndex index) {
    const State before = agents_[index].state;
    come_to_rest(index, State::stranded);
    agents_[index].planned = true;
    if (before != State::stranded && before != State::buried)
        tell(index, AgentEvent::Type::stranded, now_);
}

void Agents::arrive(AgentIndex index) {
    assert(agents_[index].travelling());
    come_to_rest(index, State::arrived);
    agents_[index].stall_guard = {};
    agents_[index].planned = false;
    tell(index, AgentEvent::Type::arrived, now_);
}

void Agents::rest(AgentIndex index) {
    assert(agents_[index].order.type == Order::Type::none);
    come_to_rest(index, State::arrived);
    walkers_[index].target = walkers_[index].leg.to.tile();
}

void Agents::bury(AgentIndex index, std::shared_ptr<WallEscape> escape) {
    strand(index);
    enter(index, State::buried);
    agents_[index].escape = std::move(escape);
}

void Agents::put(AgentIndex index, const Leg& leg) {
    Walker& walker = walkers_[index];
    walker.catch_up(now_);
    walker.leg = leg;
    dues_[index] = walker.due();
    if (solid) displaced.push_back(index);
}

void Agents::stand_at(AgentIndex index, Point tile) {
    Walker& walker = walkers_[index];
    walker.catch_up(now_);
    walker.leg = Leg::standing_at({tile});
    walker.since = dues_[index] = now_;
}

void Agents::excuse_detour(AgentIndex index, Distance cost, Distance gain) {
    Agent& agent = agents_[index];
    agent.estimate.paid_on_arrival += cost - gain;
    agent.stall_guard.excuse(cost, gain);
    if (walkers_[index].checkpoint > 0) walkers_[index].checkpoint += cost;
}

void Agents::outdate_all() {
    ++settings_;
    outdated_ = with_way_;
}

bool Agents::is_consistent(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = walkers_[index];
    if (!gives_way(index) && walker.route != nullptr &&
        (*walker.route)[walker.cursor].position() != walker.leg.to.position()) {
        return false;
    }
    if (agent.state == State::moving)
        return walker.has_way() && (solid || dues_[index] != never || walker.rate == 0);
    if (agent.state == State::waiting) return agent.request.has_value();
    return !walker.has_way() && !agent.request;
}

void Agents::enter(AgentIndex index, State state) {
    Agent& agent = agents_[index];
    if (state == agent.state) return;
    assert(can_become(agent.state, state));
    if (state == State::waiting) agent.waiting_since = now_;
    if (state == State::moving) tell(index, AgentEvent::Type::set_off, agent.waiting_since);
    agent.escape = nullptr;

    const bool recount = agent.travelling() != (state == State::moving || state == State::waiting);
    if (recount) count_traveller(index, -1);
    --in_state_[static_cast<std::size_t>(agent.state)];
    agent.state = state;
    ++in_state_[static_cast<std::size_t>(agent.state)];
    if (recount) count_traveller(index, 1);
}

void Agents::come_to_rest(AgentIndex index, State state) {
    walkers_[index].leg.heading = -1;
    withdraw(index);
    set_way(index, nullptr, nullptr);
    blocked_ -= std::exchange(agents_[index].blocked_since, never) != never ? 1 : 0;
    enter(index, state);
}

/// Every change of way passes here, so the index can hold no span of a route that is gone.
void Agents::set_way(AgentIndex index, std::shared_ptr<const Route> route,
                     std::shared_ptr<SharedField> field) {
    Agent& agent = agents_[index];
    Walker& walker = walkers_[index];
    count_way(index, -1);
    agent.route = std::move(route);
    agent.field = std::move(field);
    agent.lost_route = nullptr;
    walker.route = agent.route.get();
    walker.field = agent.field ? &agent.field->field : nullptr;
    walker.cursor = 0;
    ++walker.way_serial;
    count_way(index, 1);
}

void Agents::set_off(AgentIndex index, const Leg& leg, const RouteEstimate& estimate) {
    assert(agents_[index].travelling());
    if (!gives_way(index)) {
        put(index, leg);
    } else if (walkers_[index].leg.finished()) {
        dues_[index] = now_;
    }
    set_estimate(index, estimate);
    enter(index, State::moving);
}

void Agents::count_traveller(AgentIndex index, int change) {
    if (!agents_[index].travelling() || !agents_[index].order.can_be_shared()) return;
    const auto counted = travellers_.try_emplace(destination_of(index)).first;
    counted->second += change;
    if (counted->second == 0) travellers_.erase(counted);
}

void Agents::count_way(AgentIndex index, int change) {
    if (!walkers_[index].has_way()) return;
    with_way_ += change;
    outdated_ += agents_[index].estimate.settings != settings_ ? change : 0;
    sharing_ += walkers_[index].field != nullptr ? change : 0;
}

std::uint64_t Agents::destination_of(AgentIndex index) const {
    const Point goal = agents_[index].order.goal;
    return std::uint64_t{walkers_[index].kind} << 32 | pack(goal);
}

void Agents::tell(AgentIndex index, AgentEvent::Type type, Time since) {
    events.push_back({type, handle_of(index), static_cast<double>(now_ - since) / time_per_second});
}

}  // namespace wayfare::pathing::detail
