#include <algorithm>
#include <cmath>

#include "app/tools/select_tool.hpp"
#include "app/tools/tools.hpp"
#include "engine/world/footing.hpp"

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
            spawn.to = seen_at(editor_.world(), pointer.tile);
            spawn.roam = Roaming::no;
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
        command::Spawn spawn = editor_.toolbox().spawning().spawn(
            editor_.simulation(), seen_at(editor_.world(), pointer.tile));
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
            seen_at(editor_.world(),
                    clamped(pointer.tile, editor_.world().map.bounds(level_of(pointer.tile))));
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
    add_select_tool(editor);
    editor.toolbox().add<MarkerTool>(editor);
}

}  // namespace wayfare
