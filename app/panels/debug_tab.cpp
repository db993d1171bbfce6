#include "app/panels/debug_tab.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/panels/widgets.hpp"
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

void DebugTab::set_mode(DebugMode mode) {
    mode_ = mode;
    editor_.show_marker_search = mode == DebugMode::off;
}

std::optional<WatchedTrip> DebugTab::trip() const {
    if (agent_) {
        WatchedTrip trip = agent_->trip;
        if (refusal(trip.options, *editor_.simulation().grid(trip.kind))) trip.options = {};
        return trip;
    }
    const Annotations& placed = editor_.annotations;
    if (!placed.start || !placed.goal) return std::nullopt;
    WatchedTrip trip{*placed.start, *placed.goal, 0, editor_.simulation().settings().search};
    if (trip.options.algorithm == pathing::Algorithm::automatic) {
        trip.options.algorithm = pathing::Algorithm::astar;
    }
    return trip;
}

void DebugTab::show_trip() {
    const std::optional<WatchedTrip> watched = trip();
    if (!watched) return;
    const Rect ends = block_between(on_level(watched->from, 0), on_level(watched->to, 0));
    editor_.camera.level = level_of(watched->from);
    const int margin = std::max(std::max(ends.width, ends.height) / 2, 24);
    editor_.wanted_view = intersection(ends.grown(margin), editor_.world().map.bounds());
}

void DebugTab::draw_ends(const MapPainter& painter) const {
    if (!agent_) return;
    painter.badge(centre_of(agent_->trip.from), "s", colours::accent);
    painter.badge(centre_of(agent_->trip.to), "g", colours::accent);
}

void DebugTab::command_issued(const Command& command) {
    const Simulation& simulation = editor_.simulation();
    if (agent_ && (simulation.grid(agent_->trip.kind) == nullptr ||
                   is_one_of<command::RemoveKind, command::RemoveLevel>(command))) {
        agent_.reset();
    }
    const auto* const set = std::get_if<command::Set>(&command);
    if (agent_ && set != nullptr) {
        const bool asked_anew = set->algorithm || set->heuristic || set->weight || set->weighting;
        WatchedTrip& trip = agent_->trip;
        trip.options = options_of_plan(
            simulation, trip, asked_anew ? pathing::Algorithm::astar : trip.options.algorithm);
    }
}

void DebugTab::scene_closing() {
    agent_.reset();
    set_mode(DebugMode::off);
}

void DebugTab::watch_agent(AgentId id) {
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

void DebugTab::mode_buttons() {
    const float width = ui::shared_width(2);
    const auto toggle = [&](ui::Words label, DebugMode mode, ui::Words tip) {
        if (ui::button(label, tip + " Press it again to stop.", {width, mode_ == mode})) {
            set_mode(mode_ == mode ? DebugMode::off : mode);
        }
    };
    toggle("Step through", DebugMode::stepping,
           "Watch one search, a tile at a time, forwards or backwards.");
    ui::same_line();
    toggle("Compare", DebugMode::comparing, "Run up to four ways of searching side by side.");
}

void DebugTab::trip_buttons() {
    const std::optional<WatchedTrip> watched = trip();
    if (watched) {
        ui::readout(agent_ ? fmt::format("Agent {}", agent_->id) : "Markers",
                    spell(watched->from) + " to " + spell(watched->to),
                    "The trip that is searched for. Select an agent to watch its trip instead.");
    } else {
        ui::note("Place the start and the goal with the Markers tool (M), or select an agent.",
                 Tone::warning);
    }
    if (!agent_ && editor_.selection.empty()) return;
    const float width = ui::shared_width(2);
    if (ui::button("Use the markers", "Watch the trip between the start and goal markers.",
                   {.width = width, .enabled = agent_.has_value()})) {
        agent_.reset();
        show_trip();
    }
    ui::same_line();
    if (ui::button("Use selected agent",
                   "Watch the search behind the first selected agent's latest plan, run again on "
                   "the map as it is now.",
                   {.width = width, .enabled = !editor_.selection.empty()})) {
        watch_agent(editor_.selection.front());
    }
}

void DebugTab::panel(Tab tab) {
    if (tab != Tab::debug) return;
    mode_buttons();
    if (mode_ != DebugMode::off) return trip_buttons();
    ui::note(
        "Step through a search to see g, h and f on each tile, or compare several on the same "
        "trip. Both work on the markers' trip, or on a selected agent's.");
}

void DebugTab::windows() {
    if (mode_ == DebugMode::off || editor_.tab == Tab::debug) return;
    const Rect area = editor_.map_area;
    ui::begin_card("debugging", Spot(area.right(), area.y) + Spot{-0.8F, 0.8F} * ui::em(), {1, 0});
    if (ui::button(mode_ == DebugMode::stepping ? "Stepping through" : "Comparing",
                   "Go back to the controls in the Debug tab.")) {
        editor_.tab = Tab::debug;
    }
    ui::same_line();
    if (ui::icon_button(Icon::close, "Stop debugging", "Stop, and show the map as usual.")) {
        set_mode(DebugMode::off);
    }
    ui::end_card();
}

}  // namespace wayfare
