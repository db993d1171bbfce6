// How the parts of a Navigator that point at one another are saved, loaded, and checked against
// each other. What they only cache, such as Kind::targets, is left out.
//
// A snapshot can be taken between an edit and the navigator's next look at the grid. So tiles are
// checked against Kind::known_map(). Goals and routes that were given up may lie on any level.

#include "pathing/navigate/archiving.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

void archive_goal(Archive& io, Goal& goal, Extent map) {
    std::vector<Rect> parts(goal.parts().begin(), goal.parts().end());
    double range = goal.range();
    Goal::Line line = goal.line();
    io(parts, range);
    io.choice(line, Goal::Line::walk);
    if (!io.loading() || !io.require(!parts.empty())) return;
    const Goal loaded = Goal::of_parts(std::move(parts)).with(range, line);
    if (io.require(!refusal(loaded, with_all_levels(map)))) goal = loaded;
}

void archive_events(Archive& io, std::vector<AgentEvent>& events) {
    if (io.copied(events)) return;
    io.each(events, [&](AgentEvent& event) {
        Plan& plan = event.plan;
        io.choice(event.type, AgentEvent::Type::broke);
        io.choice(plan.reason, PlanReason::timetable);
        io.choice(plan.algorithm, Algorithm::blocks);
        io.choice(event.arrival.outcome, Outcome::stopped);
        io(event.agent, event.arrival.goal_index);
        io.points(plan.from, event.tile);
        io.amounts(plan.expanded);
        archive_figures(io, event.waited, plan.cost);
    });
}

void archive_route(Archive& io, std::shared_ptr<const Route>& route, const void* scope,
                   Extent map) {
    if (io.in_memory()) return io.kept(route);
    io.shared(
        route, scope, [] { return std::make_shared<Route>(); },
        [&](Route& loaded) { loaded.archive(io, map); });
}

/// Its kind has had its turn, and holds every field that anything else does.
void archive_field(Archive& io, std::shared_ptr<SharedField>& field, const SharedFields* owner) {
    io.shared(
        field, owner, [] { return nullptr; }, [](SharedField& /*field*/) {});
}

void archive_request(Archive& io, std::optional<PlanRequest>& request) {
    if (!io.pass(request.has_value())) return;
    if (io.loading()) request.emplace();
    io.choice(request->reason, PlanReason::timetable);
    io.choice(request->priority, Priority::urgent);
    io.within(request->misses, 0, PlanRequest::most_misses);
    io(request->replaces, request->target);
}

void archive_estimate(Archive& io, RouteEstimate& estimate, const Grid& grid) {
    io.balances(estimate.progress_on_arrival, estimate.tolerance, estimate.rise);
    io(estimate.doors_seen_to, estimate.meets_doors, estimate.is_last_resort, estimate.settings,
       estimate.obstacles_seen_to, estimate.goes_round);
    io.within(estimate.wall_after, 0, std::numeric_limits<int>::max() / 4);
    if (!io.pass(estimate.head_start.has_value())) return;
    auto& start = io.loading() ? estimate.head_start.emplace() : *estimate.head_start;
    Point origin = start.origin;
    io.tile(origin, with_all_levels(grid.extent()));
    start.origin = origin;
    io.amounts(start.paid);
}

/// Whether agents can plan on one grid for the other.
bool has_the_same_steps(const StoredGrid& stored, const Grid& grid) {
    const Movement rules = grid.movement();
    return stored.map == grid.extent() && stored.body_width == grid.body_width() &&
           stored.movement.diagonals == rules.diagonals &&
           stored.movement.diagonal_length == rules.diagonal_length &&
           stored.movement.neighbours == rules.neighbours;
}

}  // namespace

void SharedField::archive(Archive& io, const SharedFields& owner, Extent map) {
    io(field);
    std::vector<std::pair<std::pair<Point, int>, std::shared_ptr<const Route>>> listed(
        stretches.begin(), stretches.end());
    io.each(listed, [&](auto& stretch) {
        io(stretch.first);
        archive_route(io, stretch.second, &owner, map);
        // One that led nowhere would be walked again and again, in no time.
        const Route* const route = stretch.second.get();
        const Point start = stretch.first.first;
        io.require(!io.failed() && route != nullptr && (*route)[0].is_centre_of(start) &&
                   route->tile(route->last()) != start);
    });
    if (io.loading()) stretches = {listed.begin(), listed.end()};
}

