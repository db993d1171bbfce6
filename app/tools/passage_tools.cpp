#include "app/tools/passage_tools.hpp"

#include <algorithm>
#include <cmath>

#include "app/overlays/footprints.hpp"
#include "app/tools/building_tools.hpp"
#include "app/tools/select_tool.hpp"
#include "engine/sim/bridge.hpp"
#include "engine/sim/building.hpp"
#include "engine/sim/editing.hpp"
#include "engine/world/footing.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

class ArrowTool : public Tool {
public:
    explicit ArrowTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"One-way", Icon::arrow, "H",
                "Drag the way that agents must go. The right button takes arrows away.",
                Shelf::more};
    }

    void press(const Pointer& pointer) override {
        anchor_ = pointer.tile;
        has_painted_ = false;
        if (pointer.secondary) paint(pointer.tile, OneWay::none);
    }

    // It waits for a few pixels, or a shaky hand would turn arrows across the street.
    void drag(const Pointer& pointer) override {
        const Point way = pointer.tile - anchor_;
        if (pointer.secondary || std::hypot(way.x, way.y) >= std::max(1.0, pointer.reach))
            follow(pointer);
    }

    void release(const Pointer& pointer) override {
        if (!has_painted_ && pointer.tile != anchor_) follow(pointer);
        if (has_painted_ && !pointer.secondary) paint(pointer.tile, arrow_);
    }

    void preview(const MapPainter& painter, const Pointer& pointer,
                 bool /*dragging*/) const override {
        const Brush& brush = editor_.toolbox().brush();
        draw_footprint(painter, stroke_shape(pointer.tile, pointer.tile, brush.nib, brush.size),
                       colours::quiet);
    }

private:
    void follow(const Pointer& pointer) {
        const Point way = pointer.tile - anchor_;
        const OneWay along_row = way.x > 0 ? OneWay::east : OneWay::west;
        const OneWay along_column = way.y > 0 ? OneWay::south : OneWay::north;
        arrow_ = std::abs(way.x) >= std::abs(way.y) ? along_row : along_column;
        paint(pointer.tile, pointer.secondary ? OneWay::none : arrow_);
    }

    void paint(Point to, OneWay arrow) {
        const Point from = std::exchange(anchor_, to);
        has_painted_ = true;
        editor_.edit(command::Paint{
            .rects = stroke_shape(on_level(from, 0), on_level(to, 0), editor_.toolbox().brush().nib,
                                  editor_.toolbox().brush().size),
            .level = level_of(to),
            .one_way = arrow});
    }

    Editor& editor_;
    Point anchor_;
    OneWay arrow_ = OneWay::none;
    bool has_painted_ = false;
};

class LinkTool : public Tool {
public:
    LinkTool(Editor& editor, ChosenPassage& chosen) : editor_(editor), chosen_(chosen) {}

    ToolFace face() const override {
        return {"Link", Icon::link, "K",
                "Drag between two tiles, or click one, change level and click the other. "
                "Right-click removes.",
                Shelf::more};
    }

    void put_down() override { first_end_.reset(); }
    void press(const Pointer& pointer) override { pressed_at_ = pointer.tile; }

    void release(const Pointer& pointer) override {
        const Link* const under = link_under(pointer);
        const std::optional<Point> first = std::exchange(first_end_, std::nullopt);
        if (pointer.secondary) {
            if (!first && under != nullptr) remove_flight(editor_, *under);
        } else if (first.value_or(pressed_at_) != pointer.tile) {
            join(first.value_or(pressed_at_), pointer.tile);
        } else if (under != nullptr) {
            chosen_ = {.link = under->name};
        } else if (!first) {
            first_end_ = pointer.tile;
        }
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        painter.outline(block_between(pointer.tile, pointer.tile), 2, colours::white);
        if (!first_end_ && (!dragging || pointer.secondary)) return;
        const Location from =
            on_level(centre_of(first_end_.value_or(pressed_at_)), level_of(pointer.tile));
        painter.ring(from, 8, 2, colours::white);
        painter.line(from, centre_of(pointer.tile), 2, colours::white);
    }

private:
    const Link* link_under(const Pointer& pointer) const {
        const auto distance = [&](const Link& link) {
            return std::min(std::hypot(link.from.x - pointer.at.x, link.from.y - pointer.at.y),
                            std::hypot(link.to.x - pointer.at.x, link.to.y - pointer.at.y));
        };
        const auto nearest = std::ranges::min_element(editor_.world().links, {}, distance);
        const bool is_near = nearest != editor_.world().links.end() &&
                             distance(*nearest) <= std::max(0.5, pointer.reach * 0.6);
        return is_near ? &*nearest : nullptr;
    }

