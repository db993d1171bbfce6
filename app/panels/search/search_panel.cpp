#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "app/editor/advice.hpp"
#include "app/overlays/marker_search.hpp"
#include "app/overlays/overlays.hpp"
#include "app/panels/features.hpp"
#include "app/panels/search/search_options.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/sim/refusals.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

constexpr auto diagonal_tips = std::to_array<const char*>({
    "No diagonal steps.",
    "Only where both tiles beside the step are open.",
    "Where at least one tile beside the step is open.",
    "Even between two walls.",
});

constexpr auto smoothing_tips = std::to_array<const char*>({
    "From tile to tile.",
    "Straight lines, wherever they cost no more.",
    "Those lines, with rounded corners.",
    "One flowing curve along those lines.",
});

std::string describe_outcome(const pathing::Result& result) {
    switch (result.status) {
        case pathing::Status::start_blocked:
            return "S is on a wall";
        case pathing::Status::goal_blocked:
            return "G is on a wall";
        default:
            return result.path.empty() ? "no route" : fmt::format("costs {:.2f}", result.cost);
    }
}

class SearchPanel : public Feature {
public:
    SearchPanel(Editor& editor, const MarkerSearch& markers) : editor_(editor), markers_(markers) {}

    void panel(Tab tab) override {
        if (tab == Tab::build) {
            ui::heading("Routes");
            double weight = settings().search.weight;
            if (ui::weight_slider(weight)) editor_.change_settings({.weight = weight});
            advice();
            marker_readouts();
            progress();
        } else if (tab == Tab::search) {
            algorithm();
            ui::heading("Markers");
            marker_readouts();
            ui::checkbox("Show the explored tiles", editor_.preferences().show_explored,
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

    static command::Set as_command(const pathing::SearchOptions& search) {
        return {search.algorithm, search.heuristic, search.weight, search.weighting};
    }

    std::optional<std::string> refusal_of(const command::Set& set) const {
        return refusal(changed(settings(), set), editor_.simulation().kinds(),
                       editor_.world().is_flat());
    }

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
        pathing::SearchOptions search = settings().search;
        if (ui::search_options(search, [this](const pathing::SearchOptions& tried) {
                return refusal_of(as_command(tried));
            })) {
            editor_.change_settings(as_command(search));
        }
        advice();
        if (settings().search.algorithm == pathing::Algorithm::automatic) {
            ui::readout(
                "Auto chose", choices_of_auto(),
                "The share of plans that each algorithm has made since the map was opened.");
        }
    }

    std::string choices_of_auto() const {
        const auto& plans = editor_.simulation().statistics().plans_by_algorithm;
        const std::int64_t total = std::accumulate(plans.begin(), plans.end(), std::int64_t{0});
        std::vector<std::string> shares;
        for (std::size_t i = 0; i < plans.size(); ++i) {
            if (plans[i] * 100 <= total) continue;
            shares.push_back(fmt::format("{} {}%", pathing::Names<pathing::Algorithm>::all[i],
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
        const int sharing = editor_.simulation().statistics().last_tick.agents.sharing;
        if (sharing > 0 && settings().search.weight != 1) {
            ui::note(
                fmt::format("The weight does not steer the {} agent{} whose goal many share: one "
                            "search finds the best way for all. Choose astar to have each search.",
                            ui::grouped(sharing), sharing == 1 ? "" : "s"));
        }
    }

    void marker_readouts() const {
        if (!editor_.annotations().start || !editor_.annotations().goal) {
            return ui::note("Place S and G with the Markers tool (M) to watch a search.");
        }
        const auto& answer = markers_.answer();
        ui::readout("From S to G", answer ? describe_outcome(*answer) : "searching",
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

    template <typename Enum>
    void rule(ui::Words label, Enum value, std::optional<Enum> command::Set::*member, ui::Words tip,
              std::span<const char* const> tips = {}) {
        const auto setting = [member](Enum option) {
            command::Set set;
            set.*member = option;
            return set;
        };
        if (ui::choice(label, value, tip, tips,
                       [&](Enum option) { return refusal_of(setting(option)); }))
            editor_.change_settings(setting(value));
    }

    void movement() {
        pathing::Movement rules = settings().movement;
        rule("Diagonals", rules.diagonals, &command::Set::diagonals,
             "When a diagonal step may pass the corner of a wall.", diagonal_tips);
        rule("Diagonal is", rules.diagonal_length, &command::Set::diagonal_length,
             "The length of a diagonal step: the true one, or the textbook's 1.4.");
        rule("Neighbours", rules.neighbours, &command::Set::neighbours,
             "4 is straight steps only, 8 adds diagonals, and 16 adds knight's moves.");
        rule("Smoothing", settings().smoothing, &command::Set::smoothing,
             "How routes are shaped once they are found.", smoothing_tips);
        if (ui::turn_cost_slider(rules.turn_cost))
            editor_.change_settings({.turn_cost = rules.turn_cost});
        if (ui::wall_clearance_slider(rules.wall_clearance))
            editor_.change_settings({.wall_clearance = rules.wall_clearance});
    }

    void budget_and_guides() {
        double milliseconds = static_cast<double>(settings().budget) / work_per_millisecond;
        if (ui::slider("Budget", milliseconds, {0.01, 16, "%.2f ms", true},
                       "About how long each tick may spend on planning. With less, agents wait "
                       "longer for their routes.")) {
            editor_.edit(command::Set{.budget = std::llround(milliseconds * work_per_millisecond)});
        }
        int memory = static_cast<int>(
            guide_options(settings()).memory_on(*editor_.simulation().grid()) >> 20);
        if (ui::slider("Memory", memory, {8, 1024, "%.0f MiB", true},
                       "The most that each kind's blocks may take, and again its flow fields. "
                       "Until you set it, it follows the size of the map.")) {
            editor_.edit(command::Set{.guide_memory = memory});
        }
        ui::checkbox(
            "Blocks", show_blocks_,
            "Show the blocks that exact searches cross at a stroke. They are kept for blocks, "
            "landmarks and auto, and are red where a search must sweep the tiles instead.");
        ui::second_column();
        ui::checkbox("Landmarks", show_landmarks_,
                     "Show the far tiles whose true costs guide searches. They are kept for the "
                     "blocks, and are grey until they are ready.");
        ui::checkbox("Sectors", show_sectors_,
                     "Show the sectors, and closer up their portals. They are kept for sectors and "
                     "auto, and are red while they await repair.");
        ui::second_column();
        ui::checkbox("Flow", show_flow_,
                     "Show the arrows of a flow field that agents share: the selected agent's, if "
                     "it has one.");
        if (show_flow_ && shown_field() == nullptr) {
            ui::note(
                "No flow field is in use. Send many agents to one goal, or choose flow-field.");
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
