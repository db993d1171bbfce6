#include <fmt/format.h>

#include "app/overlays/debugger.hpp"
#include "app/panels/debug/debug_panels.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

/// The head of the Debug tab: whose trip is watched, and in which way.
class DebugTab : public Feature {
public:
    DebugTab(Editor& editor, Debugger& debugger) : editor_(editor), debugger_(debugger) {}

    void panel(Tab tab) override {
        if (tab != Tab::debug) return;
        mode_buttons();
        if (debugger_.mode() != DebugMode::off) return trip_buttons();
        ui::note(
            "Step through a search to see g, h and f on each tile, or compare several on the same "
            "trip. Both work on the markers' trip, or on a selected agent's.");
    }

    void windows() override {
        if (debugger_.mode() == DebugMode::off || editor_.side_panel().shows(Tab::debug)) return;
        const Rect area = editor_.view().area();
        ui::begin_card("debugging", Spot(area.right(), area.y) + Spot{-0.8F, 4.2F} * ui::em(),
                       {1, 0});
        if (ui::button(debugger_.mode() == DebugMode::stepping ? "Stepping through" : "Comparing",
                       "Go back to the controls in the Debug tab.")) {
            editor_.side_panel().show(Tab::debug);
        }
        ui::same_line();
        if (ui::icon_button(Icon::close, "Stop debugging", "Stop, and show the map as usual.")) {
            debugger_.set_mode(DebugMode::off);
        }
        ui::end_card();
    }

private:
    void mode_buttons() {
        const float width = ui::shared_width(2);
        const auto toggle = [&](ui::Words label, DebugMode mode, ui::Words tip) {
            if (ui::button(label, tip + " Press it again to stop.",
                           {width, debugger_.mode() == mode})) {
                debugger_.set_mode(debugger_.mode() == mode ? DebugMode::off : mode);
            }
        };
        toggle("Step through", DebugMode::stepping,
               "Watch one search, a tile at a time, forwards or backwards.");
        ui::same_line();
        toggle("Compare", DebugMode::comparing, "Run up to four ways of searching side by side.");
    }

    void trip_buttons() {
        const std::optional<WatchedTrip> watched = debugger_.trip();
        const std::optional<AgentId> agent = debugger_.agent();
        if (watched) {
            ui::readout(
                agent ? fmt::format("Agent {}", *agent) : "Markers",
                spell(watched->from) + " to " + spell(watched->to),
                "The trip that is searched for. Select an agent to watch its trip instead.");
        } else {
            ui::note("Place the start and the goal with the Markers tool (M), or select an agent.",
                     Tone::warning);
        }
        if (!agent && editor_.selection().empty()) return;
        const float width = ui::shared_width(2);
        if (const ui::OnlyIf available(agent.has_value(), "their trip is the one being watched.");
            ui::button("Use the markers", "Watch the trip between the start and goal markers.",
                       {.width = width})) {
            debugger_.watch_markers();
        }
        ui::same_line();
        if (const ui::OnlyIf available(!editor_.selection().empty(), "no agent is selected.");
            ui::button(
                "Use selected agent",
                "Watch the search behind the first selected agent's latest plan, run again on "
                "the map as it is now.",
                {.width = width})) {
            debugger_.watch_agent(editor_.selection().ids().front());
        }
    }

    Editor& editor_;
    Debugger& debugger_;
};

}  // namespace

void add_debug_tab(Editor& editor, MarkerSearch& markers) {
    Debugger& debugger = editor.add_feature<Debugger>(editor, markers);
    editor.add_feature<DebugTab>(editor, debugger);
    add_stepper_panel(editor, debugger);
    add_comparer_panel(editor, debugger);
}

}  // namespace wayfare