    /// An end that is put on air goes on the floor that is seen there.
    void join(Point from, Point to) {
        from = seen_at(editor_.world(), from);
        to = seen_at(editor_.world(), to);
        const Point apart = on_level(to, 0) - on_level(from, 0);
        const Link link{fresh_name(editor_.world().links, "link"), from, to,
                        std::max(1.0, std::round(std::hypot(apart.x, apart.y)))};
        if (editor_.edit(command::SetLink{link.name, link})) chosen_ = {.link = link.name};
    }

    Editor& editor_;
    ChosenPassage& chosen_;
    Point pressed_at_;
    std::optional<Point> first_end_;
};

class BridgeTool : public Tool {
public:
    explicit BridgeTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Bridge", Icon::bridge, "U",
                "Drag from one bank to the other. Agents cross over it, and others pass under.",
                Shelf::more};
    }

    void press(const Pointer& pointer) override { start_ = pointer.tile; }

    void release(const Pointer& pointer) override {
        if (pointer.secondary) return;
        const std::vector<Command> edits = bridge(editor_.world(), start_, pointer.tile, lanes());
        if (edits.empty())
            return editor_.toast("Drag over at least three tiles to build a bridge.");
        editor_.document().edit("Build a bridge", edits);
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const Rect span =
            bridge_span(editor_.world(), dragging ? start_ : pointer.tile, pointer.tile, lanes());
        painter.fill(span, {colours::white, 0.4});
    }

private:
    int lanes() const { return std::min(editor_.toolbox().brush().size, widest_bridge); }

    Editor& editor_;
    Point start_;
};

class DoorTool : public Tool {
public:
    DoorTool(Editor& editor, ChosenPassage& chosen) : editor_(editor), chosen_(chosen) {}

    ToolFace face() const override {
        return {"Door", Icon::door, "Y",
                "Click or drag on a wall for a doorway. Click a door to open or shut it, or "
                "right-click to remove it.",
                Shelf::more};
    }

    bool grabs(const Pointer& pointer) const override {
        return editor_.toolbox().is_chosen(Icon::select) && door_at(pointer.tile) != nullptr &&
               !agent_under(editor_.simulation(), pointer);
    }

    void press(const Pointer& pointer) override { start_ = pointer.tile; }

    void release(const Pointer& pointer) override {
        const Door* const under = door_at(start_);
        if (pointer.secondary) {
            if (under != nullptr) editor_.edit(command::RemoveDoor{under->name});
            return;
        }
        const Rect area = intersection(block_between(start_, pointer.tile),
                                       editor_.world().map.bounds(level_of(start_)));
        if (area.empty()) return;
        under != nullptr ? click(*under) : add(area);
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const Point from = dragging ? start_ : pointer.tile;
        const Door* const under = door_at(from);
        const Rect area = under != nullptr ? under->area() : block_between(from, pointer.tile);
        if (const Rect doorway = doorway_for(editor_.world(), area); doorway != area)
            painter.fill(doorway, {colours::white, 0.4});
        painter.outline(area, 2, colours::white);
    }

private:
    void add(Rect area) {
        const World& world = editor_.world();
        if (shape_of(area, [&](Point tile) { return !is_air(world, tile); }).empty())
            return editor_.toast("There is only air here. Put a door on a wall or a floor.");
        const Door door{fresh_name(world.doors, "door"), on_level(area, 0), level_of(area), false};
        if (editor_.document().edit("Add " + door.name, fitting(world, door)))
            chosen_ = {.door = door.name};
    }

    void click(const Door& door) {
        const World& world = editor_.world();
        chosen_ = {.door = door.name};
        if (is_walled_up(world, door.area())) {
            editor_.document().edit("Make a doorway", fitting(world, door));
        } else {
            editor_.edit(
                command::SetDoor{door.name, door.toggled_at(editor_.simulation().ticks())});
        }
    }

    const Door* door_at(Point tile) const {
        const auto door = std::ranges::find_if(
            editor_.world().doors, [&](const Door& one) { return one.area().contains(tile); });
        return door != editor_.world().doors.end() ? &*door : nullptr;
    }

    Editor& editor_;
    ChosenPassage& chosen_;
    Point start_;
};

}  // namespace

void add_passage_tools(Editor& editor, ChosenPassage& chosen) {
    add_building_tools(editor, chosen);
    editor.toolbox().add<DoorTool>(editor, chosen);
    editor.toolbox().add<ArrowTool>(editor);
    editor.toolbox().add<LinkTool>(editor, chosen);
    editor.toolbox().add<BridgeTool>(editor);
}

}  // namespace wayfare
