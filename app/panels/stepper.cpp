#include "app/panels/stepper.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "app/editor/frame_share.hpp"
#include "app/overlays/overlays.hpp"
#include "app/overlays/step_overlay.hpp"
#include "app/panels/figure_table.hpp"
#include "app/panels/search_options.hpp"
#include "engine/study/narration.hpp"

namespace wayfare {
namespace {

constexpr std::size_t most_open_rows = 200;

constexpr std::array<ui::FigureColumn, 5> open_list_columns{{
    {"Tile", "Its column and row. A star marks one reached from the goal's end.", 0.25F},
    {"g", "The cost of the cheapest way to the tile found so far.", 0.4F},
    {"h", "The heuristic's guess of the cost that is left.", 0.59F},
    {"f", "What the list is ordered by. For A* it is g plus the weight times h.", 0.78F},
    {"Parent", "The tile that this one is reached from.", 1},
}};

TileAsker& add_tile_asker(Editor& editor, Playhead& playhead) {
    return static_cast<TileAsker&>(editor.add_tool(std::make_unique<TileAsker>(
        editor,
        ToolFace{.name = "Run until",
                 .help = "Click the tile to run until, or right-click to back out.",
                 .listed = false},
        [&playhead](Point tile) { playhead.run_until(tile); })));
}

}  // namespace

Stepper::Stepper(Editor& editor, DebugTab& tab)
    : editor_(editor), tab_(tab), asker_(add_tile_asker(editor, playhead_)) {
    editor.add_shortcut({"PageUp", "Step a search back", [this] { step_by(-1); }, true});
    editor.add_shortcut({"PageDown", "Step a search forward", [this] { step_by(1); }, true});
}

void Stepper::command_issued(const Command& command) {
    // Settings can change the rules and replace the guides under a recording.
    if (is_one_of<command::Set, command::SetKind, command::RemoveLevel>(command))
        settings_changed_ = true;
}

void Stepper::scene_closing() {
    shown_.reset();
    coming_.reset();
    playhead_.seek(0);
    asker_.set_asking(false);
}

void Stepper::update() {
    const std::optional<WatchedTrip> trip = tab_.trip();
    if (tab_.mode() != DebugMode::stepping || !trip) return scene_closing();
    keep_recording(*trip);
    const int before = playhead_.step();
    if (const auto miss = playhead_.follow(*shown_, editor_.frame_seconds)) editor_.toast(*miss);
    if (follows_ && playhead_.step() != before && playhead_.step() > 0) {
        const Point tile = shown_->log().expanded_at(playhead_.step()).tile;
        const Camera& camera = editor_.camera;
        if (!camera.tiles_in(camera.viewport).grown(-2).contains(tile)) centre_on(tile, false);
    }
}

void Stepper::keep_recording(const WatchedTrip& trip) {
    const pathing::Guides* const guides = editor_.simulation().guides(trip.kind);
    const Inputs now{trip, guides, guides->grid().version(),
                     !uses_guides(trip.options) || guides->ready()};
    const bool other_search = std::exchange(settings_changed_, false) || !shown_ ||
                              inputs_.trip != trip || inputs_.guides != guides;
    // A recording under way runs to its end, or painting without pause would never show one.
    const bool outdated =
        !other_search && !coming_ && shown_->done() &&
        (inputs_.version != now.version || inputs_.guides_ready < now.guides_ready);
    if (other_search || outdated) record(now);

    advance_for_a_frame(coming_ ? *coming_ : *shown_);
    if (coming_ &&
        (!shown_ || coming_->done() || coming_->log().steps() > playhead_.wanted_step())) {
        shown_ = std::move(coming_);
        front_step_.reset();
    }
}

void Stepper::record(const Inputs& inputs) {
    if (!shown_) {
        const Point apart = on_level(inputs.trip.to, 0) - on_level(inputs.trip.from, 0);
        // A search covers an area, so this speed plays most of them within a minute.
        playhead_.steps_per_second = std::max((apart.x * apart.x + apart.y * apart.y) / 50, 3);
    } else {
        shown_->stop();
    }
    inputs_ = inputs;
    coming_ = std::make_unique<Timeline>(*inputs.guides, inputs.trip.options,
                                         pathing::Query{inputs.trip.from, inputs.trip.to});
}

void Stepper::step_by(int steps) {
    editor_.tab = Tab::debug;
    if (tab_.mode() != DebugMode::stepping) return tab_.set_mode(DebugMode::stepping);
    if (!shown_) return;
    // Keys can repeat faster than frames, so steps that are not yet shown count too.
    const int last = shown_->log().steps();
    playhead_.seek(std::min(std::min(playhead_.wanted_step(), last) + steps, last));
}

void Stepper::centre_on(Point tile, bool close_up) {
    Camera& camera = editor_.camera;
    camera.look_at(centre_of(tile));
    camera.level = std::min(camera.level, editor_.world().map.levels() - 1);
    if (close_up) camera.zoom = std::max<double>(camera.zoom, readable_tile_size * scale_);
}

void Stepper::draw_ground(const MapPainter& painter) {
    scale_ = painter.scale();
    if (shown_) draw_step_tiles(painter, shown_->log(), playhead_.step());
}

void Stepper::draw(const MapPainter& painter) {
    if (!shown_) return;
    if (inputs_.trip.options.algorithm == pathing::Algorithm::blocks) {
        if (const pathing::Guides* guides = editor_.simulation().guides(inputs_.trip.kind))
            draw_blocks(painter, *guides);
    }
    draw_step_details(painter, *shown_, playhead_.step());
    tab_.draw_ends(painter);
    if (const auto tile = std::exchange(pointed_at_, std::nullopt)) {
        painter.ring(centre_of(*tile), std::max(painter.tile_size() * 0.7F, 9.0F), 2.5F,
                     colours::white);
    }
}

void Stepper::panel(Tab tab) {
    if (tab != Tab::debug || tab_.mode() != DebugMode::stepping || !shown_) return;
    ui::readout("Search", ui::describe(inputs_.trip.options),
                "Change it in the Search tab, and the steps are recorded again.");
    if (!inputs_.guides_ready) ui::note("Its guides are not ready yet, so it searches more.");
    transport();
    sliders();
    story();
    open_list();
}

void Stepper::transport() {
    const int step = playhead_.step();
    const bool more = step < shown_->log().steps();
    const auto key = [](Icon icon, ui::Words name, ui::Words tip, bool chosen, bool enabled) {
        const bool pressed = ui::icon_button(icon, name, tip, chosen, enabled);
        ui::same_line();
        return pressed;
    };
    if (key(Icon::to_start, "First step", "Go back to the beginning.", false, step > 0)) {
        playhead_.seek(0);
    }
    if (key(Icon::step_back, "Step back", "Take back one expansion (Page Up).", false, step > 0)) {
        step_by(-1);
    }
    const bool playing = playhead_.playing();
    if (key(playing ? Icon::pause : Icon::play, "Play search",
            playing ? "Stop at this step." : "Play the search, at the speed below.", playing,
            true)) {
        playing ? playhead_.pause() : playhead_.play();
    }
    if (key(Icon::step, "Step forward", "Expand the next tile (Page Down).", false, more))
        step_by(1);
    if (key(Icon::to_end, "Last step", "Go to the end of the search.", false, more)) {
        playhead_.seek(std::numeric_limits<int>::max());
    }
    if (key(Icon::target, "Run until", "Run until a tile is expanded: press this, then click it.",
            asker_.asking(), true)) {
        asker_.set_asking(!asker_.asking());
    }
    if (ui::button("Close up", "Zoom in until tiles show g, h and f, and keep each step in view.",
                   {ui::shared_width(1), follows_})) {
        follows_ = !follows_;
        const Point tile = step > 0 ? shown_->log().expanded_at(step).tile : inputs_.trip.from;
        follows_ ? centre_on(tile, true) : tab_.show_trip();
    }
}

void Stepper::sliders() {
    const int last = shown_->log().steps();
    const std::string shown = "%.0f of " + ui::grouped(last) + (shown_->done() ? "" : " so far");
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

void Stepper::story() {
    // Its room is kept, so that the list below stands still from step to step.
    const float below = ImGui::GetCursorPosY() + 5.4F * ui::em();
    ui::text(narrate(*shown_, playhead_.step()));
    ui::explain("Last step", "What the last step did. Its tile has a yellow frame on the map.");
    ImGui::SetCursorPosY(std::max(below, ImGui::GetCursorPosY()));
}

void Stepper::open_list() {
    const SearchLog& log = shown_->log();
    const int step = playhead_.step();
    if (std::exchange(front_step_, step) != step) front_ = log.open_front(step, most_open_rows);
    ui::readout("Open list", ui::grouped(front_.total) + (front_.total == 1 ? " tile" : " tiles"),
                "The tiles that wait to be expanded, lowest f first and then lowest h. They are "
                "turquoise on the map, and expanded tiles are blue.");
    ui::figure_headings(open_list_columns);
    const auto room = static_cast<int>(ImGui::GetContentRegionAvail().y / ui::figure_row_height());
    const int rows = std::min<int>(std::max(room - 1, 6), front_.nodes.size());
    for (int row = 0; row < rows; ++row) {
        const pathing::SearchNode& node = front_.nodes[row];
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
            centre_on(node.tile, true);
        }
        if (ImGui::IsItemHovered()) pointed_at_ = node.tile;
    }
    if (const std::int64_t rest = front_.total - rows; rest > 0) {
        ui::note("and " + ui::grouped(rest) + " more");
    }
}

}  // namespace wayfare
