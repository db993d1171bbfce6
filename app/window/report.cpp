#include "app/window/report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace wayfare {
namespace {

nlohmann::json listed_agents(const Simulation& simulation) {
    nlohmann::json agents = nlohmann::json::array();
    for (std::size_t i = 0; i < std::min<std::size_t>(simulation.agent_count(), 100); ++i) {
        const AgentView agent = simulation.agent(i);
        agents.push_back({{"state", pathing::name_of(agent.state)},
                          {"replanning", agent.replanning},
                          {"at", {agent.tile.x, on_level(agent.tile, 0).y}},
                          {"level", level_of(agent.tile)},
                          {"cost_paid", agent.cost_paid},
                          {"cost_ahead", simulation.route_of(agent.id).cost},
                          {"replans", agent.replans}});
    }
    return agents;
}

}  // namespace

void write_report(const std::filesystem::path& file, Editor& editor, int frame, bool idle,
                  std::span<const ui::NamedControl> controls) {
    const Simulation& simulation = editor.simulation();
    const Point origin = editor.view().camera().origin();
    nlohmann::json report{
        {"frame", frame},
        {"idle", idle},
        {"undo", editor.document().to_undo().value_or("")},
        {"redo", editor.document().to_redo().value_or("")},
        {"size", {editor.world().map.width(), editor.world().map.height()}},
        {"tool", editor.toolbox().chosen().face().name},
        {"tick", simulation.ticks()},
        {"name", editor.document().name()},
        {"modified", editor.document().modified()},
        {"walls", editor.document().level() ? editor.document().level()->content->summary : ""},
        {"level_problem", editor.document().level() ? editor.document().level()->problem : ""},
        {"has_art", editor.document().level() && !editor.document().level()->content->art.empty()},
        {"floors", editor.world().map.levels()},
        {"pins", editor.annotations().pins.size()},
        {"paused", editor.playback().paused()},
        {"edits", simulation.world_version()},
        {"weight", simulation.settings().search.weight},
        {"selected", editor.selection().size()},
        {"dialog", editor.messages().dialog() != nullptr ? editor.messages().dialog()->title : ""},
        {"origin", {origin.x, origin.y}},
        {"zoom", editor.view().camera().zoom},
        {"level", editor.view().camera().level},
        {"links", editor.world().links.size()},
        {"doors", editor.world().doors.size()},
        {"spawners", editor.world().spawners.size()},
        {"agents", listed_agents(simulation)},
        {"controls", nlohmann::json::object()}};
    for (const auto& [name, pixels] : controls) {
        report["controls"][name] = {pixels.x, pixels.y, pixels.width, pixels.height};
    }
    // Swapped in, so that a reader never sees half. Unlike a save, it need not reach the disk.
    const std::filesystem::path aside = file.string() + ".part";
    std::ofstream(aside) << report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    std::filesystem::rename(aside, file);
}

}  // namespace wayfare
