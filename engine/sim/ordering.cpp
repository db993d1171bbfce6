// What the commands about agents do to a simulation.

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/packing.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/state.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

/// Whether an agent of a kind could be put on a tile.
bool has_room_at(Point tile, const pathing::Stage& stage, int kind_index) {
    const std::optional<pathing::KindHandle> kind = stage.kind_handle(kind_index);
    return kind ? stage.navigator().has_room(tile, *kind)
                : stage.kind(kind_index).grid->is_open(tile);
}

bool has_room_for(int count, const pathing::Stage& stage, int kind_index) {
    const Extent map = stage.kind(kind_index).grid->extent();
    for (int level = 0; level < map.levels; ++level) {
        const Rect all = map.bounds(level);
        for (int y = all.y; y < all.bottom(); ++y) {
            for (int x = 0; x < all.width; ++x) {
                if (has_room_at({x, y}, stage, kind_index) && --count == 0) return true;
            }
        }
    }
    return false;
}

/// A different random tile for each agent of a spawn with `not_in`, or as many as there are.
std::vector<Point> starts_for(const command::Spawn& spawn, const pathing::Stage& stage,
                              int kind_index) {
    const pathing::Grid& grid = *stage.kind(kind_index).grid;
    const Rect map = grid.bounds();
    std::vector<bool> is_barred(map.area());
    for (const Rect block : spawn.not_in) {
        const Rect part = intersection(block, map);
        for (int y = part.y; y < part.bottom(); ++y)
            std::fill_n(is_barred.begin() + std::int64_t{y} * map.width + part.x, part.width, true);
    }
    std::vector<Point> starts;
    Random random(scramble(spawn.seed));
    std::uint64_t seen = 0;
    const auto offer = [&](Point tile) {
        if ((map.contains(tile) && is_barred[std::int64_t{tile.y} * map.width + tile.x]) ||
            !grid.can_stand_on(tile) || !has_room_at(tile, stage, kind_index))
            return;
        // Reservoir sampling: each tile so far is as likely as any other to be among them.
        const std::uint64_t place = random.next() % ++seen;
        if (std::ssize(starts) < spawn.count) {
            starts.push_back(tile);
            std::swap(starts.back(), starts[place]);
        } else if (place < starts.size()) {
            starts[place] = tile;
        }
    };
    for (int level = 0; level < grid.extent().levels; ++level)
        for_each_tile(grid.extent().bounds(level), offer);
    return starts;
}

/// The same agents as `spawn` has, on each of `starts` in turn.
std::vector<pathing::AgentHandle> spawn_on(const std::vector<Point>& starts, pathing::Spawn spawn,
                                           pathing::Stage& stage) {
    std::vector<pathing::AgentHandle> added;
    const int count = std::exchange(spawn.count, 1);
    spawn.scatter = 0;
    for (int i = 0; i < count; ++i) {
        spawn.at = starts[i % starts.size()];
        std::ranges::copy(stage.spawn(spawn), std::back_inserter(added));
    }
    return added;
}

}  // namespace

void Simulation::State::apply(const command::Spawn& spawn) {
    if (spawn.count == 0) return;
    const auto kind = static_cast<KindId>(spawn.kind ? place_of(kinds, *spawn.kind) : 0);
    const int index = use(kind);
    const bool picks_starts = !spawn.not_in.empty();
    const auto starts = picks_starts ? starts_for(spawn, stage, index) : std::vector<Point>{};
    const bool takes_room = settings.is_solid() && !kinds[kind].body.passes_through;
    const bool is_closed = stage.kind(index).grid->cheapest().is_wall() ||
                           (picks_starts && starts.empty() && !takes_room);
    if (is_closed || (takes_room && (picks_starts ? std::ssize(starts) < spawn.count
                                                  : !has_room_for(spawn.count, stage, index)))) {
        drop_unused_kinds();
        throw Refused(is_closed
                          ? fmt::format("no tile is open to a {}: paint some that it can enter",
                                        kinds[kind].name)
                          : fmt::format("the map has no room for {} more solid agents: spawn fewer",
                                        spawn.count));
    }
    const pathing::Spawn group{index,
                               spawn.count,
                               spawn.at,
                               spawn.scatter,
                               spawn.to,
                               spawn.nearest,
                               afterwards_of(spawn.roam, spawn.leave),
                               spawn.speed,
                               spawn.seed};
    for (const pathing::AgentHandle handle :
         picks_starts ? spawn_on(starts, group, stage) : stage.spawn(group)) {
        Agent& agent = population.add(handle);
        agent.kind = kind;
        agent.roam = spawn.roam;
        agent.own_speed = spawn.speed;
        agent.leaves = spawn.leave;
        agent.ordered_at = ticks;
    }
}

