#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <ranges>

#include "app/panels/agents/no_route_section.hpp"
#include "app/panels/features.hpp"
#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/route_handle.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

struct LineColumn {
    const char* name;
    const PricedLine* priced;
    Rgb colour;
    const char* tip;
};

void next_cell(const std::string& words, Rgb colour = colours::text) {
    ImGui::TableNextColumn();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    ImGui::TextColored(ImColor(ui::packed(colour)), "%s", words.c_str());
}

void row_name(const std::string& name, const std::string& tip) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("%s", name.c_str());
    ui::explain(name, tip);
}

void cost_cell(double cost, bool blocked) {
    if (blocked) return next_cell("blocked", colours::bad);
    if (cost == 0) return next_cell("-", colours::quiet);
    next_cell(fmt::format("{:.{}f}", cost, cost < 10'000 ? 1 : 0));
}

void terrain_rows(std::span<const LineColumn> columns, const Palette& palette) {
    for (std::size_t id = 0; id < columns.front().priced->by_terrain.size(); ++id) {
        const auto meets = [&](const LineColumn& column) {
            const PricedLine::Item& item = column.priced->by_terrain[id];
            return item.length > 0 || item.blocked;
        };
        if (std::ranges::none_of(columns, meets)) continue;
        row_name(palette[id].name, "What each line costs on " + palette[id].name + ".");
        for (const LineColumn& column : columns) {
            cost_cell(column.priced->by_terrain[id].cost, column.priced->by_terrain[id].blocked);
        }
    }
}

void cost_table(std::span<const LineColumn> columns, const Palette& palette) {
    const ui::InTypeface small(ui::Typeface::small);
    if (!ImGui::BeginTable("costs", static_cast<int>(columns.size()) + 1,
                           ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    ImGui::TableNextColumn();
    for (const LineColumn& column : columns) {
        next_cell(column.name, column.colour);
        ui::explain(column.name, column.tip);
    }
    row_name("Length", "How long each line is, in tiles.");
    for (const LineColumn& column : columns)
        next_cell(fmt::format("{:.0f}", column.priced->length));
    row_name("Cost", "What each line costs, from its start to the goal.");
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ui::packed(colours::control));
    for (const LineColumn& column : columns) cost_cell(column.priced->cost, column.priced->blocked);
    terrain_rows(columns, palette);
    for (const auto& [name, cost] :
         {std::pair{"links", &PricedLine::cost_of_links}, {"turns", &PricedLine::cost_of_turns}}) {
        if (std::ranges::none_of(columns, [part = cost](const LineColumn& column) {
                return column.priced->*part >= 0.05;
            }))
            continue;
        row_name(name, fmt::format("What each line pays for its {}.", name));
        for (const LineColumn& column : columns) cost_cell(column.priced->*cost, false);
    }
    ImGui::EndTable();
}

const char* lack_of_route(AgentState state) {
    if (state == AgentState::arrived) return "It has arrived.";
    return state == AgentState::waiting ? "It is waiting for a route." : "Looking at its route.";
}

class RoutePanel : public Feature {
public:
    RoutePanel(Editor& editor, const MarkerSearch& markers, RouteStudy& study,
               BlockerStudy& blockers)
        : editor_(editor), markers_(markers), study_(study), blockers_(blockers) {}

    // What stands in an agent's way is shown in the Build tab too, which is where it is painted
    // out.
    void panel(Tab tab) override {
        if (tab != Tab::agents && tab != Tab::build) return;
        const Selection& selection = editor_.selection();
        const bool shows_agent = tab == Tab::agents && selection.size() == 1;
        if (const std::optional<CutOffTrip> stranded = stranded_trip()) {
            no_route_section(editor_, blockers_, *stranded, true);
        } else if (const std::optional<CutOffTrip> trip = first_cut_off_trip()) {
            // Agents that go as near as they can are often meant to, so the map is tinted unasked
            // only for one that is looked at alone.
            no_route_section(editor_, blockers_, *trip, shows_agent);
        } else if (shows_agent) {
            agent_section(selection.first());
        } else if (tab == Tab::build || selection.empty()) {
            marker_section();
        }
    }

private:
    std::optional<CutOffTrip> first_cut_off_trip() const {
        if (editor_.selection().empty()) return std::nullopt;
        return cut_off_trip(editor_.simulation(), editor_.selection().ids().front());
    }

    /// That of the first stranded agent in the selection.
    std::optional<CutOffTrip> stranded_trip() const {
        constexpr std::size_t most_asked = 2'000;
        const Simulation& simulation = editor_.simulation();
        const std::span ids(editor_.selection().ids());
        for (const AgentId id : ids.first(std::min(ids.size(), most_asked))) {
            if (simulation.find_agent(id)->state == AgentState::stranded)
                return cut_off_trip(simulation, id);
        }
        return std::nullopt;
    }

    void agent_section(const AgentView& agent) {
        if (!ui::section("Why this route?", "Its route beside the best one and the straight line.",
                         true))
            return;
        study_.keep_showing(RouteStudy::Subject::selected_agent);
        study_.explanation() ? explanation(*study_.explanation(), colours::accent)
                             : ui::note(lack_of_route(agent.state));
        plans(agent.id);
    }

    void marker_section() {
        const Annotations& placed = editor_.annotations();
        if (!placed.start || !placed.goal) return;
        if (markers_.answer() && markers_.answer()->path.empty())
            return no_route_section(editor_, blockers_, {0, *placed.start, *placed.goal}, false);
        if (!ui::section("Why this route from S to G?",
                         "The markers' route beside the best one and the straight line."))
            return;
        study_.keep_showing(RouteStudy::Subject::markers);
        if (study_.explanation()) return explanation(*study_.explanation(), colours::route);
        ui::note(placed.start == placed.goal ? "S is on G." : "Looking at the route.");
    }

    void explanation(const Explanation& found, Rgb colour) {
        ui::text(verdict_of(found), found.is_best() ? colours::text : colours::accent);
        std::vector<LineColumn> columns{
            {"Route", &found.route, colour, "The way that was found."},
            {"Best", &found.best, colours::best_route, "The cheapest way on the map as it is now."},
            {"Straight", &found.straight, colours::straight_line,
             "The straight line to the goal."}};
        if (study_.via() && found.alternative) {
            columns.push_back({"Yours", &*found.alternative, colours::alternative,
                               "The cheapest way through the point that you dragged."});
        }
        cost_table(columns, editor_.world().palette);
        if (!study_.via()) {
            ui::note("With the Select tool (V), drag any point of the route to price another way.");
        } else if (ui::button("Clear yours", "Forget the point that you dragged.")) {
            study_.set_via({});
        }
    }

    void plans(AgentId id) const {
        const Simulation& simulation = editor_.simulation();
        const std::vector<PlanRecord> plans = simulation.plans_of(id);
        if (!plans.empty()) ui::heading("Its latest plans");
        for (const PlanRecord& plan : std::views::reverse(plans)) {
            ui::readout(
                words_for(plan.reason),
                fmt::format("{} s ago", (simulation.ticks() - plan.tick) / ticks_per_second),
                fmt::format(
                    "At tick {}, {} found a way from {} that cost {:.1f}, with {} expansions.",
                    plan.tick, title_of(plan.algorithm), spell(plan.from), plan.cost,
                    ui::grouped(plan.expanded)));
        }
    }

    Editor& editor_;
    const MarkerSearch& markers_;
    RouteStudy& study_;
    BlockerStudy& blockers_;
};

}  // namespace

void add_route_panel(Editor& editor, const MarkerSearch& markers) {
    RouteStudy& study = editor.add_feature<RouteStudy>(editor, markers);
    add_route_handle(editor, study);
    editor.add_feature<RoutePanel>(editor, markers, study,
                                   editor.add_feature<BlockerStudy>(editor));
}

}  // namespace wayfare
