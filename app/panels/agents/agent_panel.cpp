#include <fmt/format.h>

#include <cmath>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/order_tools.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

std::string describe_counts(const AgentCounts& counts) {
    std::string words = ui::grouped(counts.moving) + " moving";
    for (const auto& [count, state] : {std::pair{counts.waiting - counts.jammed, "waiting"},
                                       {counts.jammed, "jammed"},
                                       {counts.stranded, "stranded"},
                                       {counts.arrived, "arrived"}}) {
        if (count > 0) words += fmt::format(", {} {}", ui::grouped(count), state);
    }
    return words;
}

std::string_view describe_state(const AgentView& agent) {
    if (agent.jammed) return "in a jam";
    if (agent.at_door) return "waiting at a door";
    return agent.queues ? "in a queue" : pathing::name_of(agent.state);
}

std::string describe_turn(const std::optional<pathing::Turn>& turn) {
    if (!turn) return "no passage ahead";
    return (turn->is_granted ? "its own, at " : "oncoming, at ") + spell(turn->entrance);
}

std::string describe_arrival(pathing::Arrival arrival, const Order& order) {
    switch (arrival.outcome) {
        case pathing::Outcome::reached:
            if (!order.goal || order.goal->parts().size() < 2) return "reached its goal";
            return fmt::format("reached goal {} of {}", arrival.goal_index + 1,
                               order.goal->parts().size());
        case pathing::Outcome::nearest:
            return "as near as it can get";
        case pathing::Outcome::gathered:
            return "in the crowd at its goal";
        default:
            return "stopped";
    }
}

std::string describe_goal(const AgentView& agent, const Order& order) {
    if (order.target) return fmt::format("following agent {}", *order.target);
    const char* const sort = order.nearest         ? "nearest to "
                             : order.stops.empty() ? ""
                                                   : "on patrol to ";
    const pathing::Goal goal = order.goal.value_or(agent.goal);
    std::string place = spell(agent.goal);
    if (goal.parts().front().area() > 1) place = "the area at " + place;
    if (goal.parts().size() > 1 && !agent.arrival)
        place = fmt::format("any of {}", goal.parts().size());
    if (goal.needs_sight()) return "in sight of " + place;
    if (goal.range() > 0) return fmt::format("within {:g} of {}", goal.range(), place);
    return sort + place;
}

class AgentPanel : public Feature {
public:
    explicit AgentPanel(Editor& editor) : editor_(editor), order_tools_(add_order_tools(editor)) {
        editor.shortcuts().add({"Ctrl+A", "Select all agents", [this] { select_all(); }});
        editor.shortcuts().add({"Escape", "Select none", [this] { editor_.selection().clear(); }});
        editor.shortcuts().add({"Delete", "Remove the selected agents", [this] { remove(); }});
    }

    void panel(Tab tab) override {
        if (tab == Tab::build) spawning();
        if (tab == Tab::agents) selection();
    }

    void draw(const MapPainter& painter) override {
        if (editor_.selection().empty() || editor_.toolbox().is_chosen(*order_tools_.patrol))
            return;
        draw_patrol(painter,
                    editor_.simulation().order_of(editor_.selection().ids().front()).stops);
    }