void SharedFields::archive(Archive& io, Extent map) {
    std::vector<Goal> goals(fields_.size());
    std::ranges::transform(fields_, goals.begin(), [](const auto& entry) { return entry.first; });
    io(turn_, waiting);
    io.each(goals, [&](Goal& goal) {
        archive_goal(io, goal, map);
        if (!io.require(goals.size() <= most_fields + 1 && !fields_.contains(goal))) return;
        std::shared_ptr<SharedField>& shared = fields_[goal];
        io.shared(
            shared, this, [&] { return std::make_shared<SharedField>(grid_, goal); },
            [&](SharedField& field) { field.archive(io, *this, map); });
        io.require(shared && shared->goal == goal);
    });
}

void Kind::archive(Archive& io, Kind* former, Workers& workers) {
    io.versions(grid, seen);
    io(terms, setting_off, awaiting_guides, restless_until);
    io.within(edited_at, 0, never);
    io.choice(readiness, Readiness::ready);
    io.within(levels, 1, max_levels);
    const bool was_reset = grid.reset_since(seen);
    if (!io.require(was_reset || levels == grid.extent().levels)) return;
    fields.archive(io, known_map());
    index.archive(io, known_map(), former != nullptr ? &former->index : nullptr);
    new_walls.archive(io, known_map());
    guides.archive(io, former != nullptr ? &former->guides : nullptr, workers);

    const auto archive_copy = [&](std::unique_ptr<MapCopy>& copy, MapCopy* before) {
        if (!io.pass(copy != nullptr)) return;
        if (io.in_memory()) {
            if (io.loading())
                copy = before != nullptr ? std::make_unique<MapCopy>(std::move(before->grid))
                                         : std::make_unique<MapCopy>(grid);
            copy->grid.archive_in_memory(io);
        } else if (io.loading()) {
            StoredGrid stored;
            stored.archive(io, newest_version);
            // After a reset it is dropped before it is used.
            if (!io.require(!stored.refusal() && stored.map == known_map() &&
                            (was_reset || has_the_same_steps(stored, grid))))
                return;
            copy = std::make_unique<MapCopy>(grid);
            copy->grid.become(stored);
        } else {
            copy->grid.stored().archive(io, newest_version);
        }
        copy->grid.archive_history(io);
        copy->guides.archive(io, nullptr, workers);
    };
    archive_copy(steady, former != nullptr ? former->steady.get() : nullptr);
    if (steady) io(steady_until);
    archive_copy(obstacle_map, former != nullptr ? former->obstacle_map.get() : nullptr);
}

/// In a snapshot, each agent's order and speed are there already, from the lasting part.
void Agents::archive(Archive& io, std::span<const KindView> kinds, Agents* former) {
    io.choice(walkers_.solid_mover, MoverType::steering);
    io(settings_, with_standing_trips, committed);
    io.indices(walkers_.displaced, slots());
    io.tiles(walkers_.entered, with_all_levels(kinds.front().map));
    obstacles.archive(io, kinds.front().map, now());
    archive_events(io, events);
    if (io.in_memory()) {
        // The grids need not be the same ones.
        const std::vector<const Grid*> grids = walkers_.grids;
        io.copied(walkers_);
        io.copied(free_);
        walkers_.grids = grids;
        return former != nullptr ? rewind_table(io, kinds, *former) : keep_table(io, kinds);
    }
    for (AgentIndex index = 0; index < slots() && !io.failed(); ++index) {
        io(agents_[index].request_serial, walkers_[index].way_serial);
        if (!exists(index)) continue;
        archive_agent(io, index, kinds[walkers_[index].kind]);
        archive_corridor(io, index, kinds[walkers_[index].kind]);
        if (!io.loading() || io.failed()) continue;
        const Agent& agent = agents_[index];
        // One that stands before a wall takes any new route.
        const bool would_stand_for_good = agent.state == State::waiting && agent.request &&
                                          !agent.request->replaces &&
                                          walkers_[index].corridor.is_open();
        io.require(is_consistent(index) && !would_stand_for_good &&
                   (!agent.travelling() || agent.trip.type != Trip::Type::none));
        count(index, 1);
        count_traveller(index, 1);
    }
}

