#include "engine/sim/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/sim/places.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/sim/state.hpp"

namespace wayfare {

void Simulation::State::tick() {
    using Clock = std::chrono::steady_clock;
    const auto milliseconds_since = [](Clock::time_point start) {
        return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    const Clock::time_point start = Clock::now();
    TickStatistics& last = statistics.last_tick = {};

    for (const Rect area : traffic.cool(ticks)) reprice(area);
    send_waves();
    // The budget is meant for two cores.
    last.work = navigator.advance({.seconds = 1.0 / ticks_per_second,
                                   .work = settings.budget,
                                   .work_per_thread = (settings.budget + 1) / 2});
    last.planning_ms = milliseconds_since(start);
    for (const Point tile : navigator.tiles_entered()) traffic.enter(tile);
    for (const pathing::AgentEvent& event : navigator.events()) take_in(event);
    watch_queues();
    let_agents_leave();
    send_roamers_on();

    std::vector<const pathing::Grid*> grids(maps.size());
    for (std::size_t kind = 0; kind < maps.size(); ++kind) {
        if (!maps[kind]) continue;
        grids[kind] = &maps[kind]->grid;
        last.guide_progress =
            std::min(last.guide_progress, navigator.guides(maps[kind]->handle).progress());
    }
    if (settings.crowds && !settings.solid)
        crowd_.jostle(population.agents, navigator, grids, ticks);

    last.agents = navigator.counts();
    statistics.expanded += last.expanded;
    last.tick_ms = milliseconds_since(start);
    statistics.tick_microseconds.add(std::llround(last.tick_ms * 1000));
    ++ticks;
}

void Simulation::State::take_in(const pathing::AgentEvent& event) {
    using Type = pathing::AgentEvent::Type;
    const auto waited = static_cast<int>(std::lround(event.waited * ticks_per_second));
    if (event.type == Type::set_off) {
        statistics.wait_ticks.add(waited);
        statistics.last_tick.longest_wait = std::max(statistics.last_tick.longest_wait, waited);
        return;
    }
    if (event.type == Type::unblocked) return statistics.blocked_wait_ticks.add(waited);

    Agent* const agent = population.find(event.agent);
    if (agent == nullptr) return;
    if (event.type == Type::planned || event.type == Type::replanned) record(*agent, event.plan);
    if (event.type == Type::replanned) {
        ++agent->replans;
        ++statistics.replans;
    }
    if (event.type == Type::arrived) {
        count_arrival(*agent);
        if (agent->roam != Roaming::no) {
            idle_roamers_.push_back(agent->id);
        } else if (agent->order->leave) {
            leavers_.push_back(agent);
        }
    }
}

void Simulation::State::count_arrival(Agent& agent) {
    // One that starts on its goal has made no trip.
    if (agent.plans.empty()) return;
    ++statistics.arrivals;
    statistics.last_arrival = ticks + 1;
    statistics.trip_ticks += ticks + 1 - std::exchange(agent.ordered_at, ticks + 1);
}

/// Solid agents leave a few steps before their goal, or its one tile would be every level's worst
/// choke.
void Simulation::State::let_agents_leave() {
    constexpr int steps = 2;
    std::erase_if(bound_to_leave_, [&](AgentId id) {
        return population.find(id) == nullptr || !population.find(id)->order->leave;
    });
    if (settings.solid) {
        for (const AgentId id : bound_to_leave_) {
            Agent& agent = *population.find(id);
            if (agent.roam != Roaming::no) continue;
            const pathing::AgentStatus status = navigator.status(agent.handle);
            if (status.state != AgentState::moving ||
                !Rect{status.goal.x, status.goal.y, 1, 1}.grown(steps).contains(status.tile))
                continue;
            const std::vector<Point> way = navigator.route(agent.handle).tiles;
            if (way.empty() || way.size() > steps + 1 || way.back() != status.goal) continue;
            count_arrival(agent);
            leavers_.push_back(&agent);
        }
    }
    if (!leavers_.empty()) remove_agents(std::exchange(leavers_, {}));
}

void Simulation::State::watch_queues() {
    for (const pathing::Holdup& holdup : navigator.holdups())
        chokes.add(holdup, static_cast<double>(ticks + 1) / ticks_per_second);
    if (!settings.solid || settings.congestion == 0) return;
    for (const Point tile : navigator.tiles_entered()) tolls_.enter(tile);
    // Each agent is looked at in its turn.
    for (auto place = static_cast<std::size_t>(ticks % Tolls::look_period);
         place < population.agents.size(); place += Tolls::look_period) {
        const pathing::AgentStatus status = navigator.status(population.agents[place].handle);
        if (status.queues)
            tolls_.stand(status.tile, status.speed * Tolls::look_period / ticks_per_second);
    }
    if (ticks % Tolls::period == 0) lay_tolls(tolls_.update());
}

void Simulation::State::lay_tolls(const std::vector<Point>& tiles) {
    for (const std::unique_ptr<KindMap>& map : maps) {
        if (!map) continue;
        for (const Point tile : tiles) map->grid.set_toll(tile, tolls_.at(tile));
    }
}

void Simulation::State::record(Agent& agent, const pathing::Plan& plan) {
    constexpr std::size_t plans_kept = 4;
    ++statistics.last_tick.planned;
    statistics.last_tick.expanded += plan.expanded;
    ++statistics.plans_by_algorithm[static_cast<std::size_t>(plan.algorithm)];
    if (agent.plans.size() == plans_kept) agent.plans.erase(agent.plans.begin());
    agent.plans.push_back({plan, ticks, settings.search});
    agent.plans.back().options.algorithm = plan.algorithm;
}

/// A roamer with nowhere to go stays listed, and looks again at each tick.
void Simulation::State::send_roamers_on() {
    for (const AgentId id : std::exchange(idle_roamers_, {})) {
        Agent* const agent = population.find(id);
        if (agent == nullptr || agent->roam == Roaming::no) continue;
        const pathing::AgentStatus status = navigator.status(agent->handle);
        // It may have been painted over, and be cut off from where it had arrived.
        if (!status.steps_aside &&
            (status.state == AgentState::moving || status.state == AgentState::waiting))
            continue;
        const Point goal = choose_goal(maps[agent->kind]->grid, world.towns, status.tile,
                                       agent->roam, agent->random);
        if (goal == status.tile) {
            idle_roamers_.push_back(id);
        } else {
            give_order(*agent, goal, {});
        }
    }
}

Simulation::Simulation(Scene scene, int threads) {
    if (const auto reason = refusal(scene)) throw Refused(*reason);
    state_ = std::make_unique<State>(std::move(scene), threads);
}

Simulation::~Simulation() = default;

void Simulation::apply(const Command& command) {
    if (const auto reason = refusal(command, world(), kinds(), settings(), agent_count()))
        throw Refused(*reason);
    std::visit(
        [this]<typename One>(const One& one) {
            if constexpr (std::is_same_v<One, command::Resize>) {
                state_ = state_->resized(one);
            } else {
                state_->apply(one);
            }
        },
        command);
}

void Simulation::tick() {
    state_->tick();
}
std::int64_t Simulation::ticks() const {
    return state_->ticks;
}
const World& Simulation::world() const {
    return state_->world;
}
const Settings& Simulation::settings() const {
    return state_->settings;
}
const std::vector<Kind>& Simulation::kinds() const {
    return state_->kinds;
}
const Statistics& Simulation::statistics() const {
    return state_->statistics;
}
const Chokes& Simulation::chokes() const {
    return state_->chokes;
}
pathing::Version Simulation::world_version() const {
    return state_->world_log.version();
}
std::size_t Simulation::agent_count() const {
    return state_->population.agents.size();
}
float Simulation::traffic(Point tile) const {
    return state_->traffic.busyness(tile);
}

std::span<const pathing::Change> Simulation::world_changes_since(pathing::Version version) const {
    return state_->world_log.since(version);
}

const pathing::Grid* Simulation::grid(KindId kind) const {
    return kind < state_->maps.size() && state_->maps[kind] ? &state_->maps[kind]->grid : nullptr;
}

const pathing::Guides* Simulation::guides(KindId kind) const {
    return grid(kind) != nullptr ? &state_->navigator.guides(state_->maps[kind]->handle) : nullptr;
}

std::vector<const pathing::FlowField*> Simulation::flow_fields(KindId kind) const {
    if (grid(kind) == nullptr) return {};
    return state_->navigator.flow_fields(state_->maps[kind]->handle);
}

}  // namespace wayfare
