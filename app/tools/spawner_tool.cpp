#include "app/tools/spawner_tool.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "engine/sim/editing.hpp"
#include "engine/world/footing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

class SpawnerTool : public Tool {
public:
    SpawnerTool(Editor& editor, SpawnerChoice& chosen) : editor_(editor), chosen_(chosen) {}

    ToolFace face() const override {
        return {"Spawner", Icon::spawner, "Q",
                "Drag from a start to a goal, or click each on its level. Shift+click adds a "
                "waypoint. Right-click removes.",
                Shelf::more};
    }

    void put_down() override { first_end_.reset(); }

    void press(const Pointer& pointer) override {
        pressed_at_ = pointer.tile;
        held_.reset();
        double nearest = std::max(0.7, pointer.reach);
        const auto offer = [&](Location at, const End& end) {
            const double distance = std::hypot(at.x - pointer.at.x, at.y - pointer.at.y);
            if (distance > nearest || (distance == nearest && end.spawner != chosen_.name)) return;
            nearest = distance;
            held_ = end;
        };
        for (const Spawner& spawner : editor_.world().spawners) {
            offer(middle_of_start(spawner), {spawner.name});
            for (const Point exit : spawner.exits()) offer(centre_of(exit), {spawner.name, exit});
        }
    }

    void release(const Pointer& pointer) override {
        const Next next = std::exchange(chosen_.next, Next::usual);
        const std::optional<Spawner> chosen = spawner_called(chosen_.name);
        const std::optional<Spawner> held = held_ ? spawner_called(held_->spawner) : std::nullopt;
        const Point seen = seen_at(editor_.world(), pointer.tile);
        if (pointer.secondary) {
            first_end_.reset();
            if (held && next == Next::usual) remove_end(*held, held_->exit);
        } else if (chosen && (next != Next::usual || pointer.shift)) {
            add_to(*chosen, next, next == Next::start_area ? pointer.tile : seen);
        } else if (held && !first_end_) {
            move_end(*held, held_->exit, pointer.tile == pressed_at_ ? pressed_at_ : seen);
        } else if (const Point from = first_end_.value_or(pressed_at_); from != pointer.tile) {
            first_end_.reset();
            put({.name = fresh_name(editor_.world().spawners, "spawner"),
                 .at = seen_at(editor_.world(), from),
                 .to = seen,
                 .count = 3,
                 .kind = editor_.toolbox().spawning().spawn(editor_.simulation()).kind});
        } else {
            first_end_ = first_end_ ? std::nullopt : std::optional(from);
        }
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const bool marks_area = dragging && chosen_.next == Next::start_area;
        painter.outline(block_between(marks_area ? pressed_at_ : pointer.tile, pointer.tile), 2,
                        colours::white);
        const Point from = first_end_.value_or(pressed_at_);
        if ((first_end_ || (dragging && !pointer.secondary)) && from != pointer.tile &&
            chosen_.next == Next::usual)
            painter.arrow(on_level(centre_of(from), level_of(pointer.tile)),
                          centre_of(pointer.tile), 2, colours::white);
    }

private:
    using Next = SpawnerChoice::Next;

    /// A spawner's start, or one of its exits.
    struct End {
        std::string spawner;
        std::optional<Point> exit{};
    };

    std::optional<Spawner> spawner_called(const std::string& name) const {
        const std::vector<Spawner>& all = editor_.world().spawners;
        const std::size_t place = place_of(all, name);
        return place < all.size() ? std::optional(all[place]) : std::nullopt;
    }

    Rect level_under(Point tile) const { return editor_.world().map.bounds(level_of(tile)); }

    void add_to(Spawner spawner, Next next, Point tile) {
        first_end_.reset();
        if (next == Next::start_area) {
            const Rect map = level_under(tile);
            spawner.set_start(block_between(clamped(pressed_at_, map), clamped(tile, map)));
        } else if (next == Next::usual) {
            spawner.then.push_back(Order::go(tile));
        } else if (std::ranges::count(spawner.exits(), tile) == 0) {
            spawner.other_exits.push_back(tile);
        }
        put(spawner);
    }

    void move_end(Spawner spawner, std::optional<Point> exit, Point tile) {
        if (tile != pressed_at_ && exit) {
            std::vector<Point> exits = spawner.exits();
            std::ranges::replace(exits, *exit, tile);
            spawner.set_exits(exits);
        } else if (tile != pressed_at_) {
            Rect corners = level_under(tile);
            corners.width -= spawner.size.x - 1;
            corners.height -= spawner.size.y - 1;
            spawner.at =
                clamped(tile - Point{(spawner.size.x - 1) / 2, (spawner.size.y - 1) / 2}, corners);
        }
        put(spawner);
    }

    /// The spawner goes with its start, or with its last exit.
    void remove_end(Spawner spawner, std::optional<Point> exit) {
        std::vector<Point> exits = spawner.exits();
        if (exit) std::erase(exits, *exit);
        if (exit && !exits.empty()) {
            spawner.set_exits(exits);
            put(spawner);
        } else {
            editor_.edit(command::RemoveSpawner{spawner.name});
        }
    }

    void put(const Spawner& spawner) {
        if (editor_.edit(command::SetSpawner{spawner.name, spawner})) chosen_.name = spawner.name;
    }

    Editor& editor_;
    SpawnerChoice& chosen_;
    Point pressed_at_;
    std::optional<Point> first_end_;  // After a click, so that the goal can be on another level.
    std::optional<End> held_;
};

}  // namespace

Location middle_of_start(const Spawner& spawner) {
    return {spawner.at.x + (spawner.size.x - 1) / 2.0, spawner.at.y + (spawner.size.y - 1) / 2.0};
}

void add_spawner_tool(Editor& editor, SpawnerChoice& chosen) {
    editor.toolbox().add<SpawnerTool>(editor, chosen);
}

}  // namespace wayfare
