#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/editor/advice.hpp"
#include "app/overlays/marker_search.hpp"
#include "app/overlays/overlays.hpp"
#include "app/panels/features.hpp"
#include "app/panels/search/setting_controls.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/study/option_text.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

std::string describe_outcome(const pathing::Result& result, bool is_exact) {
    switch (result.status) {
        case pathing::Status::start_blocked:
            return "S is on a wall";
        case pathing::Status::goal_blocked:
            return "G is on a wall";
        default:
            if (result.path.empty()) return "no route";
            return fmt::format("costs {:.2f}{}", result.cost, is_exact ? ", the best" : "");
    }
}

class SearchPanel : public Feature {
public:
    SearchPanel(Editor& editor, const MarkerSearch& markers) : editor_(editor), markers_(markers) {}

    void panel(Tab tab) override {
        if (tab == Tab::build) {
            ui::heading("Routes");
            ui::setting("weight", editor_);
            advice();
            progress();
            marker_readouts();
        } else if (tab == Tab::search) {
            algorithm();
            ui::heading("Markers");
            marker_readouts();
            if (editor_.annotations().start && editor_.annotations().goal)
                ui::checkbox(
                    "Show the explored tiles", editor_.preferences().show_explored,
                    "Mark the tiles that the search from S to G looked at. The bright rim is "
                    "where it would have gone on.");
            if (ui::section("Movement", "Which steps agents may take, and how routes are shaped.",
                            true)) {
                movement();
            }
            if (ui::section("Time and memory",
                            "How much planning may take, and what it remembers of the map.",
                            true)) {
                budget_and_guides();
            }
            progress();
        }
    }

    void draw(const MapPainter& painter) override {
        const Simulation& simulation = editor_.simulation();
        if (show_blocks_) draw_blocks(painter, *simulation.guides());
        if (show_sectors_) draw_sectors(painter, *simulation.guides());
        if (const pathing::FlowField* field = show_flow_ ? shown_field() : nullptr) {
            draw_flow(painter, *field);
        }
        if (show_landmarks_) draw_landmarks(painter, *simulation.guides());
    }

private:
    const Settings& settings() const { return editor_.simulation().settings(); }

    /// The field of the first selected agent, or else the first that there is.
    const pathing::FlowField* shown_field() const {
        const Simulation& simulation = editor_.simulation();
        const auto agent = editor_.selection().empty()
                               ? std::nullopt
                               : simulation.find_agent(editor_.selection().ids().front());
        const auto fields = simulation.flow_fields(agent ? agent->kind : 0);
        for (const pathing::FlowField* field : fields) {
            if (agent && field->goal() == agent->goal) return field;
        }
        return fields.empty() ? nullptr : fields.front();
    }

    void algorithm() {
        ui::heading("Search");
        for (const char* name : ui::search_settings) ui::setting(name, editor_);
        advice();
        if (settings().search.algorithm == pathing::Algorithm::automatic) {
            ui::readout(
                "It chose", choices_of_auto(),
                "The share of plans that each algorithm has made since the map was opened.");
        }
    }

    std::string choices_of_auto() const {
        const auto& plans = editor_.simulation().statistics().plans_by_algorithm;
        const std::int64_t total = std::accumulate(plans.begin(), plans.end(), std::int64_t{0});
        std::vector<std::string> shares;
        for (std::size_t i = 0; i < plans.size(); ++i) {
            if (plans[i] * 100 <= total) continue;
            shares.push_back(fmt::format("{} {}%", title_of(static_cast<pathing::Algorithm>(i)),
                                         plans[i] * 100 / total));
        }
        return shares.empty() ? "nothing yet" : fmt::format("{}", fmt::join(shares, ", "));
    }

    void advice() const {
        const Advice promise = promise_in_words(settings());
        ui::note(promise.words, promise.warns ? Tone::warning : Tone::plain);
        const auto weakness =
            weak_heuristic(settings(), editor_.world(), *editor_.simulation().grid());
        if (weakness) ui::note(*weakness, Tone::warning);
        const AgentCounts& agents = editor_.simulation().statistics().last_tick.agents;
        if (agents.sharing > 0 && agents.outdated == 0 && settings().search.weight > 1 &&
            settings().search.algorithm == pathing::Algorithm::automatic) {
            ui::note(
                fmt::format("{} agents are in a crowd so large that it shares the best "
                            "route. Choose A* to have each use the weight.",
                            ui::grouped(agents.sharing)));
        }
    }

