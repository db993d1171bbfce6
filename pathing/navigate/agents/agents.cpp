#include "pathing/navigate/agents/agents.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <utility>

namespace wayfare::pathing::detail {

/// Leaves an agent out of the counts while it is changed.
class Agents::Recount {
public:
    Recount(Agents& agents, AgentIndex index) : agents_(agents), index_(index) {
        agents_.count(index_, -1);
    }
    Recount(const Recount&) = delete;
    Recount& operator=(const Recount&) = delete;
    ~Recount() { agents_.count(index_, 1); }

private:
    Agents& agents_;
    AgentIndex index_;
};

void Agents::count(AgentIndex index, int change) {
    const Agent& agent = agents_[index];
    const Walker& walker = walkers_[index];
    const auto add = [change](int& total, bool counts) { total += counts ? change : 0; };
    const std::array by_state{&counts_.moving, &counts_.waiting, &counts_.stranded,
                              &counts_.arrived};
    add(counts_.total, true);
    add(*by_state[static_cast<std::size_t>(agent.shown_state())], true);
    add(counts_.queued, agent.searching());
    add(counts_.outdated, walker.corridor.is_open() && agent.estimate.settings != settings_);
    add(counts_.sharing, agent.field != nullptr);
    add(counts_.jammed, agent.hindrance.jammed);
    add(counts_.controlled, !agent.yields());
    add(buried_, agent.state == State::buried);
    add(blocked_, agent.blocked_since != never);
    add(with_corridor_, walker.corridor.is_open());
    add(moved_by_[static_cast<std::size_t>(walker.mover)], true);
}

void Agents::count_traveller(AgentIndex index, int change) {
    if (agents_[index].travelling())
        count_bound_for(destination_of(agents_[index].trip, walkers_[index].kind), change);
}

void Agents::count_bound_for(std::optional<std::uint64_t> destination, int change) {
    if (!destination) return;
    const auto counted = travellers_.try_emplace(*destination).first;
    counted->second += change;
    if (counted->second == 0) travellers_.erase(counted);
}

/// Two goals rarely get the same number, and then only count as a larger crowd.
std::uint64_t Agents::destination_of(const Trip& trip, std::uint16_t kind) {
    std::uint64_t number =
        std::uint64_t{kind} << 32 | pack(trip.place.value_or(trip.goal.anchor()));
    if (!trip.has_wide_aim()) return number;
    const Rect last = trip.goal.parts().back();
    for (const std::uint64_t part : {std::uint64_t{pack({last.right(), last.bottom()})},
                                     std::bit_cast<std::uint64_t>(trip.goal.range())})
        number = (std::rotl(number, 23) ^ part) * 0x9e3779b97f4a7c15;
    return number;
}

int Agents::fellow_travellers(AgentIndex index) const {
    const auto found = travellers_.find(destination_of(agents_[index].trip, walkers_[index].kind));
    return found == travellers_.end() ? 0 : found->second;
}

double Agents::cruising_speed(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const AgentIndex leader = agent.trip.leader.index;
    if (agent.trip.type != Trip::Type::follow || !contains(agent.trip.leader) ||
        agents_[leader].state != State::moving || agents_[leader].pace() == 0)
        return agent.speed * agent.throttle;
    const Waypoint own = place(index);
    const Waypoint theirs = place(leader);
    const Cost own_ground = grid_of(index).ground(own.tile());
    const Cost their_ground = grid_of(leader).ground(theirs.tile());
    if (own_ground.is_wall() || their_ground.is_wall()) return agent.speed;
    const double gap =
        std::sqrt(static_cast<double>(squared_distance(own.position(), theirs.position()))) /
        units_per_tile;
    const double lag = std::max(0.0, gap - std::max(1.0, agent.trip.goal.range()));
    const double level = agents_[leader].pace() * agents_[leader].throttle * own_ground.value() /
                         their_ground.value();
    // It is as fast as its leader when it lags by one tile, and at full speed from four.
    return std::min(agent.speed, level * (1 + lag) / 2 + agent.speed * std::max(0.0, lag - 2) / 2);
}

AgentIndex Agents::add(std::uint16_t kind, Point tile) {
    if (free_.empty()) lay_out(slots() + 1, {{slots(), 0}});
    const AgentHandle before = free_.back();
    free_.pop_back();
    Walker& walker = walkers_[before.index];
    walker = {.leg = Leg::standing_at({tile}),
              .since = now(),
              .target = tile,
              .generation = std::max(1U, before.generation + 1),
              .way_serial = walker.way_serial,
              .kind = kind};
    count(before.index, 1);
    walkers_.note_displaced(before.index);
    if (grid_of(before.index).one_way(tile) != OneWay::none) obstacles.look_soon();
    return before.index;
}

void Agents::remove(AgentIndex index) {
    come_to_rest(index, State::arrived);
    count(index, -1);
    free_.push_back(handle_of(index));
    // The serials go on, so that nothing kept of this agent is taken for the next one's.
    agents_[index] = {.request_serial = agents_[index].request_serial};
    walkers_.note_displaced(index);
    walkers_[index].generation = 0;
    if (walkers_.is_off_its_leg(index)) walkers_.places[index] = {};
    walkers_.dues[index] = never;
}

void Agents::lay_out(std::size_t slots, std::vector<AgentHandle> free_slots) {
    free_ = std::move(free_slots);
    walkers_.all.resize(slots);
    walkers_.dues.resize(slots, never);
    agents_.resize(slots);
}

Walker Agents::walker_now(AgentIndex index) const {
    Walker walker = walkers_[index];
    walker.catch_up(now());
    return walker;
}

MoverType Agents::mover_for(AgentIndex index) const {
    // The game steers an agent that it drives along its route.
    const bool keeps_to_route =
        agents_[index].driven() ||
        (walkers_.solid_mover == MoverType::tile_by_tile && walkers_.body_of(index).passes_through);
    return keeps_to_route ? MoverType::along_route : walkers_.solid_mover;
}

Waypoint Agents::place(AgentIndex index) const {
    if (walkers_.is_off_its_leg(index)) return walkers_.places[index];
    if (walkers_[index].rate == 0) {
        if (const auto& at = agents_[index].reported) return Waypoint::inside(tile_at(*at), *at);
    }
    return leg(index).place();
}

std::vector<Point> Agents::way_ahead(AgentIndex index, std::int64_t most_steps) const {
    const Walker& walker = walkers_[index];
    const Corridor& corridor = walker.corridor;
    const Route* const route = corridor.route();
    if (route == nullptr || walker.keeps_to_route() || corridor.is_on(walker.tile()))
        return corridor.tiles_from(walker.leg.to, most_steps);
    // A solid agent that goes its own way round others leaves its cursor behind.
    constexpr std::ptrdiff_t most_skipped = 64;
    std::vector<Point> way =
        corridor.tiles_from((*route)[corridor.cursor()], most_skipped + most_steps);
    const auto gap = [&](Point tile) { return squared_tiles_apart(tile, walker.tile()); };
    const auto end = way.begin() + std::min(most_skipped, std::ssize(way));
    way.erase(way.begin(), std::ranges::min_element(way.begin(), end, {}, gap));
    return way;
}

Arrival Agents::arrival(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = walkers_[index];
    if (agent.trip.type == Trip::Type::none) return {Outcome::stopped};
    if (agent.trip.arrival) return *agent.trip.arrival;
    const Goal& goal = agent.trip.goal;
    const bool is_on_target = walker.tile() == walker.target;
    if (is_on_target && goal.parts().size() == 1)
        return {agent.falls_short ? Outcome::nearest : Outcome::reached};
    if (const auto part = goal.part_at(grid_of(index), walker.tile()))
        return {Outcome::reached, *part};
    const auto gap = [&](Rect part) {
        return squared_tiles_apart(walker.target, nearest_in(part, walker.target));
    };
    const auto nearest = std::ranges::min_element(goal.parts(), {}, gap);
    return {agent.falls_short ? Outcome::nearest
            : is_on_target    ? Outcome::reached
                              : Outcome::gathered,
            static_cast<std::size_t>(nearest - goal.parts().begin())};
}

void Agents::give_trip(AgentIndex index, Trip trip, bool same_trip) {
    const Recount recount(*this, index);
    Agent& agent = agents_[index];
    if (trip.is_standing() && !agent.trip.is_standing())
        with_standing_trips.push_back(handle_of(index));
    const bool leader_moves = contains(trip.leader) && agents_[trip.leader.index].travelling();
    agent.goal_rests_from = now() + (leader_moves ? time_per_second : 0);
    if (trip.holds != agent.holds()) obstacles.look_soon();
    count_traveller(index, -1);
    agent.trip = std::move(trip);
    count_traveller(index, 1);
    agent.planned = agent.keeps_up = false;
    if (!same_trip) agent.stall_guard = {};
    if (!same_trip) agent.ordered_at = now();
    if (!same_trip) agent.estimate.goes_round = false;
    walkers_[index].milestone = Walker::every_leg;
}

void Agents::move_goal(AgentIndex index, Point anchor, std::uint32_t stop) {
    Agent& agent = agents_[index];
    count_traveller(index, -1);
    agent.trip.goal = Goal(anchor).with(agent.trip.goal.range(), agent.trip.goal.line());
    if (agent.trip.place && !agent.trip.goal.contains(grid_of(index), *agent.trip.place))
        agent.trip.place.reset();
    agent.trip.tries = 0;
    if (std::exchange(agent.trip.stop, stop) != stop) agent.ordered_at = now();
    count_traveller(index, 1);
    if (agent.trip.type != Trip::Type::follow) return;
    agent.goal_rests_from = now() + time_per_second;
    const double close = agent.trip.goal.range() + 3;
    if (static_cast<double>(squared_tiles_apart(walkers_[index].tile(), anchor)) > close * close)
        agent.keeps_up = false;
}

void Agents::aim(AgentIndex index, Point target, bool falls_short) {
    const Agent& agent = agents_[index];
    assert(agent.trip.type != Trip::Type::none);
    stay(index, target, falls_short);
    if (agent.travelling()) return;
    if (agent.state != State::arrived) tell(index, AgentEvent::Type::woken);
    enter(index, State::waiting);
}

void Agents::stay(AgentIndex index, Point target, bool falls_short) {
    walkers_[index].target = target;
    agents_[index].falls_short = falls_short;
}

void Agents::set_pace(AgentIndex index, double speed, Control control) {
    const Recount recount(*this, index);
    Agent& agent = agents_[index];
    agent.speed = speed;
    if (std::exchange(agent.control, control) != control) obstacles.look_soon();
    Walker& walker = walkers_[index];
    // Any other is left to its mover, since others have timed their steps by it.
    if (!walker.keeps_to_route()) return;
    walker.catch_up(now());
    walker.rate = rate_at(agent.pace() * agent.throttle);
    if (!walker.leg.finished() || agent.state == State::moving) walkers_.dues[index] = walker.due();
}

void Agents::set_throttle(AgentIndex index, double throttle) {
    Agent& agent = agents_[index];
    if (std::exchange(agent.throttle, throttle) != throttle)
        set_pace(index, agent.speed, agent.control);
}

void Agents::set_place(AgentIndex index, std::optional<Point> place, int tries) {
    count_traveller(index, -1);
    agents_[index].trip.place = place;
    agents_[index].trip.tries = static_cast<std::uint8_t>(tries);
    count_traveller(index, 1);
}

void Agents::set_mover(AgentIndex index, MoverType mover) {
    if (walkers_.is_off_its_leg(index)) {
        const Waypoint at = place(index);
        if (agents_[index].driven()) agents_[index].reported = at.position();
        walkers_.put(index, Leg::standing_at({at.tile()}));
    }
    {
        const Recount recount(*this, index);
        walkers_[index].mover = mover;
        agents_[index].hindrance = {};
    }
    // Its last mover may have put off the start of its leg.
    walkers_[index].since = std::min(walkers_[index].since, now());
    set_pace(index, agents_[index].speed, agents_[index].control);
    walkers_.note_displaced(index);
}

Ticket Agents::request(AgentIndex index, PlanRequest request) {
    assert(agents_[index].travelling());
    const Recount recount(*this, index);
    agents_[index].request = std::move(request);
    ++agents_[index].request_serial;
    return ticket_of(index);
}

void Agents::revise(AgentIndex index, PlanReason reason, Priority priority, bool replaces) {
    PlanRequest& request = *agents_[index].request;
    request.replaces = request.replaces || replaces;
    if (priority <= request.priority) return;
    request.reason = reason;
    request.priority = priority;
    request.misses = 0;
}

void Agents::withdraw(AgentIndex index) {
    const Recount recount(*this, index);
    agents_[index].request.reset();
}

void Agents::set_off(AgentIndex index, const Leg& leg, std::shared_ptr<const Route> route,
                     std::shared_ptr<SharedField> field, const RouteEstimate& estimate) {
    assert(agents_[index].travelling());
    set_corridor(index, std::move(route), std::move(field));
    if (walkers_[index].keeps_to_route()) {
        walkers_.put(index, leg);
    } else if (walkers_[index].leg.finished()) {
        walkers_.dues[index] = now();
    }
    set_estimate(index, estimate);
    enter(index, State::moving);
}

void Agents::splice(AgentIndex index, std::shared_ptr<const Route> stretch) {
    assert(agents_[index].field);
    set_corridor(index, std::move(stretch), agents_[index].field);
}

void Agents::close_corridor(AgentIndex index) {
    Agent& agent = agents_[index];
    Walker& walker = walkers_[index];
    if (!walker.corridor.is_open()) return;
    if (agent.state == State::moving) enter(index, State::waiting);
    const Recount recount(*this, index);
    walker.corridor.close();
    ++walker.way_serial;
    if (std::exchange(agent.field, nullptr)) agent.route = nullptr;
}

/// Every new corridor is made here, so the RouteIndex can hold no span of a route that is gone.
void Agents::set_corridor(AgentIndex index, std::shared_ptr<const Route> route,
                          std::shared_ptr<SharedField> field) {
    const Recount recount(*this, index);
    Agent& agent = agents_[index];
    agent.route = std::move(route);
    agent.field = std::move(field);
    walkers_[index].corridor = {agent.route.get(), agent.field ? &agent.field->field : nullptr};
    ++walkers_[index].way_serial;
}

void Agents::set_estimate(AgentIndex index, const RouteEstimate& estimate) {
    const Recount recount(*this, index);
    agents_[index].estimate = estimate;
}

void Agents::note_plan(AgentIndex index, const Plan& plan) {
    using Type = AgentEvent::Type;
    tell(index, std::exchange(agents_[index].planned, true) ? Type::replanned : Type::planned)
        .plan = plan;
}

void Agents::note_blocked(AgentIndex index) {
    Agent& agent = agents_[index];
    if (agent.blocked_since != never) return;
    const Recount recount(*this, index);
    agent.blocked_since = now();
    // One that the game moves may stand for as long as it likes.
    if (agent.pace() == 0) return;
    const bool was_committed = agent.stall_guard.committed();
    agent.stall_guard.blocked(walkers_[index].paid_at(now()), now());
    if (agent.stall_guard.committed() && !was_committed) committed.push_back(handle_of(index));
}

void Agents::note_unblocked(AgentIndex index) {
    if (agents_[index].blocked_since == never) return;
    const Recount recount(*this, index);
    tell(index, AgentEvent::Type::unblocked, std::exchange(agents_[index].blocked_since, never));
}

Distance Agents::note_progress(AgentIndex index, Distance to_go) {
    StallGuard& guard = agents_[index].stall_guard;
    const bool was_committed = guard.committed();
    const Walker& walker = walkers_[index];
    const Distance next = guard.check(walker.progress(), to_go,
                                      squared_tiles_apart(walker.tile(), walker.target), now());
    if (guard.committed() && !was_committed) committed.push_back(handle_of(index));
    return next;
}

void Agents::set_hindrance(AgentIndex index, Hindrance hindrance) {
    const Recount recount(*this, index);
    const Hindrance before = std::exchange(agents_[index].hindrance, hindrance);
    if (hindrance.steps_aside && !before.steps_aside) tell(index, AgentEvent::Type::displaced);
    if (hindrance.jammed && !before.jammed) tell(index, AgentEvent::Type::jammed);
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
        tell(index, AgentEvent::Type::stranded);
}

void Agents::arrive(AgentIndex index) {
    assert(agents_[index].travelling());
    come_to_rest(index, State::arrived);
    agents_[index].stall_guard = {};
    agents_[index].planned = false;
    if (std::exchange(agents_[index].keeps_up, agents_[index].trip.type == Trip::Type::follow) ||
        agents_[index].trip.goes_on)
        return;
    tell(index, AgentEvent::Type::arrived).arrival = arrival(index);
}

void Agents::rest(AgentIndex index) {
    assert(agents_[index].trip.type == Trip::Type::none);
    come_to_rest(index, State::arrived);
    walkers_[index].target = walkers_[index].tile();
}

void Agents::bury(AgentIndex index, std::shared_ptr<WallEscape> escape) {
    strand(index);
    enter(index, State::buried);
    agents_[index].escape = std::move(escape);
}

void Agents::put(AgentIndex index, const Leg& leg) {
    walkers_.put(index, leg);
    walkers_.note_displaced(index);
}

void Agents::outdate_all() {
    ++settings_;
    counts_.outdated = with_corridor_;
}

bool Agents::is_consistent(AgentIndex index) const {
    const Agent& agent = agents_[index];
    const Walker& walker = walkers_[index];
    const Corridor& corridor = walker.corridor;
    if (walker.keeps_to_route() && corridor.route_goes_on() &&
        (*corridor.route())[corridor.cursor()].position() != walker.leg.to.position()) {
        return false;
    }
    if (agent.state == State::moving)
        return corridor.is_open() &&
               (!walker.keeps_to_route() || walkers_.dues[index] != never || walker.rate == 0);
    if (agent.state == State::waiting) return agent.request.has_value();
    return !corridor.is_open() && !agent.request;
}

void Agents::enter(AgentIndex index, State state) {
    Agent& agent = agents_[index];
    if (state == agent.state) return;
    assert(state != State::moving || agent.state == State::waiting);
    if (state == State::waiting) agent.waiting_since = now();
    if (state == State::moving) tell(index, AgentEvent::Type::set_off, agent.waiting_since);

    const Recount recount(*this, index);
    const bool travels = state == State::moving || state == State::waiting;
    if (!travels) count_traveller(index, -1);
    const bool travelled = agent.travelling();
    agent.state = state;
    agent.hindrance = {};
    agent.escape = nullptr;
    if (!travelled) count_traveller(index, 1);
}

void Agents::come_to_rest(AgentIndex index, State state) {
    set_corridor(index, nullptr, nullptr);
    enter(index, state);
    const Recount recount(*this, index);
    walkers_[index].leg.heading = -1;
    agents_[index].request.reset();
    if (std::optional<Point>& place = agents_[index].trip.place;
        state != State::arrived || place != walkers_[index].tile())
        place.reset();
    agents_[index].blocked_since = never;
}

AgentEvent& Agents::tell(AgentIndex index, AgentEvent::Type type, Time since) {
    return events.emplace_back(
        AgentEvent{type, handle_of(index), seconds_of(now() - std::min(since, now()))});
}

}  // namespace wayfare::pathing::detail