/// The trip starts as the agent's first order would have it. Any other goal is one tile.
void Agents::archive_trip(Archive& io, AgentIndex index, Extent map) {
    Trip& trip = agents_[index].trip;
    const Trip::Type first_type = trip.type;
    io.choice(trip.type, Trip::Type::patrol);
    io(trip.nearest, trip.goes_on, trip.is_in_group, trip.spreads, trip.tries);
    if (io.pass(trip.goal.is_tile() || trip.is_standing())) {
        Point anchor = trip.goal.anchor();
        io.tile(anchor, map);
        if (io.loading())
            trip.goal = trip.is_standing() ? Goal(anchor).with(trip.goal.range(), trip.goal.line())
                                           : anchor;
    }
    if (io.pass(trip.place.has_value()))
        io.tile(trip.place ? *trip.place : trip.place.emplace(), map);
    if (io.pass(trip.arrival.has_value())) {
        Arrival& arrival = trip.arrival ? *trip.arrival : trip.arrival.emplace();
        io.choice(arrival.outcome, Outcome::stopped);
        io(arrival.goal_index);
    }
    io.require(trip.type == first_type || (first_type == Trip::Type::go && !trip.is_standing()));
    io.within(agents_[index].throttle, least_throttle, 1);
}

void Agents::archive_agent(Archive& io, AgentIndex index, const KindView& kind) {
    Agent& agent = agents_[index];
    Walker& walker = walkers_[index];
    const Grid& grid = grid_of(index);
    archive_trip(io, index, with_all_levels(kind.map));
    walker.archive(io, kind.map, now());
    if (io.pass(walkers_.is_off_its_leg(index))) {
        if (io.loading()) walkers_.places.resize(slots());
        walkers_.places[index].archive(io, kind.map);
        io.require(mover_for(index) == MoverType::steering);
    }
    if (io.loading()) walker.mover = mover_for(index);
    if (io.loading() && walker.keeps_to_route())
        walker.rate = rate_at(agent.pace() * agent.throttle);
    // A solid agent that got a corridor in the middle of a frame may be overdue.
    io.within(walkers_.dues[index], walker.keeps_to_route() ? now() : 0, never);

    io.choice(agent.state, State::buried);
    io(agent.hindrance.steps_aside, agent.hindrance.jammed, agent.falls_short, agent.planned,
       agent.goal_rests_from, agent.reported, agent.keeps_up);
    if (const std::optional<Point> at = agent.reported) {
        const Rect reach = Rect{}.grown((max_levels + 1) * level_pitch * units_per_tile);
        io.require(reach.contains(*at) && kind.map.contains(tile_at(*at)));
    }
    io.within(agent.ordered_at, 0, now());
    io.within(agent.waiting_since, 0, now());
    archive_time_or_never(io, agent.blocked_since, now());
    archive_request(io, agent.request);
    agent.stall_guard.archive(io, now());
    archive_estimate(io, agent.estimate, grid);
    archive_ties(io, index, kind);
    io.require(!agent.escape || (walker.leg.finished() && agent.escape->covers(walker.tile())));
}

/// What a copy of an agent cannot hold: its versions, and what it shares with other agents.
void Agents::archive_ties(Archive& io, AgentIndex index, const KindView& kind) {
    Agent& agent = agents_[index];
    const Grid& grid = grid_of(index);
    io.versions(grid, agent.estimate.planned_on, agent.estimate.reviewed_to);
    if (!io.pass(agent.field || agent.escape || (agent.request && agent.request->field))) return;
    archive_field(io, agent.field, kind.fields);
    if (agent.request) archive_field(io, agent.request->field, kind.fields);
    io.shared(
        agent.escape, &grid,
        [&] { return std::make_shared<WallEscape>(grid, std::span<ShortTile>()); },
        [&](WallEscape& escape) { io(escape); });
}

void Agents::archive_corridor(Archive& io, AgentIndex index, const KindView& kind) {
    Agent& agent = agents_[index];
    Corridor& corridor = walkers_[index].corridor;
    const bool is_open = io.pass(corridor.is_open());
    if (is_open) {
        archive_route(io, agent.route, kind.fields, kind.map);
    } else {
        io.require(!agent.field);
        archive_route(io, agent.route, &agent, with_all_levels(kind.map));
    }
    int cursor = corridor.cursor();
    io.within(cursor, 0, agent.route ? agent.route->last() : std::numeric_limits<int>::max() / 4);
    if (!io.loading() || io.failed()) return;
    corridor = {agent.route.get(), agent.field ? &agent.field->field : nullptr};
    corridor.skip_to(cursor);
    if (!is_open) corridor.close();
}

