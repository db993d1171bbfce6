// What a Navigator tells of its agents.

#include <cmath>

#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {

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
    return agents.walker(index).rate == 0 ? agents.place(index).tile() : agents.leg(index).tile();
}

std::optional<Location> Navigator::next_waypoint(AgentHandle agent) const {
    const detail::Leg leg = state_->agents.leg(state_->index_of(agent));
    if (leg.finished()) return std::nullopt;
    return detail::to_location(detail::Leg::standing_at(leg.to).place().position());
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
    const detail::Kind& kind = *state_->kinds[walker.kind];
    const bool is_current = !kind.grid.reset_since(kind.seen);
    const bool is_buried = whole.state == detail::State::buried;
    AgentStatus status{
        .state = is_buried ? AgentState::stranded : static_cast<AgentState>(whole.state),
        .kind = kind.handle,
        .tile = place.tile(),
        .location = detail::to_location(place.position()),
        .heading = detail::to_location(walker.leg.span()),
        .goal = whole.order.type == detail::Order::Type::none ? place.tile() : whole.order.goal,
        .stop = whole.order.stop,
        .speed = whole.speed,
        .cost_paid = to_cost(walker.paid_at(agents.now())),
        .replanning = whole.request && whole.planned,
        .shares_field = walker.field != nullptr,
        .at_door = whole.state == detail::State::moving && walker.leg.finished() && is_current &&
                   walker.door_ahead(kind.grid).has_value()};
    if (state_->solid && is_current) state_->solid->report(index, status);
    return status;
}

AgentRoute Navigator::route(AgentHandle agent) const {
    const detail::AgentIndex index = state_->index_of(agent);
    state_->check_sizes();
    const Grid& grid = state_->grid_of(index);
    detail::Walker walker = state_->agents.walker_now(index);
    if (!walker.has_way() || grid.extent().levels < state_->kinds[walker.kind]->levels) return {};

    AgentRoute shown{
        .points = {location(agent)},
        .older_than_edit = walker.field != nullptr
                               ? !walker.field->ready()
                               : state_->agents[index].estimate.planned_on != grid.version(),
        .head_start = state_->agents[index].estimate.head_start};
    Distance cost = 0;
    shown.tiles.push_back(walker.leg.to.tile());
    if (state_->solid && state_->agents.gives_way(index) && walker.route != nullptr &&
        !grid.reset_since(state_->kinds[walker.kind]->seen)) {
        const auto [tiles, waypoint] = state_->solid->way_back(index);
        for (std::size_t i = 1; i < tiles.size(); ++i) {
            const std::optional<detail::Leg> leg =
                detail::Leg::between(grid, walker.leg.to, {tiles[i]}, walker.leg.heading);
            if (!leg) break;
            cost += walker.leg.left();
            shown.points.push_back(centre_of(walker.leg.to.tile()));
            shown.tiles.push_back(tiles[i]);
            walker.leg = *leg;
        }
        walker.cursor = !tiles.empty() && tiles.back() == walker.leg.to.tile()
                            ? waypoint
                            : walker.route->last();
    }
    do {
        cost += walker.leg.left();
        shown.points.push_back(detail::to_location(walker.leg.to.position()));
    } while (walker.start_next_leg(grid, shown.tiles));
    shown.cost = to_cost(cost);
    return shown;
}

double Navigator::seconds() const {
    return static_cast<double>(state_->agents.now()) / detail::time_per_second;
}

AgentCounts Navigator::counts() const {
    AgentCounts counts = state_->agents.counts();
    if (state_->solid) state_->solid->report(counts);
    return counts;
}

std::span<const Holdup> Navigator::holdups() const {
    return state_->holdups;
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
