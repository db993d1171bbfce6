// How the parts of a Navigator that point at one another are saved and loaded. What they only
// cache, such as Kind::targets, is left out.

#include <map>

#include "pathing/navigate/archiving.hpp"

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

void archive_route(Archive& io, std::shared_ptr<const Route>& route) {
    io.shared(route, [] { return std::make_shared<Route>(); });
}

/// Its kind has had its turn, and holds every field that anything else does.
template <typename Field>
void archive_field(Archive& io, std::shared_ptr<Field>& field) {
    io.shared(field, [] { return nullptr; });
}

}  // namespace

void archive(Archive& io, Goal& goal) {
    std::vector<Rect> parts(goal.parts().begin(), goal.parts().end());
    double range = goal.range();
    Goal::Line line = goal.line();
    io(parts, range);
    io.choice(line, Goal::Line::walk);
    // An empty area has a refusal().
    if (parts.empty()) parts.emplace_back();
    if (io.loading()) goal = Goal::of_parts(std::move(parts)).with(range, line);
}

void archive(Archive& io, AgentEvent& event) {
    Plan& plan = event.plan;
    io(event.type, event.agent, event.waited, plan.reason, plan.algorithm, plan.from, plan.cost,
       plan.expanded, event.arrival.outcome, event.arrival.goal_index);
}

void archive(Archive& io, PlanRequest& request) {
    io(request.reason, request.priority, request.replaces, request.misses, request.tried_head_start,
       request.target);
    archive_field(io, request.field);
}

void SharedField::archive(Archive& io) {
    io(field, waiting);
    std::vector<std::pair<std::pair<Point, int>, std::shared_ptr<const Route>>> listed(
        stretches.begin(), stretches.end());
    io.each(listed, [&](auto& stretch) {
        io(stretch.first);
        archive_route(io, stretch.second);
    });
    if (io.loading()) stretches = {listed.begin(), listed.end()};
}

void SharedFields::archive(Archive& io) {
    std::vector<Goal> goals(fields_.size());
    std::ranges::transform(fields_, goals.begin(), [](const auto& entry) { return entry.first; });
    io(turn_);
    io.each(goals, [&](Goal& goal) {
        detail::archive(io, goal);
        io.shared(fields_[goal], [&] { return std::make_shared<SharedField>(grid_, goal); });
    });
}

void Kind::archive(Archive& io, const Kind* former, Workers& workers) {
    io.versions(grid.origin(), seen);
    io(terms, levels, fields, index, new_walls);
    guides.archive(io, former != nullptr ? &former->guides : nullptr, workers);
    if (!io.pass(steady != nullptr)) return;
    if (io.loading()) steady = std::make_unique<SteadyMap>(grid, 0);
    StoredGrid stored = io.loading() ? StoredGrid{} : steady->grid.stored();
    stored.archive(io, newest_version);
    if (io.loading()) steady->grid.become(stored);
    steady->grid.archive_history(io);
    steady->guides.archive(io, nullptr, workers);
    io(steady->kept_until);
}

/// Each agent's order and speed are there already, from the lasting part of the snapshot.
void Agents::archive(Archive& io) {
    io(walkers_.are_solid, walkers_.displaced, walkers_.entered, walkers_.holdups);
    io(settings_, with_standing_orders, committed, events);
    for (AgentIndex index = 0; index < slots(); ++index) {
        Agent& agent = agents_[index];
        Walker& walker = walkers_[index];
        io(agent.request_serial, walker.way_serial);
        if (!exists(index)) continue;
        const Grid& grid = grid_of(index);
        RouteEstimate& estimate = agent.estimate;
        io(walker, walkers_.dues[index]);
        io.choice(agent.state, State::buried);
        io(agent.hindrance.steps_aside, agent.hindrance.jammed, agent.falls_short, agent.planned,
           agent.request, agent.stall_guard);
        io(agent.ordered_at, agent.goal_rests_from, agent.waiting_since, agent.blocked_since,
           agent.reported);
        io(estimate.progress_on_arrival, estimate.tolerance, estimate.rise, estimate.doors_seen_to,
           estimate.head_start, estimate.meets_doors, estimate.is_last_resort, estimate.settings);
        io.versions(grid.origin(), estimate.planned_on, estimate.reviewed_to);
        io.shared(agent.escape,
                  [&] { return std::make_shared<WallEscape>(grid, std::span<ShortTile>()); });
        archive_route(io, agent.route);
        archive_field(io, agent.field);
        const int cursor = io.pass(walker.corridor.cursor());
        const bool is_open = io.pass(walker.corridor.is_open());
        if (!io.loading()) continue;
        walker.corridor = {agent.route.get(), agent.field ? &agent.field->field : nullptr};
        walker.corridor.skip_to(cursor);
        if (!is_open) walker.corridor.close();
        count(index, 1);
        count_traveller(index, 1);
    }
}

void Agents::put_back(AgentHandle handle, std::uint16_t kind, double speed, Order order) {
    walkers_[handle.index].generation = handle.generation;
    walkers_[handle.index].kind = kind;
    agents_[handle.index].speed = speed;
    agents_[handle.index].order = std::move(order);
}

void PlanJob::archive(Archive& io) {
    io(ticket, started, target, origin, estimate.settings);
    io(brief.task, brief.lead, brief.smoothing, brief.usual_work, brief.by_clock,
       brief.is_last_resort);
    detail::archive(io, goal);
}

void Planner::archive(Archive& io) {
    io(frames_, frame_, budget_, unbudgeted_work_, usual_search_work_, latency_, steady_map_life_);
    JobArchiving jobs;
    std::map<const Guides*, const Kind*> owners;
    for_each_kind(kinds_, [&](const Kind& kind) {
        owners[jobs.guides.emplace_back(&kind.guides)] = &kind;
        if (kind.steady) owners[jobs.guides.emplace_back(&kind.steady->guides)] = &kind;
    });
    jobs.job = [&](std::unique_ptr<Job>& job, const Guides& guides, const SearchOptions& options) {
        if (io.loading())
            job = std::make_unique<PlanJob>(Ticket{}, guides, options, agents_, *owners[&guides],
                                            PlanJob::Brief{});
        io(static_cast<PlanJob&>(*job));
    };
    dispatcher_.archive(io, jobs);
}

}  // namespace detail

void Navigator::State::archive(detail::Archive& io, const State* former) {
    for_each_kind(kinds, [&](detail::Kind& kind) {
        const bool had_it = former != nullptr && kind.handle.index < former->kinds.size();
        const detail::Kind* const before =
            had_it ? former->kinds[kind.handle.index].get() : nullptr;
        kind.archive(io, before != nullptr && &before->grid == &kind.grid ? before : nullptr,
                     *workers);
    });
    io(agents, planner, edit_watcher, events, tiles_entered, holdups, splitter_,
       work_between_frames_, turn_);
    if (!io.pass(tile_mover != nullptr)) return;
    if (io.loading()) tile_mover = std::make_unique<detail::TileMover>(agents, agents.walkers());
    io(*tile_mover);
}

}  // namespace wayfare::pathing
