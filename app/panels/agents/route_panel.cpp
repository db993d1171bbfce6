#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <ranges>

#include "app/panels/features.hpp"
#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/tools/route_handle.hpp"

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
        row_name(palette[id].name, "What each line costs this agent on " + palette[id].name + ".");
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
    row_name("Cost", "What each line costs this agent, from here to its goal.");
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
    if (state == AgentState::stranded) return "No way leads to its goal, for its kind.";
    if (state == AgentState::arrived) return "It has arrived.";
    return state == AgentState::waiting ? "It is waiting for a route." : "Looking at its route.";
}

class RoutePanel : public Feature {
public:
    RoutePanel(Editor& editor, RouteStudy& study) : editor_(editor), study_(study) {}

    void panel(Tab tab) override {
        if (tab != Tab::agents || editor_.selection().size() != 1 ||
            !ui::section("Why this route?", "Its route beside the best one and the straight line.",
                         true)) {
            return;
        }
        study_.keep_showing();
        const AgentView agent = editor_.selection().first();
        if (study_.explanation()) {
            explanation(*study_.explanation());
        } else {
            ui::note(lack_of_route(agent.state));
        }
        plans(agent.id);
    }

private:
    void explanation(const Explanation& found) {
        ui::text(verdict_of(found), found.is_best() ? colours::text : colours::accent);
        std::vector<LineColumn> columns{
            {"Route", &found.route, colours::accent, "The way that the agent is taking."},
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
                    plan.tick, pathing::name_of(plan.algorithm), spell(plan.from), plan.cost,
                    ui::grouped(plan.expanded)));
        }
    }

    Editor& editor_;
    RouteStudy& study_;
};

}  // namespace

void add_route_panel(Editor& editor) {
    RouteStudy& study = editor.add_feature<RouteStudy>(editor);
    add_route_handle(editor, study);
    editor.add_feature<RoutePanel>(editor, study);
}

}  // namespace wayfare