    void menu(Menu menu) override {
        if (menu != Menu::edit) return;
        const bool any = editor_.simulation().agent_count() > 0;
        if (ui::menu_item("Select all agents", "Ctrl+A", "Select every agent.", any)) select_all();
        if (ui::menu_item("Remove selected agents", "Delete", "Take them off the map.",
                          !editor_.selection().empty())) {
            remove();
        }
        if (ui::menu_item("Remove all agents", "", "Take every agent off the map.", any)) {
            editor_.edit(command::Remove{});
        }
        const Annotations& placed = editor_.annotations();
        if (ui::menu_item("Remove the markers", "", "Take S and G off the map.",
                          placed.start || placed.goal))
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

    void spawning() {
        const Simulation& simulation = editor_.simulation();
        SpawnChoice& choice = editor_.toolbox().spawning();
        ui::heading("Agents");
        ui::slider("How many", choice.count, {1, 10'000, "%.0f", true},
                   "How many agents each spawn adds. Ctrl and click to type a number.");
        std::vector<ui::Option> kinds;
        for (const Kind& kind : simulation.kinds()) kinds.push_back({kind.name});
        int kind = choice.kind < kinds.size() ? choice.kind : 0;
        ui::choice("Kind", kind, kinds, "Which kind of agent to add.");
        choice.kind = static_cast<KindId>(kind);
        const float width = ui::shared_width(2);
        if (ui::button("Spawn",
                       "Add agents all over the map. The Spawn tool (N) puts them where "
                       "you click.",
                       {.width = width, .primary = true})) {
            editor_.edit(editor_.toolbox().spawning().spawn(editor_.simulation()));
        }
        ui::same_line();
        ui::checkbox("Keep roaming", choice.roam, "New agents take another goal when they arrive.");
        ui::readout(ui::grouped(static_cast<std::int64_t>(simulation.agent_count())) + " in all",
                    describe_counts(simulation.statistics().last_tick.agents),
                    "On the map, a white ring marks an agent that re-plans, and a red one a jam. A "
                    "cross marks one that is stranded, and a green diamond one that has arrived.");
    }

    void selection() {
        const std::vector<AgentId>& selected = editor_.selection().ids();
        if (selected.empty()) {
            ui::heading("No agent is selected");
            return ui::note("Take the Select tool (V), then click an agent or drag a box.");
        }
        if (selected.size() == 1) {
            one_agent(*editor_.simulation().find_agent(selected.front()));
        } else {
            ui::heading(ui::grouped(std::ssize(selected)) + " agents selected");
        }
        const float width = ui::shared_width(3);
        const std::optional<Point> goal = editor_.annotations().goal;
        if (ui::button("Send to G",
                       "Send them to the goal marker. With the Select tool, a right "
                       "click sends them anywhere.",
                       {.width = width, .enabled = goal.has_value()})) {
            editor_.edit(command::Send{selected, *goal, editor_.toolbox().spawning().nearest});
        }
        ui::same_line();
        if (ui::button("Roam", "Let them take a new goal whenever they arrive.",
                       {.width = width})) {
            editor_.edit(command::Roam{selected, roaming_on(editor_.world())});
        }
        ui::same_line();
        if (ui::button("Remove", "Take them off the map (Delete).", {.width = width})) remove();

        order_button("Follow", "Then click the agent that they should keep beside.",
                     *order_tools_.follow, width);
        ui::same_line();
        order_button("Patrol", "Then click the stops that they should walk in a loop.",
                     *order_tools_.patrol, width);
        if (bool follows = editor_.view().follows();
            ui::checkbox("Keep in view", follows,
                         "The camera stays on the first of them, from level to level."))
            editor_.view().set_follows(follows);
        ui::checkbox("Go as near as possible", editor_.toolbox().spawning().nearest,
                     "When you send agents to a place that they cannot reach, they walk as near as "
                     "they can, and go on if a way opens. Otherwise they stay, stranded.");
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
        ui::readout("Goal", describe_goal(agent, simulation.order_of(agent.id)),
                    "Where it is bound.");
        ui::readout(
            "Speed",
            fmt::format("{:.1f} tiles a second", std::hypot(agent.velocity.x, agent.velocity.y)),
            "How fast it is really going. Costly ground and crowds slow it.");
        if (simulation.settings().steer) {
            ui::readout("Whose turn", describe_turn(agent.turn),
                        "Where two cannot pass, each direction goes in turn.");
        }
        if (agent.arrival) {
            ui::readout("Trip ended",
                        describe_arrival(*agent.arrival, simulation.order_of(agent.id)),
                        "Whether it reached its goal, or had to stop short of it.");
        }
        const AgentRoute route = simulation.route_of(agent.id);
        ui::readout("Cost", fmt::format("{:.1f} paid, {:.1f} to go", agent.cost_paid, route.cost),
                    "What it has paid so far, and what the rest of its route costs.");
        ui::readout("Planned with", route.points.empty() ? "-" : describe(route.planned_with),
                    "The search that found its route. For auto, this is what it chose.");
    }

    Editor& editor_;
    OrderTools order_tools_;
};

}  // namespace

void add_agent_panel(Editor& editor) {
    editor.add_feature<AgentPanel>(editor);
}

}  // namespace wayfare
