// What a simulation shows of its agents: to drawing, to a saved file and to the state hash.

#include <algorithm>

#include "engine/sim/joining.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {
namespace {

/// Where an agent is, nudged off an edge or a corner so that it reads back as the same tile.
Point position_in_own_tile(const Agent& agent) {
    const Point centre = Waypoint{agent.leg.tile()}.position();
    const Point position = agent.leg.position();
    constexpr int half = units_per_tile / 2 - 1;
    return {std::clamp(position.x, centre.x - half, centre.x + half),
            std::clamp(position.y, centre.y - half, centre.y + half)};
}

class Digest {
public:
    template <typename... Numbers>
    void add(Numbers... numbers) {
        ((value_ = scramble(value_ + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(numbers))),
         ...);
    }
    void add(Point point) { add(point.x, point.y); }
    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace

AgentView Simulation::agent(std::size_t index) const {
    const Agent& agent = state_->population.agents[index];
    const Journal& journal = *agent.journal;
    const double to_middle = kinds()[agent.kind].width == 2 ? 0.5 : 0;
    const Location jostled = to_location(jostled_position(*grid(agent.kind), agent));
    return {.id = agent.id,
            .kind = agent.kind,
            .state = agent.state,
            .replanning = journal.need && journal.planned_for_goal,
            .roam = agent.roam,
            .tile = agent.leg.tile(),
            .at = to_location(position_in_own_tile(agent)),
            .drawn_at = {jostled.x + to_middle, jostled.y + to_middle},
            .heading = to_location(agent.leg.to.position() - agent.leg.from.position()),
            .goal = agent.goal,
            .cost_paid = pathing::to_cost(agent.paid),
            .replans = journal.replans};
}

std::optional<AgentView> Simulation::find_agent(AgentId id) const {
    const Agent* const found = state_->population.find(id);
    if (found == nullptr) return std::nullopt;
    return agent(found - state_->population.agents.data());
}

AgentRoute Simulation::route_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    if (agent == nullptr || (!agent->route && agent->field == nullptr)) return {};
    const pathing::Grid& own_grid = *grid(agent->kind);
    const bool follows_field = agent->field != nullptr;
    const Route traced =
        follows_field ? trace_field(*agent, static_cast<int>(own_grid.bounds().area())) : Route{};
    const Route& route = follows_field ? traced : *agent->route;
    const int first = follows_field ? 1 : agent->cursor;
    const Route::Stretch walkable = route.walk(own_grid, first, route.size() - 1);

    AgentRoute shown{.points = {to_location(agent->leg.position())},
                     .cost = pathing::to_cost(walkable.cost + agent->leg.left()),
                     .older_than_edit = follows_field
                                            ? !agent->field->ready()
                                            : agent->journal->planned_on != own_grid.version(),
                     .planned_with = agent->journal->planned_with};
    for (int i = first; i <= walkable.reaches; ++i) {
        if (shown.tiles.empty() || shown.tiles.back() != route[i].tile())
            shown.tiles.push_back(route[i].tile());
        shown.points.push_back(to_location(route[i].position()));
    }
    return shown;
}

std::vector<PlanRecord> Simulation::plans_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    return agent != nullptr ? agent->journal->plans : std::vector<PlanRecord>{};
}

Scene Simulation::scene() const {
    Scene scene{world(), settings(), kinds()};
    scene.agents.reserve(agent_count());
    for (const Agent& agent : state_->population.agents) {
        scene.agents.push_back({agent.kind, to_location(position_in_own_tile(agent)), agent.goal,
                                agent.roam, agent.journal->own_speed,
                                pathing::to_cost(agent.paid)});
    }
    return scene;
}

std::uint64_t Simulation::state_hash() const {
    Digest digest;
    digest.add(ticks(), world().map.width(), world().map.height());
    for (const Terrain& terrain : world().palette)
        digest.add(terrain.cost.hundredths(), terrain.wall);
    for_each_tile(world().map.bounds(), [&](Point place) {
        const Tile tile = world().map.at(place);
        digest.add(tile.terrain << 16 | tile.own_cost.hundredths());
    });
    for (const Agent& agent : state_->population.agents) {
        digest.add(agent.id, agent.kind, agent.state, agent.roam, agent.pace, agent.paid,
                   agent.journal->replans);
        for (const Point point : {agent.leg.position(), Point(agent.jostle), Point(agent.goal)})
            digest.add(point);
        for (int i = agent.cursor; agent.route && i < agent.route->size(); ++i)
            digest.add((*agent.route)[i].position());
    }
    return digest.value();
}

}  // namespace wayfare
