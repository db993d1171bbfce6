#include "app/tools/spawner_tool.hpp"

#include <algorithm>
#include <cmath>

#include "engine/sim/editing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

class SpawnerTool : public Tool {
public:
    SpawnerTool(Editor& editor, std::string& chosen) : editor_(editor), chosen_(chosen) {}

    ToolFace face() const override {
        return {"Spawner", Icon::spawner, "Q",
                "Drag from a start to a goal, or drag an end. Shift+click adds a waypoint. "
                "Right-click removes.",
                Shelf::more};
    }

    void put_down() override { first_end_.reset(); }

    void press(const Pointer& pointer) override {
        pressed_at_ = pointer.tile;
        held_.reset();
        double nearest = std::max(0.7, pointer.reach);
        for (const Spawner& spawner : editor_.world().spawners) {
            for (const auto end : {&Spawner::at, &Spawner::to}) {
                const double distance =
                    std::hypot((spawner.*end).x - pointer.at.x, (spawner.*end).y - pointer.at.y);
                if (distance >= nearest && !(distance == nearest && spawner.name == chosen_))
                    continue;
                nearest = distance;
                held_ = {spawner, end};
            }
        }
    }

    void release(const Pointer& pointer) override {
        const std::vector<Spawner>& all = editor_.world().spawners;
        if (pointer.secondary) {
            first_end_.reset();
            if (held_) editor_.edit(command::RemoveSpawner{held_->first.name});
        } else if (const std::size_t chosen = place_of(all, chosen_);
                   pointer.shift && chosen < all.size()) {
            Spawner spawner = all[chosen];
            spawner.then.push_back(Order::go(pointer.tile));
            put(spawner);
        } else if (held_ && !first_end_) {
            if (pointer.tile != pressed_at_) held_->first.*held_->second = pointer.tile;
            put(held_->first);
        } else if (const Point from = first_end_.value_or(pressed_at_); from != pointer.tile) {
            first_end_.reset();
            put({.name = fresh_name(all, "spawner"),
                 .at = from,
                 .to = pointer.tile,
                 .count = 3,
                 .kind = editor_.toolbox().spawning().spawn(editor_.simulation()).kind});
        } else {
            first_end_ = first_end_ ? std::nullopt : std::optional(from);
        }
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        painter.outline(block_between(pointer.tile, pointer.tile), 2, colours::white);
        const Point from = first_end_.value_or(pressed_at_);
        if ((first_end_ || (dragging && !pointer.secondary)) && from != pointer.tile)
            painter.arrow(on_level(centre_of(from), level_of(pointer.tile)),
                          centre_of(pointer.tile), 2, colours::white);
    }

private:
    void put(const Spawner& spawner) {
        if (editor_.edit(command::SetSpawner{spawner.name, spawner})) chosen_ = spawner.name;
    }

    Editor& editor_;
    std::string& chosen_;
    Point pressed_at_;
    std::optional<Point> first_end_;  // After a click, so that the goal can be on another level.
    std::optional<std::pair<Spawner, Point Spawner::*>> held_;
};

}  // namespace

void add_spawner_tool(Editor& editor, std::string& chosen) {
    editor.toolbox().add<SpawnerTool>(editor, chosen);
}

}  // namespace wayfare
