#include "app/tools/area_tool.hpp"

#include <fmt/format.h>

#include <optional>

#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {
namespace {

/// Shows a clip where it would go.
void draw_clip(const MapPainter& painter, const Clip& clip, Point corner) {
    const Rect area = clip.area_at(corner);
    painter.shade(area, [&](Point tile) {
        return Ink{tile_colour(clip.content(), tile - corner), 0.85};
    });
    painter.outline(area, 2, colours::white);
}

class AreaTool : public Tool {
public:
    AreaTool(Editor& editor, AreaSelection& selection) : editor_(editor), selection_(selection) {}

    ToolFace face() const override {
        return {
            "Area", Icon::area, "Shift+R",
            selection_.pasting()
                ? "Click to put it down. Right-click cancels."
                : "Drag to select tiles. Drag the selection to move it, or with Shift to copy it."};
    }

    void put_down() override {
        selection_.stop_pasting();
        selection_.clear();
    }

    void press(const Pointer& pointer) override {
        start_ = pointer.tile;
        held_.reset();
        if (pointer.secondary || selection_.pasting()) return;
        if (selection_.area() && selection_.area()->contains(pointer.tile)) {
            held_ = selection_.lifted();
        } else {
            had_area_ = selection_.area().has_value();
            selection_.clear();
        }
    }

    void release(const Pointer& pointer) override {
        if (pointer.secondary)
            return selection_.pasting() ? selection_.stop_pasting() : selection_.clear();
        if (selection_.pasting()) return selection_.paste(corner_for_pasting(pointer));
        if (std::exchange(held_, std::nullopt))
            return selection_.move(pointer.tile - start_, pointer.shift);
        // A click beside the selection only ends it.
        if (pointer.tile != start_ || !had_area_)
            selection_.select(block_between(start_, pointer.tile));
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        if (selection_.pasting())
            return draw_clip(painter, *selection_.pasting(), corner_for_pasting(pointer));
        if (dragging && held_ && selection_.area())
            return draw_clip(
                painter, *held_,
                Point{selection_.area()->x, selection_.area()->y} + pointer.tile - start_);
        const Rect block =
            intersection(block_between(dragging ? start_ : pointer.tile, pointer.tile),
                         editor_.world().map.bounds(level_of(pointer.tile)));
        if (block.empty()) return;
        painter.outline(block, 2, colours::white);
        if (dragging)
            painter.label(pointer.at, fmt::format("{} x {}", block.width, block.height),
                          colours::text, 24);
    }

private:
    Point corner_for_pasting(const Pointer& pointer) const {
        const Rect size = selection_.pasting()->area_at({});
        return pointer.tile - Point{size.width / 2, size.height / 2};
    }

    Editor& editor_;
    AreaSelection& selection_;
    Point start_;
    bool had_area_ = false;
    std::optional<Clip> held_;  // While the area is dragged.
};

}  // namespace

Tool& add_area_tool(Editor& editor, AreaSelection& selection) {
    return editor.toolbox().add<AreaTool>(editor, selection);
}

}  // namespace wayfare
