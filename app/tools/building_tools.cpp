#include "app/tools/building_tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "app/overlays/building_overlay.hpp"
#include "engine/sim/building.hpp"
#include "engine/sim/stairs.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

/// Words beside the mouse, on what the drag would build.
void tell_at(const MapPainter& painter, const Pointer& pointer, const std::string& words,
             Rgb colour = colours::text) {
    painter.label(pointer.at, words, colour, -34);
}

class RoomTool : public Tool {
public:
    explicit RoomTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Room", Icon::room, "Shift+B",
                "Drag for a floor with walls. With Shift it joins the rooms that it overlaps. The "
                "right button clears.",
                Shelf::more};
    }

    void press(const Pointer& pointer) override { start_ = pointer.tile; }

    void release(const Pointer& pointer) override {
        const World& world = editor_.world();
        const Rect area = area_from(start_, pointer);
        if (area.empty()) return;
        if (pointer.secondary) {
            editor_.document().edit("Clear the room", clearing(world, area));
        } else if (const auto edits = room(world, area, pointer.shift); !edits.empty()) {
            editor_.document().edit("Build a room", edits);
        } else {
            editor_.toast("Drag over at least three tiles each way to build a room.");
        }
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        const Rect area = area_from(dragging ? start_ : pointer.tile, pointer);
        if (area.empty()) return;
        if (dragging && !pointer.secondary) {
            const World& world = editor_.world();
            painter.fill(area, {to_rgb(floor_terrain(world.palette).colour), 0.7});
            for (const Rect wall : room_walls(world, area, pointer.shift))
                painter.fill(wall, {colours::control, 0.9});
            tell_at(painter, pointer, fmt::format("{} x {}", area.width, area.height));
        }
        painter.outline(area, 2, colours::white);
    }

private:
    Rect area_from(Point corner, const Pointer& pointer) const {
        return intersection(block_between(corner, pointer.tile),
                            editor_.world().map.bounds(level_of(pointer.tile)));
    }

    Editor& editor_;
    Point start_;
};

class StairsTool : public Tool {
public:
    StairsTool(Editor& editor, ChosenPassage& chosen) : editor_(editor), chosen_(chosen) {}

    ToolFace face() const override {
        return {"Stairs", Icon::stairs, "Shift+K",
                "Drag a block: it leads down to the floor below, or up from level 0. Shift turns "
                "it. Right-click removes.",
                Shelf::more};
    }

    void press(const Pointer& pointer) override { start_ = pointer.tile; }

    void release(const Pointer& pointer) override {
        const Link* const under = stairs_at(start_);
        if (pointer.secondary) {
            if (under != nullptr) remove_flight(editor_, *under);
            return;
        }
        if (under != nullptr && pointer.tile == start_) {
            chosen_ = {.link = under->name};
            return;
        }
        const std::vector<Link> lanes =
            stairs(editor_.world(), start_, pointer.tile, pointer.shift);
        if (lanes.empty()) return editor_.toast(why_none(pointer), Tone::warning);
        std::vector<Command> edits;
        edits.reserve(lanes.size());
        for (const Link& lane : lanes) edits.emplace_back(command::SetLink{lane.name, lane});
        if (editor_.document().edit("Build stairs", edits)) chosen_ = {.link = lanes[0].name};
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        show_other_floor(painter);
        const bool builds = dragging && !pointer.secondary;
        painter.outline(block_between(builds ? start_ : pointer.tile, pointer.tile), 2,
                        colours::white);
        if (!builds) return;
        const std::vector<Link> lanes =
            stairs(editor_.world(), start_, pointer.tile, pointer.shift);
        if (lanes.empty()) return tell_at(painter, pointer, "No stairs fit here", colours::bad);
        std::vector<const Link*> shown;
        shown.reserve(lanes.size());
        for (const Link& lane : lanes) shown.push_back(&lane);
        draw_stairs(painter, shown);
        tell_at(painter, pointer,
                fmt::format("{} wide, {} to level {}", lanes.size(),
                            level_of(start_) > 0 ? "down" : "up", level_of(lanes[0].to)));
    }

private:
    const Link* stairs_at(Point tile) const {
        const std::vector<Link>& links = editor_.world().links;
        const auto found = std::ranges::find_if(links, [&](const Link& link) {
            return is_stairs(link) && footprint_of(link).contains(on_level(tile, 0)) &&
                   (level_of(link.from) == level_of(tile) || level_of(link.to) == level_of(tile));
        });
        return found != links.end() ? &*found : nullptr;
    }

    /// A floor hides what is under it, and is not seen from there.
    void show_other_floor(const MapPainter& painter) const {
        const World& world = editor_.world();
        const int level = painter.camera().level;
        if (world.map.levels() == 1) return;
        painter.shade(painter.visible(), [&](Point tile) {
            if (level == 0)
                return is_ground(world, on_level(tile, 1)) ? Ink{colours::open_tile, 0.22} : Ink{};
            const bool is_over_wall = is_ground(world, tile) &&
                                      !is_ground(world, seen_at(world, on_level(tile, level - 1)));
            return is_over_wall ? Ink{colours::backdrop, 0.3} : Ink{};
        });
    }

    std::string why_none(const Pointer& pointer) const {
        if (editor_.world().map.levels() == 1)
            return "Stairs need a floor above. Add a level, and build a room on it.";
        const Rect area = block_between(start_, pointer.tile);
        if (std::min(area.width, area.height) > longest_stairs)
            return fmt::format("Stairs can be at most {} tiles long.", longest_stairs);
        return level_of(start_) > 0
                   ? "Stairs need a floor at the top, and open ground below. Drag from a floor."
                   : "Stairs need open ground, and a floor above. Drag where that is tinted blue.";
    }

    Editor& editor_;
    ChosenPassage& chosen_;
    Point start_;
};

}  // namespace

void add_building_tools(Editor& editor, ChosenPassage& chosen) {
    editor.toolbox().add<RoomTool>(editor);
    editor.toolbox().add<StairsTool>(editor, chosen);
}

void remove_flight(Editor& editor, const Link& link) {
    const std::string flight = flight_of(link);
    editor.document().edit("Remove " + flight, removing_flight(editor.world(), flight));
}

}  // namespace wayfare
