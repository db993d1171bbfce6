#include <algorithm>
#include <cmath>

#include "app/tools/order_tools.hpp"
#include "app/tools/tools.hpp"

namespace wayfare {
namespace {

double distance_between(Location a, Location b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

class SpawnTool : public Tool {
public:
    explicit SpawnTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Spawn", Icon::spawn, "N",
                "Click to add agents, or right-click for one. Drag to give them a goal.", 1};
    }

    void press(const Pointer& pointer) override { start_ = pointer; }

    void release(const Pointer& pointer) override {
        command::Spawn spawn = spawn_at(start_);
        if (aims(pointer)) {
            spawn.to = pointer.tile;
            spawn.roam = Roaming::no;
            spawn.nearest = editor_.send_nearest;
        }
        editor_.issue(spawn);
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const Pointer& from = dragging ? start_ : pointer;
        const int scatter = spawn_at(from).scatter;
        painter.outline(block_between(from.tile, from.tile).grown(scatter), 2, colours::white);
        if (dragging && aims(pointer)) painter.arrow(from.at, pointer.at, 2, colours::white);
    }

private:
    command::Spawn spawn_at(const Pointer& pointer) const {
        command::Spawn spawn = chosen_spawn(editor_, pointer.tile);
        if (pointer.secondary) {
            spawn.count = 1;
            spawn.scatter = 0;
        }
        return spawn;
    }

    bool aims(const Pointer& pointer) const {
        return pointer.tile != start_.tile &&
               distance_between(start_.at, pointer.at) > pointer.reach;
    }

    Editor& editor_;
    Pointer start_;
};

class SelectTool : public Tool {
public:
    explicit SelectTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Select", Icon::select, "V",
                "Click an agent or drag a box; Shift adds. Right-click to send them there.", 1};
    }

    void press(const Pointer& pointer) override { start_ = pointer.at; }

    void release(const Pointer& pointer) override {
        if (pointer.secondary) return send_to(pointer.tile);
        std::vector<AgentId>& selection = editor_.selection;
        if (!pointer.shift) selection.clear();
        if (distance_between(start_, pointer.at) > pointer.reach / 3) {
            select_box(pointer.at);
        } else if (const auto agent = agent_under(editor_.simulation(), pointer)) {
            selection.push_back(agent->id);
        }
        std::ranges::sort(selection);
        selection.erase(std::unique(selection.begin(), selection.end()), selection.end());
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        if (!dragging || pointer.secondary) return;
        const Rect box = block_between(pixel_at(painter.camera().to_screen(start_)),
                                       pixel_at(painter.camera().to_screen(pointer.at)));
        painter.canvas().fill(box, {colours::white, 0.15});
        painter.canvas().outline(box, 1, colours::white);
    }

private:
    void send_to(Point goal) {
        if (editor_.selection.empty()) return editor_.toast("Select some agents to send first.");
        editor_.issue(command::Send{editor_.selection, goal, editor_.send_nearest});
    }

    void select_box(Location corner) {
        const auto between = [](double value, double a, double b) {
            return value >= std::min(a, b) && value <= std::max(a, b);
        };
        for (std::size_t i = 0; i < editor_.simulation().agent_count(); ++i) {
            const AgentView agent = editor_.simulation().agent(i);
            if (between(agent.drawn_at.x, start_.x, corner.x) &&
                between(agent.drawn_at.y, start_.y, corner.y)) {
                editor_.selection.push_back(agent.id);
            }
        }
    }

    Editor& editor_;
    Location start_;
};

class MarkerTool : public Tool {
public:
    explicit MarkerTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Markers", Icon::flag, "M",
                "Click to place the start, right-click for the goal. Any tool can drag them.", 2};
    }

    bool grabs(const Pointer& pointer) const override { return marker_under(pointer) != nullptr; }

    void press(const Pointer& pointer) override {
        Annotations& placed = editor_.annotations;
        held_ = pointer.secondary ? &placed.goal : marker_under(pointer);
        if (held_ == nullptr) held_ = &placed.start;
        drag(pointer);
    }

    void drag(const Pointer& pointer) override {
        *held_ = clamped(pointer.tile, editor_.world().map.bounds(level_of(pointer.tile)));
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        const std::optional<Point>* const marker = marker_under(pointer);
        painter.ring(centre_of(marker != nullptr ? **marker : pointer.tile), 15, 2, colours::white);
    }

private:
    std::optional<Point>* marker_under(const Pointer& pointer) const {
        for (std::optional<Point>* marker :
             {&editor_.annotations.goal, &editor_.annotations.start}) {
            if (*marker && distance_between(centre_of(**marker), pointer.at) <= pointer.reach) {
                return marker;
            }
        }
        return nullptr;
    }

    Editor& editor_;
    std::optional<Point>* held_ = nullptr;
};

}  // namespace

void add_agent_tools(Editor& editor) {
    editor.add_tool(std::make_unique<SpawnTool>(editor));
    editor.add_tool(std::make_unique<SelectTool>(editor));
    editor.add_tool(std::make_unique<MarkerTool>(editor));
}

}  // namespace wayfare
