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
                "Click to add agents, or right-click for one. Drag to give them a goal.",
                Shelf::agents};
    }

    void press(const Pointer& pointer) override { start_ = pointer; }

    void release(const Pointer& pointer) override {
        command::Spawn spawn = spawn_at(start_);
        if (aims(pointer)) {
            spawn.to = pointer.tile;
            spawn.roam = Roaming::no;
            spawn.nearest = editor_.toolbox().spawning().nearest;
        }
        editor_.edit(spawn);
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const Pointer& from = dragging ? start_ : pointer;
        const int scatter = spawn_at(from).scatter;
        painter.outline(block_between(from.tile, from.tile).grown(scatter), 2, colours::white);
        if (dragging && aims(pointer)) painter.arrow(from.at, pointer.at, 2, colours::white);
    }

private:
    command::Spawn spawn_at(const Pointer& pointer) const {
        command::Spawn spawn =
            editor_.toolbox().spawning().spawn(editor_.simulation(), pointer.tile);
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
                "Click an agent or drag a box; Shift adds. Right-click to send them there.",
                Shelf::agents};
    }

    void press(const Pointer& pointer) override { start_ = pointer.at; }

    void release(const Pointer& pointer) override {
        if (pointer.secondary) return send_to(pointer.tile);
        std::vector<AgentId> selection =
            pointer.shift ? editor_.selection().ids() : std::vector<AgentId>{};
        if (distance_between(start_, pointer.at) > pointer.reach / 3) {
            add_box(selection, pointer.at);
        } else if (const auto agent = agent_under(editor_.simulation(), pointer)) {
            selection.push_back(agent->id);
        }
        editor_.selection().select(std::move(selection));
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
        if (editor_.selection().empty()) return editor_.toast("Select some agents to send first.");
        editor_.edit(
            command::Send{editor_.selection().ids(), goal, editor_.toolbox().spawning().nearest});
    }

    void add_box(std::vector<AgentId>& selection, Location corner) const {
        const auto between = [](double value, double a, double b) {
            return value >= std::min(a, b) && value <= std::max(a, b);
        };
        for (std::size_t i = 0; i < editor_.simulation().agent_count(); ++i) {
            const AgentView agent = editor_.simulation().agent(i);
            if (between(agent.drawn_at.x, start_.x, corner.x) &&
                between(agent.drawn_at.y, start_.y, corner.y)) {
                selection.push_back(agent.id);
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
                "Click to place the start, right-click for the goal. Any tool can drag them.",
                Shelf::marks};
    }

    bool grabs(const Pointer& pointer) const override { return marker_under(pointer) != nullptr; }

    void press(const Pointer& pointer) override {
        held_ = pointer.secondary ? &Annotations::goal : marker_under(pointer);
        if (held_ == nullptr) held_ = &Annotations::start;
        drag(pointer);
    }

    void drag(const Pointer& pointer) override {
        const Point tile =
            clamped(pointer.tile, editor_.world().map.bounds(level_of(pointer.tile)));
        editor_.document().annotate(
            held_ == &Annotations::start ? "Move the start" : "Move the goal",
            [&](Annotations& placed) { placed.*held_ = tile; });
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        const Marker marker = marker_under(pointer);
        painter.ring(centre_of(marker != nullptr ? *(editor_.annotations().*marker) : pointer.tile),
                     15, 2, colours::white);
    }

private:
    using Marker = std::optional<Point> Annotations::*;

    Marker marker_under(const Pointer& pointer) const {
        for (const Marker marker : {&Annotations::goal, &Annotations::start}) {
            const std::optional<Point> tile = editor_.annotations().*marker;
            if (tile && distance_between(centre_of(*tile), pointer.at) <= pointer.reach)
                return marker;
        }
        return nullptr;
    }

    Editor& editor_;
    Marker held_ = nullptr;
};

}  // namespace

void add_agent_tools(Editor& editor) {
    editor.toolbox().add<SpawnTool>(editor);
    editor.toolbox().add<SelectTool>(editor);
    editor.toolbox().add<MarkerTool>(editor);
}

}  // namespace wayfare
