// What a simulation shows of its agents: to drawing, to a saved file and to the state hash.

#include <bit>

#include "engine/sim/state.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

class Digest {
public:
    template <typename... Numbers>
    void add(Numbers... numbers) {
        ((value_ = scramble(value_ + 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(numbers))),
         ...);
    }
    void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }
    void add(Point point) { add(point.x, point.y); }
    void add(Location place) {
        add(place.x);
        add(place.y);
    }
    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

void add_map(Digest& digest, const World& world) {
    const TileMap& map = world.map;
    for (int level = 0; level < map.levels(); ++level) {
        if (level > 0) digest.add(level);
        if (map.blank(level) && map.blank(level) == find_air(world.palette) &&
            !map.has_arrows(level))
            continue;
        for_each_tile(map.bounds(level), [&](Point place) {
            const Tile tile = map.at(place);
            const auto arrow = static_cast<int>(map.one_way(place));
            if (level > 0 && arrow == 0 && world.palette[tile.terrain].pattern == Pattern::air)
                return;
            if (level > 0) digest.add(place);
            digest.add(arrow << 24 | tile.terrain << 16 | tile.own_cost.hundredths());
        });
    }
    for (const Link& link : world.links) {
        digest.add(link.from.x, link.from.y, link.to.x, link.to.y, link.one_way,
                   link.closed_to.size());
        digest.add(link.cost);
    }
    for (const Door& door : world.doors) {
        const Rect area = door.area();
        const Timetable times = door.timetable.value_or(Timetable{0, 0});
        digest.add(area.x, area.y, area.width, area.height, door.open, times.open_for,
                   times.shut_for, times.offset);
    }
    for (const Spawner& spawner : world.spawners) {
        digest.add(spawner.at.x, spawner.at.y, spawner.to.x, spawner.to.y, spawner.every,
                   spawner.count, spawner.leave, spawner.phase_at(0));
        if (spawner.size != Point{1, 1}) digest.add(spawner.size);
        for (const Point exit : spawner.other_exits) digest.add(exit);
        if (spawner.total) digest.add(*spawner.total, spawner.sent);
    }
    for (const auto& [kind, tolls] : world.tolls) {
        for (int level = 0; level < map.levels(); ++level)
            for_each_tile(tolls.has_any_on(level) ? map.bounds(level) : Rect{},
                          [&](Point place) { digest.add(tolls.at(place)); });
    }
}

Location middle_of_body(Location at, const Kind& kind) {
    const double to_middle = pathing::middle_offset(kind.width);
    return {at.x + to_middle, at.y + to_middle};
}

}  // namespace

AgentView Simulation::agent(std::size_t index) const {
    const Agent& agent = state_->population.agents()[index];
    const pathing::StageStatus status = state_->stage.status(agent.handle);
    return {.id = agent.id,
            .kind = agent.kind,
            .state = status.state,
            .replanning = status.replanning,
            .shares_field = status.shares_field,
            .at_door = status.at_door,
            .queues = status.queues,
            .jammed = status.jammed,
            .goes_on = agent.roam != Roaming::no || status.steps_aside ||
                       status.orders_queued > 0 || status.order == OrderType::follow ||
                       status.order == OrderType::patrol || status.order == OrderType::wander,
            .roam = agent.roam,
            .tile = status.tile,
            .at = status.location,
            .drawn_at = middle_of_body(status.drawn_at, kinds()[agent.kind]),
            .heading = status.heading,
            .velocity = status.velocity,
            .goal = status.goal,
            .cost_paid = agent.paid_before + status.cost_paid,
            .replans = agent.replans,
            .arrival = status.arrival,
            .turn = status.turn,
            .order = status.order,
            .orders_queued = status.orders_queued,
            .breaks = status.breaks};
}

AgentId Simulation::id_of(std::size_t index) const {
    return state_->population.agents()[index].id;
}

Point Simulation::tile_of(std::size_t index) const {
    return state_->navigator().tile(state_->population.agents()[index].handle);
}

bool Simulation::has_agent(AgentId id) const {
    return state_->population.find(id) != nullptr;
}

std::optional<AgentView> Simulation::find_agent(AgentId id) const {
    const Agent* const first = state_->population.agents().data();
    const Agent* const found = state_->population.find(id);
    return found != nullptr ? std::optional(agent(found - first)) : std::nullopt;
}

std::vector<Order> Simulation::orders_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    return agent != nullptr ? state_->orders_of(*agent) : std::vector<Order>{};
}

AgentRoute Simulation::route_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    if (agent == nullptr) return {};
    return {state_->navigator().route(agent->handle),
            agent->plans.empty() ? settings().search : agent->plans.back().options};
}

std::optional<Location> Simulation::aim_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    if (agent == nullptr || !settings().steer) return std::nullopt;
    const std::optional<Location> aim = state_->navigator().next_waypoint(agent->handle);
    return aim ? std::optional(middle_of_body(*aim, kinds()[agent->kind])) : std::nullopt;
}

std::vector<PlanRecord> Simulation::plans_of(AgentId id) const {
    const Agent* const agent = state_->population.find(id);
    return agent != nullptr ? agent->plans : std::vector<PlanRecord>{};
}

double Simulation::cost_paid() const {
    double paid = state_->paid_by_removed;
    for (const Agent& agent : state_->population.agents())
        paid += state_->navigator().status(agent.handle).cost_paid;
    return paid;
}

std::vector<NumberedAgent> Simulation::State::numbered_agents() const {
    std::vector<NumberedAgent> all;
    all.reserve(population.agents().size());
    OrderPool pool;
    for (const Agent& agent : population.agents()) {
        const pathing::AgentStatus status = navigator().status(agent.handle);
        all.push_back({{agent.kind,
                        status.location,
                        status.tile,
                        agent.roam,
                        agent.own_speed,
                        agent.paid_before + status.cost_paid,
                        {},
                        status.walled_in,
                        agent.from_spawner},
                       agent.id});
        pool.give(all.back(), orders_of(agent), agent.leaves);
    }
    return all;
}

std::vector<NumberedAgent> Simulation::numbered_agents() const {
    return state_->numbered_agents();
}

std::vector<SavedAgent> Simulation::saved_agents() const {
    return renumbered(numbered_agents());
}

Scene Simulation::scene() const {
    Scene scene{world(), settings(), kinds(), saved_agents()};
    for (Door& door : scene.world.doors) door.skip(ticks());
    for (Spawner& spawner : scene.world.spawners) spawner.offset = spawner.phase_at(ticks());
    return scene;
}

std::uint64_t Simulation::state_hash() const {
    Digest digest;
    digest.add(ticks(), world().map.width(), world().map.height());
    for (const Terrain& terrain : world().palette)
        digest.add(terrain.cost.hundredths(), terrain.wall);
    add_map(digest, world());
    for (const Agent& agent : state_->population.agents()) {
        const pathing::StageStatus status = state_->stage.status(agent.handle);
        digest.add(agent.id, agent.kind, status.state, agent.roam, agent.replans);
        for (const double number : {status.speed, agent.paid_before + status.cost_paid})
            digest.add(number);
        digest.add(status.goal);
        digest.add(status.drawn_at);
        digest.add(status.location);
        if (status.shares_field) continue;
        for (const Location point : state_->navigator().route(agent.handle).points)
            digest.add(point);
    }
    return digest.value();
}

}  // namespace wayfare