void Simulation::State::apply(const command::Give& give) {
    if (const auto reason = unknown_agent(give.order, population.spawned())) throw Refused(*reason);
    const Order order = with_handles(clipped({give.order}, world.map.extent()).front());
    if (order.type != give.order.type) return;
    std::vector<Agent*> agents = listed(give.agents);
    // One that is listed twice must not queue the order twice.
    std::ranges::sort(agents);
    agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
    for (const Agent* agent : agents) {
        if (give.queue &&
            navigator().status(agent->handle).orders_queued + 1U >= Order::most_queued)
            throw Refused(fmt::format("agent {} has {} orders, which is the limit", agent->id,
                                      Order::most_queued));
    }
    for (Agent* agent : agents) {
        if (std::ranges::count(order.agents, agent->handle) > 0) continue;
        agent->roam = Roaming::no;
        agent->leaves = give.leave;
        agent->from_spawner = false;
        give_order(*agent, order, give.queue);
    }
}

void Simulation::State::apply(const command::Roam& roam) {
    for (Agent* agent : listed(roam.agents)) {
        agent->roam = roam.roam;
        agent->from_spawner = false;
        const pathing::AgentStatus status = navigator().status(agent->handle);
        const bool is_endless = status.order != OrderType::go || status.orders_queued > 0;
        // One that is to roam next takes a goal in the next tick.
        if (roam.roam != Roaming::no && (is_endless || status.state > AgentState::waiting))
            stop(*agent);
        stage.set_afterwards(agent->handle, afterwards_of(agent->roam, agent->leaves));
    }
}

void Simulation::State::apply(const command::Remove& remove) {
    remove_agents(listed(remove.agents));
    drop_unused_kinds();
}

void Simulation::State::apply(const command::Replan& replan) {
    for (const Agent* agent : listed(replan.agents)) stage.navigator().replan(agent->handle);
}

/// Agents that have been removed are left out, and an order to follow one becomes a stop.
Order Simulation::State::with_handles(Order order) const {
    for (const pathing::AgentHandle named : std::exchange(order.agents, {})) {
        if (const Agent* const other = population.find(named.index))
            order.agents.push_back(other->handle);
    }
    return order.type == OrderType::follow && order.agents.empty() ? Order{} : order;
}

std::vector<Order> Simulation::State::orders_of(const Agent& agent) const {
    std::vector<Order> orders = stage.orders(agent.handle);
    for (Order& order : orders) {
        for (pathing::AgentHandle& other : order.agents) other = naming(population.id_of(other));
    }
    return orders;
}

void Simulation::State::give_order(Agent& agent, const Order& order, bool queue) {
    const Order before = stage.orders(agent.handle).front();
    stage.set_afterwards(agent.handle, afterwards_of(agent.roam, agent.leaves));
    queue ? stage.queue(agent.handle, order) : stage.give(agent.handle, order);
    if (stage.orders(agent.handle).front() != before) agent.ordered_at = ticks;
}

/// These name other agents by their numbers. With none, the agent stops.
void Simulation::State::give_orders(Agent& agent, const std::vector<Order>& orders) {
    if (orders.empty()) stop(agent);
    for (const Order& order : orders)
        give_order(agent, with_handles(order), &order != orders.data());
}

void Simulation::State::stop(Agent& agent) {
    agent.leaves = false;
    give_order(agent, {}, false);
}

std::vector<Agent*> Simulation::State::listed(const std::optional<std::vector<AgentId>>& ids) {
    std::vector<Agent*> agents;
    if (!ids) {
        agents.reserve(population.agents().size());
        for (Agent& agent : population.agents()) agents.push_back(&agent);
        return agents;
    }
    for (const AgentId id : *ids) {
        if (Agent* const agent = population.find(id)) agents.push_back(agent);
    }
    return agents;
}

void Simulation::State::remove_agents(const std::vector<Agent*>& agents) {
    for (const Agent* agent : agents) {
        if (!navigator().contains(agent->handle)) continue;
        paid_by_removed += navigator().status(agent->handle).cost_paid;
        stage.navigator().remove(agent->handle);
    }
    population.remove(agents);
}

}  // namespace wayfare
