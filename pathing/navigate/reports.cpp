// What a Navigator tells of its agents.

#include <cmath>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {
namespace {

void check_place(Location place) {
    constexpr double farthest = max_levels * level_pitch;
    if (!(std::abs(place.x) <= farthest && std::abs(place.y) <= farthest))
        detail::refuse("the place is far off the map");
}

}  // namespace

std::span<const AgentEvent> Navigator::events() const {
    return state_->events;
}

std::span<const Point> Navigator::tiles_entered() const {
    return state_->tiles_entered;
}

Location Navigator::location(AgentHandle agent) const {
    return detail::to_location(state_->agents.place(state_->index_of(agent)).position());
}

Point Navigator::tile(AgentHandle agent) const {
    const detail::AgentIndex index = state_->index_of(agent);
    const detail::Agents& agents = state_->agents;
    const detail::Walker& walker = agents.walker(index);
    return walker.rate > 0 && walker.keeps_to_route() ? agents.leg(index).tile()
                                                      : agents.place(index).tile();
}

KindHandle Navigator::kind(AgentHandle agent) const {
    return state_->kinds[state_->agents.walker(state_->index_of(agent)).kind]->handle;
}

Goal Navigator::goal(AgentHandle agent) const {
    const detail::Trip& trip = state_->agents[state_->index_of(agent)].trip;
    if (trip.goes_on) return status(agent).goal;
    return trip.type == detail::Trip::Type::none ? tile(agent) : trip.goal;
}

std::vector<Order> Navigator::orders(AgentHandle agent) const {
    std::vector<Order> orders = state_->order_book.orders_of(state_->index_of(agent));
    for (Order& order : orders) {
        std::erase_if(order.agents, [&](AgentHandle other) { return !contains(other); });
        if (order.type == OrderType::follow && order.agents.empty()) order = {};
    }
    return orders;
}

std::uint64_t Navigator::tag(AgentHandle agent) const {
    return state_->agents[state_->index_of(agent)].tag;
}

std::vector<AgentHandle> Navigator::agents() const {
    std::vector<AgentHandle> all;
    for (detail::AgentIndex index = 0; index < state_->agents.slots(); ++index) {
        if (state_->agents.exists(index)) all.push_back(state_->agents.handle_of(index));
    }
    return all;
}

std::vector<AgentHandle> Navigator::agents_in(Rect area) const {
    return state_->agents.finder().in_area(area);
}

std::vector<AgentHandle> Navigator::agents_near(Location place, double distance) const {
    check_place(place);
    if (!(distance >= 0)) detail::refuse("a distance must be 0 or more");
    return state_->agents.finder().near(place, distance);
}

std::optional<AgentHandle> Navigator::nearest_agent(
    Location place, const std::function<bool(AgentHandle)>& suits) const {
    check_place(place);
    return state_->agents.finder().nearest(place, suits);
}

std::optional<Location> Navigator::next_waypoint(AgentHandle agent) const {
    const detail::AgentIndex index = state_->index_of(agent);
    if (state_->mover_of(index) != nullptr && state_->agents.walkers().is_off_its_leg(index))
        return state_->solid_mover->aim_of(index);
    const detail::Leg leg = state_->agents.leg(index);
    if (leg.finished()) return std::nullopt;
    return detail::to_location(detail::Leg::standing_at(leg.to).place().position());
}

const detail::Mover* Navigator::State::mover_of(detail::AgentIndex index) const {
    const detail::Walker& walker = agents.walker(index);
    if (kinds[walker.kind]->grid.reset_since(kinds[walker.kind]->seen)) return nullptr;
    if (walker.mover == detail::MoverType::along_route) return &route_mover;
    return solid_mover.get();
}