    void marker_readouts() const {
        if (!editor_.annotations().start || !editor_.annotations().goal) {
            return ui::note("Place S and G with the Markers tool (M) to watch a search.");
        }
        const auto& answer = markers_.answer();
        const pathing::Promise promise =
            promise_of(markers_.options(), editor_.simulation().grid()->movement());
        ui::readout(
            "From S to G",
            answer ? describe_outcome(*answer, promise.exact() && !promise.any_angle) : "searching",
            "The route between the two markers, found by " + describe(markers_.options()) +
                ". Drag them on the map.");
        const auto fresh = markers_.fresh_expanded();
        ui::readout(fresh ? "Expanded to repair" : "Tiles expanded",
                    ui::grouped(markers_.expanded()),
                    "How many tiles that search looked at: the measure of its work.");
        if (fresh) {
            ui::readout("A fresh search", ui::grouped(*fresh),
                        "How many tiles the same search expands when it starts from nothing.");
        }
        if (editor_.preferences().show_explored && markers_.expanded() > 0) ui::search_legend();
    }

    void progress() const {
        const TickStatistics& tick = editor_.simulation().statistics().last_tick;
        if (tick.agents.outdated > 0) {
            ui::progress(
                1 - 1.0 * tick.agents.outdated / std::max(tick.agents.total, 1),
                ui::grouped(tick.agents.outdated) + " agents are still on their old routes",
                "They keep walking, and re-plan as the budget allows.");
        }
        if (tick.guide_progress < 1) {
            ui::progress(tick.guide_progress, "Learning the map, to find routes faster",
                         "Routes are found meanwhile too, and are as good. They only take longer.");
        }
    }

    void movement() {
        for (const char* name : {"diagonals", "diagonal_length", "neighbours", "smoothing",
                                 "turn_cost", "wall_clearance"})
            ui::setting(name, editor_);
    }

    void budget_and_guides() {
        const Setting& budget = setting_called("budget");
        double milliseconds = static_cast<double>(settings().budget) / work_per_millisecond;
        if (ui::slider(std::string(budget.label), milliseconds,
                       {0.01, budget.range.usual_most / work_per_millisecond, "%.2f ms", true},
                       std::string(budget.help))) {
            editor_.edit(command::Set{{"budget", std::round(milliseconds * work_per_millisecond)}});
        }
        const Setting& memory = setting_called("guide_memory");
        int mebibytes = static_cast<int>(
            guide_options(settings()).memory_on(*editor_.simulation().grid()) >> 20);
        if (const ui::OnlyIf available(lack_of_effect(memory.name, settings(), {}));
            ui::slider(std::string(memory.label), mebibytes,
                       {8, memory.range.usual_most, "%.0f MiB", true}, std::string(memory.help))) {
            editor_.edit(command::Set{{"guide_memory", mebibytes}});
        }
        overlay_boxes();
    }

    void overlay_boxes() {
        using pathing::Algorithm;
        const pathing::SearchOptions& search = settings().search;
        const auto box = [&](const char* label, bool& shown, Algorithm user, bool is_kept,
                             const char* tip) {
            const ui::OnlyIf available(
                shown || is_kept || search.algorithm == user ||
                    search.algorithm == Algorithm::automatic,
                "this search keeps none. Choose " + title_of(user) + " or Automatic.");
            ui::checkbox(label, shown, tip);
        };
        const bool has_landmarks = search.heuristic == pathing::Heuristic::landmarks;
        box("Blocks", show_blocks_, Algorithm::blocks, has_landmarks,
            "Show the blocks that exact searches cross at a stroke. They are red where a search "
            "must sweep the tiles instead.");
        ui::second_column();
        box("Landmarks", show_landmarks_, Algorithm::blocks, has_landmarks,
            "Show the far tiles whose true costs guide searches. They are grey until they are "
            "ready.");
        box("Sectors", show_sectors_, Algorithm::sectors, false,
            "Show the sectors, and closer up their portals. They are red while they await repair.");
        ui::second_column();
        box("Flow", show_flow_, Algorithm::flow_field, false,
            "Show the arrows of a flow field that agents share: the selected agent's, if it has "
            "one.");
        if (show_flow_ && shown_field() == nullptr) {
            ui::note(
                "No flow field is in use. Send many agents to one goal, or choose Flow field.");
        }
    }

    Editor& editor_;
    const MarkerSearch& markers_;
    bool show_blocks_ = false;
    bool show_landmarks_ = false;
    bool show_sectors_ = false;
    bool show_flow_ = false;
};

}  // namespace

void add_search_panel(Editor& editor, const MarkerSearch& markers) {
    editor.add_feature<SearchPanel>(editor, markers);
}

}  // namespace wayfare
