#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <optional>

#include "app/overlays/order_overlay.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/spawner_tool.hpp"
#include "engine/sim/editing.hpp"
#include "engine/sim/packing.hpp"

namespace wayfare {
namespace {

class SpawnerPanel : public Feature {
public:
    explicit SpawnerPanel(Editor& editor) : editor_(editor) { add_spawner_tool(editor, chosen_); }

    void scene_opened() override { chosen_ = {}; }
    void tool_changed() override { chosen_ = {}; }

    void draw_ground(const MapPainter& painter) override {
        for (const Spawner& spawner : editor_.world().spawners) draw_spawner(painter, spawner);
    }

    void windows() override {
        const std::vector<Spawner>& all = editor_.world().spawners;
        const std::size_t place = place_of(all, chosen_.name);
        if (place == all.size()) return;
        Spawner spawner = all[place];
        // The card would hide some of the map.
        if (chosen_.next != Next::usual) return ask_for_a_place(editor_.view().area());
        ui::begin_card_clear_of("spawner", editor_.view(), tiles_of(spawner), {1, 0.25F},
                                17 * ui::em());
        ImGui::PushID(chosen_.name.c_str());
        fields(spawner);
        if (editor_.edit(command::SetSpawner{chosen_.name, spawner})) chosen_.name = spawner.name;
        const float width = ui::shared_width(2);
        if (ui::button("Remove", "Take it off the map. Its agents walk on.", {.width = width}))
            editor_.edit(command::RemoveSpawner{chosen_.name});
        ui::same_line();
        if (ui::button("Done", "Close this card.", {.width = width})) chosen_ = {};
        ImGui::PopID();
        ui::end_card();
    }

private:
    using Next = SpawnerChoice::Next;

    static std::vector<Rect> tiles_of(const Spawner& spawner) {
        std::vector<Rect> tiles{spawner.start()};
        for (const Point exit : spawner.exits()) tiles.push_back({exit.x, exit.y, 1, 1});
        for (const Order& order : spawner.then) tiles.push_back(order.goal.parts().front());
        return tiles;
    }

    void draw_spawner(const MapPainter& painter, const Spawner& spawner) const {
        const Simulation& simulation = editor_.simulation();
        const bool is_chosen = spawner.name == chosen_.name;
        const Kind& kind = simulation.kinds()[kind_of(spawner, simulation.kinds())];
        const Rgb colour = is_chosen ? colours::accent : to_rgb(kind.colour);
        const float radius = std::clamp(painter.tile_size() * 0.6F, 6.0F, 24.0F);
        const Location start = middle_of_start(spawner);
        const auto mark = [&](Location end) {
            painter.disc(end, radius + 2, {colours::backdrop, 0.7});
            painter.ring(end, radius, 2, colour);
        };
        if (spawner.start().area() > 1 && level_of(spawner.at) == painter.camera().level) {
            painter.fill(spawner.start(), {colour, 0.15});
            painter.outline(spawner.start(), 1.5F, {colour, 0.8});
        }
        if (is_chosen || editor_.toolbox().is_chosen(Icon::spawner)) {
            for (const Point exit : spawner.exits())
                painter.arrow(start, centre_of(exit), 2, {colour, 0.7});
            draw_orders(painter, centre_of(spawner.to), spawner.then);
        }
        for (const Point exit : spawner.exits()) {
            mark(centre_of(exit));
            painter.ring(centre_of(exit), radius / 2, 2, colour);
        }
        mark(start);
        // The start fills up until the next wave.
        const auto filled = static_cast<float>(spawner.phase_at(simulation.ticks())) /
                            static_cast<float>(spawner.every);
        if (!spawner.is_done()) painter.disc(start, radius * (0.3F + 0.6F * filled), {colour, 0.8});
    }

    void ask_for_a_place(Rect map) const {
        ui::begin_card("spawner's next place",
                       Spot(map.right(), map.y) + Spot{-0.6F, 0.6F} * ui::em(), {1, 0},
                       12 * ui::em(), false);
        ui::text(chosen_.next == Next::exit ? "Click the new exit." : "Drag over the area.",
                 colours::accent);
        ui::note("A right click cancels.");
        ui::end_card();
    }

    void ends(const Spawner& spawner) {
        ui::readout("Starts",
                    spawner.start().area() == 1
                        ? "at " + spell(spawner.at)
                        : fmt::format("in {} x {} tiles", spawner.size.x, spawner.size.y),
                    "Drag its start with the Spawner tool to move it.");
        ui::readout("Goes to",
                    spawner.other_exits.empty()
                        ? spell(spawner.to)
                        : fmt::format("the nearest of {} exits", spawner.exits().size()),
                    "Drag an exit with the Spawner tool to move it, or right-click to remove it.");
        const float width = ui::shared_width(2);
        const auto offer = [&](ui::Words label, Next next, ui::Words tip) {
            if (ui::button(label, tip, {.width = width})) chosen_.next = next;
        };
        offer("Start in an area", Next::start_area, "Each agent starts on a random tile of it.");
        ui::same_line();
        offer("Add an exit", Next::exit, "Each agent takes the exit that is cheapest to reach.");
    }

    static void total(Spawner& spawner) {
        constexpr int usual_total = 100;
        if (bool stops = spawner.total.has_value();
            ui::checkbox("Stop after a total", stops, "Send so many agents in all, and no more.")) {
            spawner.total = stops ? std::optional(usual_total) : std::nullopt;
            spawner.sent = 0;
        }
        if (!spawner.total) return;
        ui::slider("Total", *spawner.total, {1, 100'000, "%.0f", true},
                   "How many agents it sends in all. Ctrl and click to type a number.");
        ui::readout("Sent so far", ui::grouped(spawner.sent), "An experiment counts from 0.");
        if (const ui::OnlyIf available(spawner.sent > 0, "it has sent nobody yet.");
            ui::button("Send them again", "Count from 0 again.", {.width = ui::shared_width(1)}))
            spawner.sent = 0;
    }

    void fields(Spawner& spawner) {
        ui::name_field(spawner.name);
        ends(spawner);
        ui::slider("Each wave", spawner.count, {1, 1000, "%.0f", true},
                   "How many agents it sends at a time.");
        ui::ticks_slider("Every", spawner.every, "The time from one wave to the next.");
        total(spawner);
        const std::vector<Kind>& kinds = editor_.simulation().kinds();
        if (KindId kind = kind_of(spawner, kinds);
            ui::kind_choice("Sends", kind, kinds, "Which kind of agent it sends."))
            spawner.kind = kinds[kind].name;
        if (!spawner.then.empty() &&
            ui::button(fmt::format("Drop its later orders ({})", spawner.then.size()),
                       "Its agents go no farther than the first goal. With the Spawner tool, Shift "
                       "and a click adds a waypoint."))
            spawner.then.clear();
        ui::checkbox("Leave at the goal", spawner.leave,
                     "Their last goal takes them off the map. Otherwise they gather there.");
    }

    Editor& editor_;
    SpawnerChoice chosen_;
};

}  // namespace

void add_spawner_panel(Editor& editor) {
    editor.add_feature<SpawnerPanel>(editor);
}

}  // namespace wayfare
