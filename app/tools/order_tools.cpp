#include "app/tools/order_tools.hpp"

#include <algorithm>
#include <cmath>

#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {
namespace {

class FollowTool : public Tool {
public:
    explicit FollowTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {
            .name = "Follow",
            .help = "Click the agent that the selected ones should follow. Right-click cancels.",
            .shelf = Shelf::none};
    }

    void release(const Pointer& pointer) override {
        if (!pointer.secondary) {
            const std::optional<AgentView> leader = agent_under(editor_.simulation(), pointer);
            if (!leader) return editor_.toast("Click on an agent. Pause first if it is too quick.");
            if (editor_.selection().ids() == std::vector{leader->id})
                return editor_.toast("An agent cannot follow itself.");
            editor_.edit(command::Follow{editor_.selection().ids(), leader->id});
        }
        editor_.toolbox().go_back();
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        const std::optional<AgentView> leader = agent_under(editor_.simulation(), pointer);
        painter.ring(leader ? leader->drawn_at : pointer.at, 12, 2,
                     leader ? colours::accent : colours::white);
    }

private:
    Editor& editor_;
};

class PatrolTool : public Tool {
public:
    explicit PatrolTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {.name = "Patrol",
                .help = "Click each stop of the patrol, then right-click to start it.",
                .shelf = Shelf::none};
    }

    void release(const Pointer& pointer) override {
        if (!pointer.secondary) {
            if (editor_.world().map.extent().contains(pointer.tile)) stops_.push_back(pointer.tile);
            return;
        }
        if (!stops_.empty()) editor_.edit(command::Patrol{editor_.selection().ids(), stops_});
        editor_.toolbox().go_back();
    }

    void put_down() override { stops_.clear(); }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        std::vector<Point> stops = stops_;
        stops.push_back(pointer.tile);
        draw_patrol(painter, stops);
    }

private:
    Editor& editor_;
    std::vector<Point> stops_;
};

}  // namespace

OrderTools add_order_tools(Editor& editor) {
    return {&editor.toolbox().add<FollowTool>(editor), &editor.toolbox().add<PatrolTool>(editor)};
}

std::optional<AgentView> agent_under(const Simulation& simulation, const Pointer& pointer) {
    const int level = level_of(pointer.tile);
    double least = std::max(pointer.reach, 0.7);
    std::optional<AgentView> nearest;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        const double distance = std::hypot(agent.drawn_at.x - pointer.at.x,
                                           on_level(agent.drawn_at, level).y - pointer.at.y);
        if (distance >= least || !shows_from(simulation.world(), agent.tile, level)) continue;
        least = distance;
        nearest = agent;
    }
    return nearest;
}

void draw_patrol(const MapPainter& painter, std::span<const Point> stops) {
    for (std::size_t i = 0; i < stops.size(); ++i) {
        painter.line(centre_of(stops[i]), centre_of(stops[(i + 1) % stops.size()]), 1.2F,
                     {colours::white, 0.6});
    }
    for (std::size_t i = 0; i < stops.size(); ++i)
        painter.badge(centre_of(stops[i]), std::to_string(i + 1), 0x5f3dc4);
}

}  // namespace wayfare