AgentStatus Navigator::status(AgentHandle agent) const {
    const detail::AgentIndex index = state_->index_of(agent);
    const detail::Agents& agents = state_->agents;
    // Whoever draws the agents asks about them in their order.
    constexpr detail::AgentIndex ahead = 8;
    agents.prefetch_status(index + ahead);
    const detail::Agent& whole = agents[index];
    const detail::Walker& walker = agents.walker(index);
    const detail::Waypoint place = agents.place(index);
    const AgentState state = whole.shown_state();
    const auto arrival =
        state == AgentState::arrived ? std::optional(agents.arrival(index)) : std::nullopt;
    AgentStatus status{.state = state,
                       .kind = state_->kinds[walker.kind]->handle,
                       .tile = place.tile(),
                       .location = detail::to_location(place.position()),
                       .heading = detail::to_location(walker.leg.span()),
                       .velocity = walker.velocity_at(agents.now()),
                       .goal = whole.trip.type == detail::Trip::Type::none
                                   ? place.tile()
                                   : whole.trip.goal.anchor(
                                         arrival && !whole.trip.arrival ? arrival->goal_index : 0),
                       .stop = whole.trip.stop,
                       .speed = whole.speed,
                       .cost_paid = to_cost(walker.paid_at(agents.now())),
                       .replanning = whole.request && whole.planned,
                       .shares_field = walker.corridor.field() != nullptr,
                       .walled_in = whole.state == detail::State::buried,
                       .paused = whole.paused(),
                       .holds = whole.holds(),
                       .driven = whole.driven(),
                       .steps_aside = whole.hindrance.steps_aside,
                       .jammed = whole.hindrance.jammed,
                       .arrival = arrival};
    if (const detail::Mover* const mover = state_->mover_of(index)) mover->describe(index, status);
    state_->order_book.describe(index, status);
    return status;
}

AgentRoute Navigator::route(AgentHandle agent) const {
    const detail::AgentIndex index = state_->index_of(agent);
    state_->check_sizes();
    const Grid& grid = state_->agents.grid_of(index);
    detail::Walker walker = state_->agents.walker_now(index);
    detail::Corridor& corridor = walker.corridor;
    if (!corridor.is_open() || grid.extent().levels < state_->kinds[walker.kind]->levels) return {};

    const detail::RouteEstimate& estimate = state_->agents[index].estimate;
    AgentRoute shown{.tiles = {walker.tile()},
                     .points = {location(agent)},
                     .older_than_edit = corridor.field() != nullptr
                                            ? !corridor.field()->ready()
                                            : estimate.planned_on != grid.version(),
                     .head_start = estimate.head_start.has_value()};
    Distance cost = 0;
    const detail::Mover* const mover = state_->mover_of(index);
    if (mover != nullptr && corridor.route() != nullptr) {
        const auto [tiles, waypoint] = mover->way_back(index);
        for (std::size_t i = 1; i < tiles.size(); ++i) {
            const std::optional<detail::Leg> leg =
                detail::Leg::between(grid, walker.leg.to, {tiles[i]}, walker.leg.heading);
            if (!leg) break;
            cost += walker.leg.left();
            shown.points.push_back(centre_of(walker.tile()));
            shown.tiles.push_back(tiles[i]);
            walker.leg = *leg;
        }
        const bool gets_back = !tiles.empty() && tiles.back() == walker.tile();
        corridor.skip_to(gets_back ? waypoint : corridor.route()->last());
    }
    cost += walker.detours;
    do {
        cost += walker.leg.left();
        shown.points.push_back(detail::to_location(walker.leg.to.position()));
    } while (walker.start_next_leg(grid, shown.tiles));
    shown.cost = to_cost(cost - walker.detours);
    return shown;
}

double Navigator::seconds() const {
    return detail::seconds_of(state_->agents.now());
}

AgentCounts Navigator::counts() const {
    return state_->agents.counts();
}

const QueueCount& Navigator::queues() const {
    return state_->queue_counter.latest();
}

std::span<const Holdup> Navigator::holdups() const {
    return state_->queue_counter.holdups();
}

const Guides& Navigator::guides(KindHandle kind) const {
    return state_->kind_of(kind).guides;
}

std::vector<const FlowField*> Navigator::flow_fields(KindHandle kind) const {
    std::vector<const FlowField*> fields;
    for (const auto& [goal, shared] : state_->kind_of(kind).fields.all())
        fields.push_back(&shared->field);
    return fields;
}

}  // namespace wayfare::pathing
