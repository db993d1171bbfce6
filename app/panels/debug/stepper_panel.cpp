#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <limits>

#include "app/overlays/stepper.hpp"
#include "app/panels/debug/debug_panels.hpp"
#include "app/panels/widgets/figure_table.hpp"
#include "app/tools/tile_asker.hpp"
#include "engine/study/narration.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

constexpr std::array<ui::FigureColumn, 5> open_list_columns{{
    {"Tile", "Its column and row. A star marks one reached from the goal's end.", 0.25F},
    {"g", "The cost of the cheapest way to the tile found so far.", 0.4F},
    {"h", "The heuristic's guess of the cost that is left.", 0.59F},
    {"f", "What the list is ordered by. For A* it is g plus the weight times h.", 0.78F},
    {"Parent", "The tile that this one is reached from.", 1},
}};

class StepperPanel : public Feature {
public:
    StepperPanel(Editor& editor, Stepper& stepper)
        : stepper_(stepper),
          playhead_(stepper.playhead()),
          asker_(editor.toolbox().add<TileAsker>(
              editor,
              ToolFace{.name = "Run until",
                       .help = "Click the tile to run until, or right-click to back out.",
                       .shelf = Shelf::none},
              [this](Point tile) { playhead_.run_until(tile); })) {
        const auto step = [&editor, &stepper](int steps) {
            return [&editor, &stepper, steps] {
                editor.side_panel().show(Tab::debug);
                stepper.step_by(steps);
            };
        };
        editor.shortcuts().add({"PageUp", "Step a search back", step(-1), true});
        editor.shortcuts().add({"PageDown", "Step a search forward", step(1), true});
    }

    void update(double /*seconds*/) override {
        if (stepper_.timeline() == nullptr) asker_.set_asking(false);
    }

    void panel(Tab tab) override {
        if (tab != Tab::debug || stepper_.timeline() == nullptr) return;
        ui::readout("Search", describe(stepper_.trip().options),
                    "Change it in the Search tab, and the steps are recorded again.");
        if (!stepper_.was_guided())
            ui::note("The map is still being studied, so this search looks at more tiles.");
        transport();
        sliders();
        legend();
        story();
        open_list();
    }

private:
    void transport() {
        const int step = playhead_.step();
        const bool more = step < stepper_.timeline()->log().steps();
        const auto key = [step](Icon icon, ui::Words name, ui::Words tip, bool chosen,
                                bool enabled) {
            const ui::OnlyIf available(
                enabled, step == 0 ? "the search is at its beginning." : "the search has ended.");
            const bool pressed = ui::icon_button(icon, name, tip, chosen);
            ui::same_line();
            return pressed;
        };
        if (key(Icon::to_start, "First step", "Go back to the beginning.", false, step > 0)) {
            playhead_.seek(0);
        }
        if (key(Icon::step_back, "Step back", "Take back one expansion (Page Up).", false,
                step > 0)) {
            stepper_.step_by(-1);
        }
        const bool playing = playhead_.playing();
        if (key(playing ? Icon::pause : Icon::play, "Play search",
                playing ? "Stop at this step." : "Play the search, at the speed below.", playing,
                true)) {
            playing ? playhead_.pause() : playhead_.play();
        }
        if (key(Icon::step, "Step forward", "Expand the next tile (Page Down).", false, more))
            stepper_.step_by(1);
        if (key(Icon::to_end, "Last step", "Go to the end of the search.", false, more)) {
            playhead_.seek(std::numeric_limits<int>::max());
        }
        if (key(Icon::target, "Run until",
                "Run until a tile is expanded: press this, then click it.", asker_.asking(),
                true)) {
            asker_.set_asking(!asker_.asking());
        }
        if (ui::button("Close up",
                       "Zoom in until tiles show g, h and f, and keep each step in view.",
                       {ui::shared_width(1), stepper_.is_close_up()})) {
            stepper_.set_close_up(!stepper_.is_close_up());
        }
    }

    void sliders() {
        const int last = stepper_.timeline()->log().steps();
        const std::string shown =
            "%.0f of " + ui::grouped(last) + (stepper_.timeline()->done() ? "" : " so far");
        int step = playhead_.step();
        if (ui::slider(
                "Step", step, {0, static_cast<double>(last), shown.c_str()},
                "How many tiles are expanded. Drag along the search, or Ctrl and click to type.")) {
            playhead_.seek(step);
        }
        double& speed = playhead_.steps_per_second;
        ui::slider("Play at", speed,
                   {0.2, 1e6, speed < 10 ? "%.1f steps a second" : "%.0f steps a second", true},
                   "How fast the search plays.");
    }

    static void legend() {
        static const std::array<ui::Swatch, 4> swatches{
            {{"open", colours::open_tile, "Reached, and waiting in the open list."},
             {"expanded", colours::closed_tile, "Its neighbours have been looked at."},
             {"last step", colours::accent, "The tile expanded last, and the way to it."},
             {"route", colours::route, "What the search has found at its end."}}};
        ui::legend(swatches);
    }

    void story() {
        // Its room is kept, so that the list below stands still from step to step.
        const float below = ImGui::GetCursorPosY() + 5.4F * ui::em();
        ui::text(narrate(*stepper_.timeline(), playhead_.step()));
        ui::explain("Last step", "What the last step did. Its tile has a yellow frame on the map.");
        ImGui::SetCursorPosY(std::max(below, ImGui::GetCursorPosY()));
    }

    void open_list() {
        const SearchLog& log = stepper_.timeline()->log();
        const int step = playhead_.step();
        const OpenFront& front = stepper_.open_front();
        ui::readout("Open list", ui::grouped(front.total) + (front.total == 1 ? " tile" : " tiles"),
                    "The tiles that wait to be expanded, lowest f first and then lowest h.");
        ui::figure_headings(open_list_columns);
        const auto room =
            static_cast<int>(ImGui::GetContentRegionAvail().y / ui::figure_row_height());
        const int rows = std::min<int>(std::max(room - 1, 6), front.nodes.size());
        for (int row = 0; row < rows; ++row) {
            const pathing::SearchNode& node = front.nodes[row];
            const bool next = step < log.steps() && log.expanded_at(step + 1).tile == node.tile &&
                              log.expanded_at(step + 1).backward == node.backward;
            const int decimals = node.f < 10'000 && node.g < 10'000 ? 2 : 0;
            const std::array cells{spell(node.tile) + (node.backward ? "*" : ""),
                                   spell_cost(node.g, decimals), spell_cost(node.h, decimals),
                                   spell_cost(node.f, decimals),
                                   node.parent == node.tile ? "none" : spell(node.parent)};
            if (ui::figure_row(
                    fmt::format("Open tile {}", row + 1), open_list_columns, cells,
                    next ? "This is expanded next. Click to look at it." : "Click to look at it.",
                    next ? colours::accent : colours::text)) {
                stepper_.look_closely_at(node.tile);
            }
            if (ImGui::IsItemHovered()) stepper_.point_at(node.tile);
        }
        if (const std::int64_t rest = front.total - rows; rest > 0) {
            ui::note("and " + ui::grouped(rest) + " more");
        }
    }

    Stepper& stepper_;
    Playhead& playhead_;
    TileAsker& asker_;
};

}  // namespace

void add_stepper_panel(Editor& editor, Debugger& debugger) {
    editor.add_feature<StepperPanel>(editor, editor.add_feature<Stepper>(editor, debugger));
}

}  // namespace wayfare
