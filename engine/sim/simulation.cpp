#include "engine/sim/simulation.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "engine/sim/refusals.hpp"
#include "engine/sim/state.hpp"
#include "engine/sim/walking.hpp"

namespace wayfare {

void Simulation::State::tick() {
    using Clock = std::chrono::steady_clock;
    const auto milliseconds_since = [](Clock::time_point start) {
        return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    const Clock::time_point start = Clock::now();
    Statistics& statistics = population.statistics;
    statistics.last_tick = {};

    for (const Rect area : traffic.cool(population.now)) lay_footings(area);
    for_each_habitat([](Habitat& habitat, KindId kind) { habitat.review.notice_edits(kind); });
    plan();
    statistics.last_tick.planning_ms = milliseconds_since(start);

    walk_agents(population, habitats, traffic, world.towns);
    if (settings.crowds) crowd_.jostle(population, habitats, kinds);

    TickStatistics& last = statistics.last_tick;
    for_each_habitat([&](Habitat& habitat, KindId /*kind*/) {
        if (last.outdated == 0) habitat.planner.drop_needless_fields();
        last.queued += habitat.planner.queued();
        last.guide_progress = std::min(last.guide_progress, habitat.planner.guides().progress());
    });
    statistics.expanded += last.expanded;
    last.tick_ms = milliseconds_since(start);
    statistics.tick_microseconds.add(std::llround(last.tick_ms * 1000));
    ++population.now;
}

/// Shares the budget among the kinds in use. What one leaves goes to those after it, and they take
/// turns at coming last.
void Simulation::State::plan() {
    std::vector<KindId> in_use;
    for_each_habitat([&](Habitat& /*habitat*/, KindId kind) { in_use.push_back(kind); });
    std::ranges::rotate(in_use, in_use.begin() + population.now % std::ssize(in_use));
    std::ranges::stable_partition(
        in_use, [&](KindId kind) { return habitats[kind]->planner.queued() == 0; });

    pathing::Work& spent = population.statistics.last_tick.work;
    for (std::size_t i = 0; i < in_use.size(); ++i) {
        Habitat& habitat = *habitats[in_use[i]];
        const pathing::Work share = std::max<pathing::Work>(
            1, (settings.budget - spent) / static_cast<pathing::Work>(in_use.size() - i));
        const pathing::Work reviewing = habitat.review.advance(in_use[i], share / 4 + 1);
        spent += reviewing +
                 habitat.planner.advance(std::max(share - reviewing, share / 2 + 1), workers_);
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
    std::visit([this](const auto& one) { state_->carry_out(one); }, command);
}

void Simulation::tick() {
    state_->tick();
}
std::int64_t Simulation::ticks() const {
    return state_->population.now;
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
    return state_->population.statistics;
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
    return kind < state_->habitats.size() && state_->habitats[kind] ? &state_->habitats[kind]->grid
                                                                    : nullptr;
}

const pathing::Guides* Simulation::guides(KindId kind) const {
    return grid(kind) != nullptr ? &state_->habitats[kind]->planner.guides() : nullptr;
}

std::vector<const pathing::FlowField*> Simulation::flow_fields(KindId kind) const {
    if (grid(kind) == nullptr) return {};
    return state_->habitats[kind]->planner.fields().all();
}

}  // namespace wayfare