void Agents::put_back(AgentHandle handle, std::uint16_t kind, double speed, Control control,
                      Trip trip) {
    walkers_[handle.index].generation = handle.generation;
    walkers_[handle.index].kind = kind;
    agents_[handle.index].speed = speed;
    agents_[handle.index].control = control;
    agents_[handle.index].trip = std::move(trip);
}

void PlanJob::archive(Archive& io) {
    io(ticket, estimate.settings, brief.by_clock, brief.is_last_resort);
    io.within(started, 0, agents_.now());
    io.tile(target, with_all_levels(kind_.known_map()));
    archive_goal(io, goal, kind_.known_map());
    io.choice(brief.task, PlanTask::rough);
    io.choice(brief.smoothing, Smoothing::bspline);
    for (int* waypoint : {&origin, &mends_from_, &mends_to_})
        io.within(*waypoint, 0, std::numeric_limits<int>::max() / 4);
    if (!io.loading() || !io.require(ticket.index < agents_.slots())) return;

    io.require(has_been_given(ticket.generation, agents_[ticket.index].request_serial));
    // Otherwise it is dropped before it goes on.
    if (!agents_.holds(ticket) || kind_.grid.reset_since(kind_.seen)) return;
    io.require(agents_.walker(ticket.index).kind == kind_.handle.index &&
               !refusal(brief.smoothing, kind_.grid.movement()));
}

void Planner::archive(Archive& io) {
    constexpr Time longest_frame = 86'400 * time_per_second;
    io(budget_);
    io.within(frame_, 0, longest_frame);
    io.amounts(unbudgeted_work_, rough_lead_);
    io.within(usual_search_work_, 0, Work{1} << 40);
    for (Time& latency : latency_) io.within(latency, 0, agents_.now());
    io.within(steady_map_life_, 0, never / 4);
    archive_loans(io);
    if (io.failed()) return;
    JobArchiving jobs;
    std::map<const Guides*, const Kind*> owners;
    for_each_kind(kinds_, [&](const Kind& kind) {
        owners[jobs.guides.emplace_back(&kind.guides)] = &kind;
        if (kind.steady) owners[jobs.guides.emplace_back(&kind.steady->guides)] = &kind;
        if (kind.obstacle_map) owners[jobs.guides.emplace_back(&kind.obstacle_map->guides)] = &kind;
    });
    jobs.job = [&](std::unique_ptr<Job>& job, const Guides& guides, const SearchOptions& options) {
        if (!io.require(agents_.slots() > 0)) return;
        if (io.loading())
            job = std::make_unique<PlanJob>(Ticket{}, guides, options, agents_, *owners[&guides],
                                            PlanJob::Brief{});
        io(static_cast<PlanJob&>(*job));
    };
    dispatcher_.archive(io, jobs);
}

}  // namespace detail

void Navigator::State::archive(detail::Archive& io, State* former) {
    std::vector<detail::Agents::KindView> views(kinds.size());
    for_each_kind(kinds, [&](detail::Kind& kind) {
        const bool had_it = former != nullptr && kind.handle.index < former->kinds.size();
        detail::Kind* const before = had_it ? former->kinds[kind.handle.index].get() : nullptr;
        kind.archive(io, before != nullptr && &before->grid == &kind.grid ? before : nullptr,
                     *workers);
        views[kind.handle.index] = {kind.known_map(), kind.grid.reset_since(kind.seen),
                                    &kind.fields};
    });
    agents.archive(io, views, former != nullptr ? &former->agents : nullptr);
    if (io.failed()) return;
    io(planner, edit_watcher, order_book, splitter_, turn_);
    io.amounts(work_between_frames_);
    detail::archive_events(io, events);
    io.tiles(tiles_entered, detail::with_all_levels(views.front().map));
    queue_counter.archive(io, views.front().map,
                          agents.walkers().solid_mover != detail::MoverType::along_route);
    if (!io.pass(solid_mover != nullptr) ||
        !io.require(agents.walkers().solid_mover != detail::MoverType::along_route))
        return;
    if (io.loading()) solid_mover = detail::make_solid_mover(agents, agents.walkers(), *workers);
    solid_mover->archive(io, views);
}

}  // namespace wayfare::pathing
