#include "engine/sim/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/sim/packing.hpp"
#include "engine/sim/pricing.hpp"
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

    last.work = stage.advance(1.0 / ticks_per_second);
    last.planning_ms = milliseconds_since(start);
    take_in_newcomers();
    for (const pathing::AgentEvent& event : navigator().events()) take_in(event);
    if (navigator().queues().is_new) chokes.add(navigator().queues());
    std::vector<Agent*> left;
    for (const pathing::Leaver& leaver : stage.leavers()) {
        paid_by_removed += leaver.cost_paid;
        left.push_back(population.find(leaver.agent));
    }
    if (!left.empty()) population.remove(left);

    for (int index = 0; index < stage.kind_count(); ++index) {
        if (const auto kind = stage.kind_handle(index))
            last.guide_progress =
                std::min(last.guide_progress, navigator().guides(*kind).progress());
    }
    last.agents = navigator().counts();
    statistics.expanded += last.expanded;
    last.tick_ms = milliseconds_since(start);
    statistics.tick_microseconds.add(std::llround(last.tick_ms * 1000));
    ++ticks;
}

void Simulation::State::take_in_newcomers() {
    for (const pathing::Newcomer& newcomer : stage.newcomers()) {
        Spawner& spawner = world.spawners[newcomer.spawner];
        spawner.sent = stage.spawners()[newcomer.spawner].sent;
        Agent& agent = population.add(newcomer.agent);
        agent.kind = kind_of(spawner, kinds);
        agent.leaves = spawner.leave;
        agent.from_spawner = true;
        if (spawner.speed_spread > 0 && navigator().contains(agent.handle))
            agent.own_speed =
                std::clamp(navigator().status(agent.handle).speed, min_speed, max_speed);
        agent.ordered_at = ticks;
    }
}

void Simulation::State::take_in(const pathing::AgentEvent& event) {
    using Type = pathing::AgentEvent::Type;
    const auto waited = static_cast<int>(std::lround(event.waited * ticks_per_second));
    Agent* const agent = population.find(event.agent);
    if (event.type == Type::set_off) {
        if (agent != nullptr) agent->has_set_off = true;
        statistics.wait_ticks.add(waited);
        statistics.last_tick.longest_wait = std::max(statistics.last_tick.longest_wait, waited);
        return;
    }
    if (event.type == Type::unblocked) return statistics.blocked_wait_ticks.add(waited);

    if (agent == nullptr) return;
    if (event.type == Type::broke) take_in_breach(kinds[agent->kind], event.tile);
    if (event.type == Type::planned || event.type == Type::replanned) record(*agent, event.plan);
    if (event.type == Type::replanned) {
        ++agent->replans;
        ++statistics.replans;
    }
    if (event.type == Type::arrived)
        statistics.last_tick.arrivals.push_back(
            {agent->id, event.arrival.outcome, agent->has_set_off});
    // One that starts on its goal has made no trip.
    if (event.type == Type::arrived && agent->has_set_off) {
        ++statistics.arrivals;
        statistics.trip_ticks += ticks + 1 - std::exchange(agent->ordered_at, ticks + 1);
    }
    // The stage gives a roamer its next goal.
    if (agent->roam != Roaming::no &&
        (event.type == Type::arrived || event.type == Type::stranded)) {
        agent->leaves = false;
        agent->ordered_at = ticks + 1;
    }
}

/// The stage has taken a wall or a shut door out of its grids, and the world follows.
void Simulation::State::take_in_breach(const Kind& kind, Point tile) {
    if (can_break(kind, world, tile)) {
        world.map.set(tile, {*find_open_ground(world.palette)});
        world_log.record({.area = {tile.x, tile.y, 1, 1}});
        reprice({tile.x, tile.y, 1, 1});
    }
    std::vector<Rect> opened;
    for (const Door& door : world.doors) {
        if (door.area().contains(tile) && !door.timetable && !door.open &&
            (!door.kinds || std::ranges::count(*door.kinds, kind.name) > 0))
            opened.push_back(door.area());
    }
    for (Door& door : world.doors) {
        if (!door.timetable && std::ranges::count(opened, door.area()) > 0) door.open = true;
    }
    if (!opened.empty()) follow_passages();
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
const pathing::QueueCount& Simulation::queues() const {
    return state_->navigator().queues();
}
pathing::Version Simulation::world_version() const {
    return state_->world_log.version();
}
std::size_t Simulation::agent_count() const {
    return state_->population.size();
}
float Simulation::traffic(Point tile) const {
    return state_->stage.traffic(tile);
}

std::span<const pathing::Change> Simulation::world_changes_since(pathing::Version version) const {
    return state_->world_log.since(version);
}

const pathing::Grid* Simulation::grid(KindId kind) const {
    const std::optional<int> index = state_->index_of(kind);
    return index ? state_->stage.kind(*index).grid.get() : nullptr;
}

const pathing::Guides* Simulation::guides(KindId kind) const {
    const std::optional<int> index = state_->index_of(kind);
    const auto handle = index ? state_->stage.kind_handle(*index) : std::nullopt;
    return handle ? &state_->navigator().guides(*handle) : nullptr;
}

std::vector<const pathing::FlowField*> Simulation::flow_fields(KindId kind) const {
    if (guides(kind) == nullptr) return {};
    return state_->navigator().flow_fields(*state_->stage.kind_handle(*state_->index_of(kind)));
}

}  // namespace wayfare
