#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/editor/marching_orders.hpp"
#include "app/editor/sharing.hpp"
#include "app/overlays/order_overlay.hpp"
#include "app/panels/agents/agent_words.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/order_tools.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

class AgentPanel : public Feature {
public:
    explicit AgentPanel(Editor& editor) : editor_(editor), order_tools_(add_order_tools(editor)) {
        editor.shortcuts().add({"Ctrl+A", "Select all agents", [this] { select_all(); }});
        editor.shortcuts().add({"Escape", "Select none", [this] { editor_.selection().clear(); }});
        editor.shortcuts().add({"Delete", "Remove the selected agents", [this] { remove(); }});
        editor.shortcuts().add(
            {"Shift+S", "Stop the selected agents", [&editor] { order_selection(editor, {}); }});
        editor.shortcuts().add({"Shift+H", "Have them hold their ground",
                                [&editor] { order_selection(editor, Order::hold()); }, false,
                                [&editor] {
                                    return !editor.selection().empty() &&
                                           !editor.toolbox().is_chosen(Icon::area);
                                }});
    }

    void panel(Tab tab) override {
        if (tab == Tab::build) spawning();
        if (tab != Tab::agents) return;
        ui::heading("How agents move");
        choose_sharing();
        selection();
    }

    void draw(const MapPainter& painter) override {
        draw_selected_orders(painter, editor_.simulation(), editor_.selection().ids());
    }

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;
        const bool any = editor_.simulation().agent_count() > 0;
        if (const ui::OnlyIf available(any, "there are no agents.");
            ui::menu_item("Select all agents", "Ctrl+A", "Select every agent."))
            select_all();
        if (const ui::OnlyIf available(!editor_.selection().empty(), "no agent is selected.");
            ui::menu_item("Remove selected agents", "Delete", "Take them off the map.")) {
            remove();
        }
        if (const ui::OnlyIf available(any, "there are no agents.");
            ui::menu_item("Remove all agents", "", "Take every agent off the map.")) {
            editor_.edit(command::Remove{});
        }
        const Annotations& placed = editor_.annotations();
        if (const ui::OnlyIf available(placed.start || placed.goal, "there are none.");
            ui::menu_item("Remove the markers", "", "Take S and G off the map."))
            editor_.document().annotate("Remove the markers", [](Annotations& changed) {
                changed.start = changed.goal = std::nullopt;
            });
    }

