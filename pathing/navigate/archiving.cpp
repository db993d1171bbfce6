// How the parts of a Navigator that point at one another are saved and loaded. What they only
// cache, such as Kind::known_goals, is left out.

#include "pathing/navigate/archiving.hpp"

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/plan/plan_job.hpp"
#include "pathing/navigate/state.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

/// A limit, which must mean the same where a size has only 32 bits.
void archive_memory(Archive& io, std::size_t& bytes) {
    const auto stored = io.pass(
        bytes != GuideOptions::by_map_size ? std::optional<std::uint64_t>(bytes) : std::nullopt);
    bytes = stored ? std::min<std::uint64_t>(*stored, std::numeric_limits<std::size_t>::max())
                   : GuideOptions::by_map_size;
}

void archive_route(Archive& io, std::shared_ptr<const Route>& route) {
    io.shared(route, [] { return std::make_shared<Route>(); });
}

/// Its kind has had its turn, and holds every field that anything else does.
template <typename Field>
void archive_field(Archive& io, std::shared_ptr<Field>& field) {
    io.shared(field, [] { return nullptr; });
}

}  // namespace

void archive(Archive& io, NavigatorSettings& settings) {
    io(settings.search, settings.solid);
    io.choice(settings.smoothing, Smoothing::bspline);
    archive_memory(io, settings.guides.landmark_memory);
    archive_memory(io, settings.field_memory);
}

void archive(Archive& io, AgentEvent& event) {
    Plan& plan = event.plan;
    io(event.type, event.agent, event.waited, plan.reason, plan.algorithm, plan.from, plan.cost,
       plan.expanded);
}

void archive(Archive& io, Request& request) {
    io(request.need);
    archive_field(io, request.field);
}

void SharedField::archive(Archive& io) {
    io(field, waiting);
    std::vector<std::pair<Point, std::shared_ptr<const Route>>> listed(pieces.begin(),
                                                                       pieces.end());
    io.each(listed, [&](auto& piece) {
        io(piece.first);
        archive_route(io, piece.second);
    });
    if (io.loading()) pieces = {listed.begin(), listed.end()};
}

void SharedFields::archive(Archive& io) {
    std::vector<Point> goals(fields_.size());
    std::ranges::transform(fields_, goals.begin(), [](const auto& entry) { return entry.first; });
    io(goals, turn_);
    for (const Point goal : goals)
        io.shared(fields_[goal], [&] { return std::make_shared<SharedField>(grid_, goal); });
}

void Kind::archive(Archive& io, const Kind* former, Workers& workers) {
    io.versions(grid.origin(), seen);
    io(terms, levels, fields, index, new_walls);
    guides.archive(io, former != nullptr ? &former->guides : nullptr, workers);
    if (!io.pass(steady != nullptr)) return;
    if (io.loading()) steady = std::make_unique<SteadyMap>(grid, 0);
    const StoredGrid stored = io.pass(io.loading() ? StoredGrid{} : steady->grid.stored());
    if (io.loading()) steady->grid.become(stored);
    steady->grid.archive_history(io);
    steady->guides.archive(io, nullptr, workers);
    io(steady->kept_until);
}

void Agents::archive(Archive& io, std::span<const Grid* const> grids) {
    io(walkers_, dues_, free_, now_, settings_, in_state_, searching_, blocked_, outdated_,
       with_way_, sharing_, travellers_);
    io(solid, displaced, with_standing_orders, committed, events);
    agents_.resize(slots());
    for (AgentIndex index = 0; index < slots(); ++index) {
        Agent& agent = agents_[index];
        Walker& walker = walkers_[index];
        io(agent.request_serial);
        if (!exists(index)) continue;
        const Grid& grid = *grids[walker.kind];
        io(agent.state, agent.falls_short, agent.planned, agent.order, agent.request, agent.lost_at,
           agent.stall_guard);
        io(agent.speed, agent.ordered_at, agent.waiting_since, agent.blocked_since, agent.reported);
        agent.estimate.archive(io, grid);
        archive_route(io, agent.route);
        archive_route(io, agent.lost_route);
        archive_field(io, agent.field);
        io.shared(agent.escape,
                  [&] { return std::make_shared<WallEscape>(grid, std::span<ShortTile>()); });
        walker.route = agent.route.get();
        walker.field = agent.field ? &agent.field->field : nullptr;
    }
}

void PlanJob::archive(Archive& io) {
    io(ticket, started, goal, target, origin, estimate.settings);
    io(brief.task, brief.lead, brief.smoothing, brief.usual_work, brief.minds_doors,
       brief.is_any_angle);
    archive_field(io, brief.field);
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
    std::vector<const Grid*> grids(kinds.size());
    for_each_kind(kinds, [&](detail::Kind& kind) {
        grids[kind.handle.index] = &kind.grid;
        const bool had_it = former != nullptr && kind.handle.index < former->kinds.size();
        const detail::Kind* const before =
            had_it ? former->kinds[kind.handle.index].get() : nullptr;
        kind.archive(io, before != nullptr && &before->grid == &kind.grid ? before : nullptr,
                     *workers);
    });
    agents.archive(io, grids);
    io(planner, edit_watcher, walking, events, tiles_entered, holdups, splitter_,
       work_between_frames_, turn_);
    if (!io.pass(solid != nullptr)) return;
    if (io.loading()) solid = std::make_unique<detail::TileMover>(agents, kinds, planner, walking);
    io(*solid);
}

}  // namespace wayfare::pathing
