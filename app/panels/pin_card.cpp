#include "app/panels/pin_card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/editor/frame_share.hpp"
#include "app/overlays/pin_overlay.hpp"
#include "app/panels/widgets.hpp"
#include "app/tools/pin_tools.hpp"
#include "engine/study/narration.hpp"
#include "engine/study/paving.hpp"
#include "pathing/route/waypoints.hpp"

namespace wayfare {
namespace {

bool choose_pin_use(PinUse& use) {
    static const std::array<ui::Option, 5> uses{{
        {"Join them", "The cheapest network that joins all the pins."},
        {"Visit in order", "A route from the start, past each pin in turn, to the goal."},
        {"Visit in best order", "The same route, with the pins in the order that costs least."},
        {"Go to the nearest", "One search from the start, to whichever pin is cheapest to reach."},
        {"Show their range", "All tiles within a given cost of a pin."},
    }};
    int chosen = static_cast<int>(use);
    const bool changed = ui::choice("Pins", chosen, uses, "What to work out for the pins.");
    use = static_cast<PinUse>(chosen);
    return changed;
}

}  // namespace

PinCard::PinCard(Editor& editor) : editor_(editor), tool_(add_pin_tool(editor)) {}

PinQuestion PinCard::question() const {
    const Annotations& placed = editor_.annotations;
    PinQuestion question{.use = use_, .pins = placed.pins};
    if (use_ == PinUse::range) {
        question.range = range_;
    } else if (use_ != PinUse::network) {
        question.start = placed.start;
        question.goal = placed.goal;
        question.options = editor_.simulation().settings().search;
    }
    return question;
}

void PinCard::command_issued(const Command& command) {
    if (is_one_of<command::SetKind>(command)) search_.reset();
    const auto* const set = std::get_if<command::Set>(&command);
    if (set != nullptr &&
        (set->diagonals || set->diagonal_length || set->neighbours || set->turn_cost)) {
        search_.reset();
    }
}

void PinCard::scene_closing() {
    search_.reset();
    answer_.reset();
    use_ = PinUse::network;
}

void PinCard::update() {
    const pathing::Grid& grid = *editor_.simulation().grid();
    // An edit waits for the first answer, or painting without pause would never show one.
    if (PinQuestion now = question();
        !search_ || now != asked_ || (answered_ && version_ != grid.version())) {
        asked_ = std::move(now);
        search_ = make_pin_search(grid, asked_);
        version_ = grid.version();
        answered_ = false;
    }
    advance_for_a_frame(*search_);
    if (std::optional<PinAnswer> answer = search_->take()) {
        answer_ = std::move(answer);
        answered_ = true;
    }
}

void PinCard::draw_ground(const MapPainter& painter) {
    if (answer_) draw_pin_answer(painter, *answer_, range_);
}

void PinCard::draw(const MapPainter& painter) {
    draw_pins(painter, editor_.annotations.pins,
              answer_ ? std::span(answer_->stops) : std::span<const Point>());
}

void PinCard::windows() {
    const auto splits_map = [](const auto& feature) { return feature->panes() > 0; };
    if (editor_.annotations.pins.empty() && editor_.tool != &tool_) return;
    if (std::ranges::any_of(editor_.features(), splits_map)) return;
    const Rect area = editor_.map_area;
    ui::begin_card("pins", Spot(area.x, area.bottom()) + Spot{0.8F, -0.8F} * ui::em(), {0, 1},
                   18 * ui::em());
    describe_answer();
    if (use_ == PinUse::range) {
        ui::slider("Within", range_, {1, 10'000, "a cost of %.0f", true},
                   "The most that reaching a tile may cost. Ctrl and click to type a number.");
    }
    if (choose_pin_use(use_)) answer_.reset();
    buttons();
    ui::end_card();
}

void PinCard::describe_answer() const {
    if (!answer_) return ui::note("Working it out...");
    if (answer_->trouble) {
        return ui::note(*answer_->trouble, asked_.pins.size() < 2 ? Tone::plain : Tone::warning);
    }
    if (use_ == PinUse::range) {
        ui::readout("Tiles in range", ui::grouped(answer_->tiles_in_range),
                    "How many tiles can be reached from a pin at that cost or less.");
    } else {
        ui::readout(use_ == PinUse::network ? "Network's cost" : "Route's cost",
                    spell_cost(answer_->cost),
                    "The cost of all its steps, for the first kind of agent.");
    }
    const bool working = !search_ || !search_->done();
    if (answer_->cut_short) {
        ui::note(fmt::format("Only about {} tiles are followed. Lower the cost to see all.",
                             ui::grouped(max_range_tiles)),
                 Tone::warning);
    } else if (working) {
        ui::note(answered_ ? "Looking for a cheaper one..." : "Catching up...");
    } else if (use_ == PinUse::network) {
        ui::note(answer_->bound == 1
                     ? "No network is cheaper."
                     : fmt::format("At most {} times the cheapest.", spell_cost(answer_->bound)));
    } else if (use_ == PinUse::best_order) {
        ui::note(answer_->stops.size() <= pathing::max_exact_waypoints
                     ? "No other order is cheaper."
                     : "A good order, though perhaps not the best.");
    }
}

void PinCard::buttons() {
    const float width = ui::shared_width(use_ == PinUse::network ? 2 : 1);
    if (use_ == PinUse::network) {
        const pathing::Grid& grid = *editor_.simulation().grid();
        const Palette& palette = editor_.world().palette;
        const auto edges = answer_ ? std::span(answer_->edges) : std::span<pathing::Edge>();
        const std::optional<std::string> refused = paving_refusal(grid, palette, edges);
        if (ui::button("Pave as road",
                       refused.value_or("Paint the network as road. Undo takes it all back."),
                       {width, !refused, !refused})) {
            editor_.finish_edit();
            for (const Command& edit : paving(grid, palette, edges)) editor_.edit(edit);
            editor_.finish_edit();
        }
        ui::same_line();
    }
    if (ui::button("Remove pins", "Take all the pins off the map.",
                   {.width = width, .enabled = !editor_.annotations.pins.empty()})) {
        editor_.annotations.pins.clear();
        editor_.mark_modified();
    }
}

}  // namespace wayfare
