#include "app/overlays/debugger.hpp"

#include <algorithm>

#include "engine/study/narration.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

/// The options of a plan by `algorithm`, under settings that may leave the choice to `auto`.
pathing::SearchOptions options_of_plan(const Simulation& simulation, const WatchedTrip& trip,
                                       pathing::Algorithm algorithm) {
    const Settings& settings = simulation.settings();
    if (settings.search.algorithm != pathing::Algorithm::automatic) return settings.search;
    if (algorithm == pathing::Algorithm::flow_field) return {.algorithm = algorithm};
    // Whatever else sends a trip to the sectors, a long enough backlog does.
    const std::size_t backlog = algorithm == pathing::Algorithm::sectors ? SIZE_MAX : 0;
    return choose_search(*simulation.guides(trip.kind), settings.search, trip.from, trip.to,
                         backlog);
}

}  // namespace

void Debugger::set_mode(DebugMode mode) {
    mode_ = mode;
    markers_.set_drawn(mode == DebugMode::off);
}

std::optional<WatchedTrip> Debugger::trip() const {
    if (agent_) {
        WatchedTrip trip = agent_->trip;
        if (refusal(trip.options, *editor_.simulation().grid(trip.kind))) trip.options = {};
        return trip;
    }
    const Annotations& placed = editor_.annotations();
    if (!placed.start || !placed.goal) return std::nullopt;
    WatchedTrip trip{*placed.start, *placed.goal, 0, editor_.simulation().settings().search};
    if (trip.options.algorithm == pathing::Algorithm::automatic) {
        trip.options.algorithm = pathing::Algorithm::astar;
    }
    return trip;
}

void Debugger::show_trip() {
    const std::optional<WatchedTrip> watched = trip();
    if (!watched) return;
    const Rect ends = block_between(on_level(watched->from, 0), on_level(watched->to, 0));

    const int margin = std::max(std::max(ends.width, ends.height) / 2, 24);
    editor_.view().show(on_level(intersection(ends.grown(margin), editor_.world().map.bounds()),
                                 level_of(watched->from)));
}

void Debugger::draw_ends(const MapPainter& painter) const {
    if (!agent_) return;
    painter.badge(centre_of(agent_->trip.from), "s", colours::accent);
    painter.badge(centre_of(agent_->trip.to), "g", colours::accent);
}

void Debugger::command_issued(const Command& command) {
    const Simulation& simulation = editor_.simulation();
    if (agent_ && (simulation.grid(agent_->trip.kind) == nullptr ||
                   is_one_of<command::RemoveKind, command::RemoveLevel>(command))) {
        agent_.reset();
    }
    const auto* const set = std::get_if<command::Set>(&command);
    if (agent_ && set != nullptr) {
        const bool asked_anew = set->has("algorithm") || set->has("heuristic") ||
                                set->has("weight") || set->has("weighting");
        WatchedTrip& trip = agent_->trip;
        trip.options = options_of_plan(
            simulation, trip, asked_anew ? pathing::Algorithm::astar : trip.options.algorithm);
    }
}

void Debugger::grids_closing() {
    agent_.reset();
    set_mode(DebugMode::off);
}

void Debugger::watch_markers() {
    agent_.reset();
    show_trip();
}

void Debugger::watch_agent(AgentId id) {
    const Simulation& simulation = editor_.simulation();
    const AgentView agent = simulation.find_agent(id).value();
    const std::vector<PlanRecord> plans = simulation.plans_of(id);
    const bool planned =
        !plans.empty() && agent.state != AgentState::waiting && agent.state != AgentState::stranded;
    WatchedTrip trip{planned ? plans.back().from : agent.tile, agent.goal, agent.kind};
    trip.options = options_of_plan(simulation, trip,
                                   planned ? plans.back().algorithm : pathing::Algorithm::astar);
    agent_ = {id, trip};
    show_trip();
}

}  // namespace wayfare
