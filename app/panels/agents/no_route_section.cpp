#include "app/panels/agents/no_route_section.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/panels/widgets/figure_table.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

void list_obstacles(const std::vector<Obstacle>& obstacles, View& view) {
    constexpr std::array<ui::FigureColumn, 3> columns{
        {{"In the way", "Click one to look at it.", 0.55F},
         {"Tiles", "How many of its tiles would have to open.", 0.7F},
         {"Place", "The first of them.", 1}}};
    constexpr std::size_t most_listed = 6;
    ui::figure_headings(columns);
    for (std::size_t i = 0; i < std::min(obstacles.size(), most_listed); ++i) {
        const auto& [name, tiles] = obstacles[i];
        const std::array cells{name, std::to_string(tiles.size()), spell(tiles.front())};
        constexpr int margin = 14;
        if (ui::figure_row(fmt::format("Blocker {}", i + 1), columns, cells,
                           name + "\nClick to look at it.", colours::text))
            view.show(block_between(tiles.front(), tiles.back()).grown(margin));
    }
    if (obstacles.size() > most_listed)
        ui::note(fmt::format("and {} more", obstacles.size() - most_listed));
}

/// Why an agent is stranded though the map has a route for it.
const char* other_cause(const World& world) {
    const auto is_timed = [](const Door& door) { return door.timetable.has_value(); };
    return std::ranges::any_of(world.doors, is_timed)
               ? "A way leads to its goal. If it stays stranded, a timed door on that way is never "
                 "open for long enough for it to cross."
               : "A way leads to its goal now, and it will soon notice.";
}

}  // namespace

void no_route_section(Editor& editor, BlockerStudy& study, const CutOffTrip& trip,
                      bool open_at_first) {
    ImGui::PushID(open_at_first ? "open" : "folded");
    const bool is_open = ui::section(
        trip.agent ? "Why is there no route?" : "Why is there no route from S to G?",
        (trip.agent ? fmt::format("What agent {}", *trip.agent) : "What a trip from S") +
            " can reach, and the fewest tiles that would have to open.",
        open_at_first);
    ImGui::PopID();
    if (!is_open) return;
    study.keep_showing(trip);
    if (!study.findings()) return ui::note("Working it out...");
    const auto& [blockers, diagnosis] = *study.findings();
    if (blockers.verdict == Blockers::Verdict::has_route && trip.agent)
        return ui::text(other_cause(editor.world()), colours::accent);
    ui::text(diagnosis.verdict, colours::accent);
    if (!diagnosis.obstacles.empty()) list_obstacles(diagnosis.obstacles, editor.view());
    std::vector<ui::Swatch> key{{ui::grouped(blockers.tiles_in_reach) + " tiles in reach",
                                 colours::in_reach,
                                 "The tiles on which it can stand. A wide body covers more."}};
    if (!blockers.tiles.empty()) key.push_back({"in the way", colours::blocker});
    if (!diagnosis.gap.empty()) key.push_back({"too narrow", colours::narrow_gap});
    ui::legend(key);
}

}  // namespace wayfare
