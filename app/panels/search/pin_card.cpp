#include <fmt/format.h>

#include <array>

#include "app/overlays/pin_study.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/pin_tool.hpp"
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

class PinCard : public Feature {
public:
    explicit PinCard(Editor& editor)
        : editor_(editor),
          tool_(add_pin_tool(editor)),
          study_(editor.add_feature<PinStudy>(editor)) {}

    void windows() override {
        if (editor_.annotations().pins.empty() && !editor_.toolbox().is_chosen(tool_)) return;
        if (editor_.view().is_split()) return;
        std::vector<Rect> pinned;
        for (const Point pin : editor_.annotations().pins) pinned.push_back({pin.x, pin.y, 1, 1});
        ui::begin_card_clear_of("pins", editor_.view(), pinned, {0, 1}, 18 * ui::em());
        describe_answer();
        if (double range = editor_.annotations().pin_range;
            use() == PinUse::range &&
            ui::slider("Within", range, {1, 10'000, "a cost of %.0f", true},
                       "The most that reaching a tile may cost. Ctrl and click to type a number."))
            editor_.document().annotate("Change the pins' range",
                                        [&](Annotations& placed) { placed.pin_range = range; });
        if (PinUse chosen = use(); choose_pin_use(chosen))
            editor_.document().annotate("Change what the pins show",
                                        [&](Annotations& placed) { placed.pin_use = chosen; });
        buttons();
        ui::end_card();
    }

private:
    PinUse use() const { return editor_.annotations().pin_use; }

    void describe_answer() const {
        const std::optional<PinAnswer>& answer = study_.answer();
        if (!answer) return ui::note("Working it out...");
        if (answer->trouble) {
            return ui::note(*answer->trouble,
                            editor_.annotations().pins.size() < 2 ? Tone::plain : Tone::warning);
        }
        if (use() == PinUse::range) {
            ui::readout("Tiles in range", ui::grouped(answer->tiles_in_range),
                        "How many tiles can be reached from a pin at that cost or less.");
        } else {
            ui::readout(use() == PinUse::network ? "Network's cost" : "Route's cost",
                        spell_cost(answer->cost),
                        "The cost of all its steps, for the first kind of agent.");
        }
        if (answer->cut_short) {
            ui::note(fmt::format("Only about {} tiles are followed. Lower the cost to see all.",
                                 ui::grouped(max_range_tiles)),
                     Tone::warning);
        } else if (study_.is_busy()) {
            ui::note(study_.is_answered() ? "Looking for a cheaper one..." : "Catching up...");
        } else if (use() == PinUse::network) {
            ui::note(answer->bound == 1 ? "No network is cheaper."
                                        : fmt::format("At most {} times the cheapest.",
                                                      spell_cost(answer->bound)));
        } else if (use() == PinUse::best_order) {
            ui::note(answer->stops.size() <= pathing::max_exact_waypoints
                         ? "No other order is cheaper."
                         : "A good order, though perhaps not the best.");
        }
    }

    void buttons() {
        const std::optional<PinAnswer>& answer = study_.answer();
        const float width = ui::shared_width(use() == PinUse::network ? 2 : 1);
        if (use() == PinUse::network) {
            const pathing::Grid& grid = *editor_.simulation().grid();
            const Palette& palette = editor_.world().palette;
            const auto edges = answer ? std::span(answer->edges) : std::span<const pathing::Edge>();
            const std::optional<std::string> refused = paving_refusal(grid, palette, edges);
            if (ui::button("Pave as road",
                           refused.value_or("Paint the network as road. Undo takes it all back."),
                           {width, !refused, !refused})) {
                editor_.document().edit("Pave as road", paving(grid, palette, edges));
            }
            ui::same_line();
        }
        if (const ui::OnlyIf available(!editor_.annotations().pins.empty(), "there are none.");
            ui::button("Remove pins", "Take all the pins off the map.", {.width = width})) {
            editor_.document().annotate("Remove the pins",
                                        [](Annotations& placed) { placed.pins.clear(); });
        }
    }

    Editor& editor_;
    const Tool& tool_;
    const PinStudy& study_;
};

}  // namespace

void add_pin_card(Editor& editor) {
    editor.add_feature<PinCard>(editor);
}

}  // namespace wayfare