private:
    void select_all() {
        const Simulation& simulation = editor_.simulation();
        std::vector<AgentId> all(simulation.agent_count());
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = simulation.id_of(i);
        editor_.selection().select(std::move(all));
    }

    void remove() {
        if (!editor_.selection().empty()) editor_.edit(command::Remove{editor_.selection().ids()});
    }

    void choose_sharing() {
        static const std::array<ui::Option, 4> options{
            {{"pass through each other",
              "Each is drawn exactly on its route, and ignores the others."},
             {"keep apart", "They are drawn side by side, but take up no room and never queue."},
             {"queue tile by tile", "They take up room, and step from one tile to the next."},
             {"steer round each other",
              "They take up room, walk at any angle, form lanes and take turns at doors."}}};
        int chosen = static_cast<int>(sharing_of(editor_.simulation().settings()));
        if (ui::choice("On meeting", chosen, options,
                       "How agents move, and whether they take up room."))
            editor_.edit(change_to(static_cast<Sharing>(chosen)));
    }

    /// Each press takes the next one.
    void offer_stranded_agent() {
        const Simulation& simulation = editor_.simulation();
        if (simulation.statistics().last_tick.agents.stranded == 0 ||
            !ui::button("Show a stranded agent", "Select one, and see what stands in its way.",
                        {.width = ui::shared_width(1)}))
            return;
        for (std::size_t tried = 0; tried < simulation.agent_count(); ++tried) {
            last_offered_ = (last_offered_ + 1) % simulation.agent_count();
            const AgentView agent = simulation.agent(last_offered_);
            if (agent.state != AgentState::stranded) continue;
            editor_.selection().select({agent.id});
            editor_.side_panel().show(Tab::agents);
            const Camera& camera = editor_.view().camera();
            if (!camera.tiles_in(camera.viewport).contains(agent.tile))
                editor_.view().look_at(agent.at);
            return;
        }
    }

    void spawning() {
        const Simulation& simulation = editor_.simulation();
        SpawnChoice& choice = editor_.toolbox().spawning();
        ui::heading("Agents");
        ui::slider("How many", choice.count, {1, 10'000, "%.0f", true},
                   "How many agents each spawn adds. Ctrl and click to type a number.");
        ui::kind_choice("Kind", choice.kind, simulation.kinds(), "Which kind of agent to add.");
        const float width = ui::shared_width(2);
        if (ui::button("Spawn",
                       "Add agents all over the map. The Spawn tool (N) puts them where "
                       "you click, and a spawner (Q) keeps sending more.",
                       {.width = width, .primary = true})) {
            editor_.spawn_all_over();
        }
        ui::same_line();
        ui::checkbox("Keep roaming", choice.roam, "New agents take another goal when they arrive.");
        ui::readout(ui::grouped(static_cast<std::int64_t>(simulation.agent_count())) + " in all",
                    describe_counts(simulation.statistics().last_tick.agents),
                    "On the map, a white ring marks an agent that re-plans, and a red one a jam. A "
                    "cross marks one that is stranded, and a green diamond one that has arrived.");
        offer_stranded_agent();
    }

    void selection() {
        const std::vector<AgentId>& selected = editor_.selection().ids();
        if (selected.empty()) {
            ui::heading("No agent is selected");
            ui::note("Take the Select tool (V), then click an agent or drag a box.");
            return offer_stranded_agent();
        }
        if (selected.size() == 1) {
            one_agent(*editor_.simulation().find_agent(selected.front()));
        } else {
            ui::heading(ui::grouped(std::ssize(selected)) + " agents selected");
        }
        order_buttons();
        choose_formation();
        ui::checkbox("Go as near as possible", editor_.toolbox().sending().nearest,
                     "When you send agents to a place that they cannot reach, they walk as near as "
                     "they can, and go on if a way opens. Otherwise they stay, stranded.");
        if (bool follows = editor_.view().follows();
            ui::checkbox("Keep in view", follows,
                         "The camera stays on the first of them, from level to level."))
            editor_.view().set_follows(follows);
    }

    void order_buttons() {
        const float width = ui::shared_width(3);
        const std::optional<Point> goal = editor_.annotations().goal;
        if (const ui::OnlyIf available(goal.has_value(), "place G with the Markers tool (M).");
            ui::button("Send to G",
                       "Send them to the goal marker. With the Select tool, a right "
                       "click sends them anywhere.",
                       {.width = width}))
            order_selection(editor_, order_to(editor_, *goal));
        ui::same_line();
        if (ui::button("Stop", "End all their orders (Shift+S).", {.width = width}))
            order_selection(editor_, {});
        ui::same_line();
        if (ui::button("Hold", "Have them stand still, and never be pushed aside (Shift+H).",
                       {.width = width}))
            order_selection(editor_, Order::hold());

        order_button("Follow", "Then click the agent that they should keep beside.",
                     *order_tools_.follow, width);
        ui::same_line();
        order_button("Patrol", "Then click the stops that they should walk in a loop.",
                     *order_tools_.patrol, width);
        ui::same_line();
        order_button("Flee", "Then click the agent or place that they should keep away from.",
                     *order_tools_.flee, width);

        order_button("Wander", "Then click the place that they should stroll round.",
                     *order_tools_.wander, width);
        ui::same_line();
        if (ui::button("Roam", "Let them take a new goal whenever they arrive.", {.width = width}))
            editor_.edit(command::Roam{editor_.selection().ids(), roaming_on(editor_.world())});
        ui::same_line();
        if (ui::button("Remove", "Take them off the map (Delete).", {.width = width})) remove();
    }

    void choose_formation() {
        // All but the last are the shapes, in their order.
        static const std::array<ui::Option, 5> options{
            {{"as they stand", "They keep their shape. If they are scattered, they form a box."},
             {"in a line", "Side by side."},
             {"in a column", "In pairs, one behind the other."},
             {"in a box", "In rows, about as deep as wide."},
             {"one by one", "Each takes its own route, at its own speed, to the same tile."}}};
        constexpr int one_by_one = 4;
        auto& shape = editor_.toolbox().sending().shape;
        int chosen = shape ? static_cast<int>(*shape) : one_by_one;
        const ui::OnlyIf available(editor_.selection().size() > 1, "select several agents.");
        if (!ui::choice("They go", chosen, options, "How several agents go where you send them."))
            return;
        shape = static_cast<pathing::Formation::Shape>(chosen);
        if (chosen == one_by_one) shape.reset();
    }

    void order_button(ui::Words label, ui::Words tip, Tool& tool, float width) {
        if (ui::button(label, tip, {.width = width, .primary = editor_.toolbox().is_chosen(tool)}))
            editor_.toolbox().choose(tool);
    }

    void one_agent(const AgentView& agent) {
        const Simulation& simulation = editor_.simulation();
        ui::heading(fmt::format("Agent {}", agent.id));
        ui::readout("State",
                    fmt::format("{}, {}{}", simulation.kinds()[agent.kind].name,
                                describe_state(agent), agent.replanning ? ", re-planning" : ""),
                    "Its kind, and what it is doing.");
        const Order order = simulation.orders_of(agent.id).front();
        ui::readout("Order", describe_order(agent, order), "What it has been told to do.");
        if (agent.orders_queued > 0)
            ui::readout("Queued", fmt::format("{} more", agent.orders_queued),
                        "The orders that come after this one. Shift and a right click adds one.");
        ui::readout(
            "Speed",
            fmt::format("{:.1f} tiles a second", std::hypot(agent.velocity.x, agent.velocity.y)),
            "How fast it is really going. Costly ground and crowds slow it.");
        if (simulation.settings().steer) {
            ui::readout("Whose turn", describe_turn(agent.turn),
                        "Where two cannot pass, each direction goes in turn.");
        }
        if (agent.arrival) {
            ui::readout("Trip ended", describe_arrival(*agent.arrival, order),
                        "Whether it reached its goal, or had to stop short of it.");
        }
        const AgentRoute route = simulation.route_of(agent.id);
        ui::readout("Cost", fmt::format("{:.1f} paid, {:.1f} to go", agent.cost_paid, route.cost),
                    "What it has paid so far, and what the rest of its route costs.");
        ui::readout("Planned with", route.points.empty() ? "-" : describe(route.planned_with),
                    "The search that found its route. For Automatic, this is what it chose.");
    }

    Editor& editor_;
    OrderTools order_tools_;
    std::size_t last_offered_ = 0;
};

}  // namespace

void add_agent_panel(Editor& editor) {
    editor.add_feature<AgentPanel>(editor);
}

}  // namespace wayfare
