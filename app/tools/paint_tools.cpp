#include <utility>

#include "app/overlays/footprints.hpp"
#include "app/tools/tools.hpp"

namespace wayfare {
namespace {

/// What the tools that paint have in common. With the right button, each erases.
class PaintTool : public Tool {
public:
    PaintTool(Editor& editor, ToolFace face) : editor_(editor), face_(std::move(face)) {}

    ToolFace face() const override { return face_; }
    void press(const Pointer& pointer) override { anchor_ = pointer.tile; }

protected:
    Shape stroke(Point from, Point to) const {
        return stroke_shape(from, to, editor_.toolbox().brush().nib,
                            editor_.toolbox().brush().size);
    }

    void paint(Shape shape, const Pointer& pointer) const {
        for (Rect& block : shape) block = on_level(block, 0);
        command::Paint paint{.rects = std::move(shape), .level = level_of(pointer.tile)};
        load(paint, pointer);
        editor_.edit(paint);
    }

    void show(const MapPainter& painter, const Shape& shape, const Pointer& pointer) const {
        command::Paint paint;
        load(paint, pointer);
        const Palette& palette = editor_.world().palette;
        const auto terrain = find_terrain(palette, paint.terrain.value_or(""));
        const Rgb colour = terrain ? to_rgb(palette[*terrain].colour) : colours::accent;
        draw_footprint(painter, shape, colour);
    }

    /// Fills in what is painted.
    virtual void load(command::Paint& paint, const Pointer& pointer) const {
        const Brush& brush = editor_.toolbox().brush();
        if (pointer.secondary) {
            load_eraser(paint, pointer);
        } else if (brush.paints_cost) {
            paint.cost = Cost{brush.cost};
        } else {
            paint.terrain = brush.terrain;
        }
    }

    void load_eraser(command::Paint& paint, const Pointer& pointer) const {
        const Palette& palette = editor_.world().palette;
        paint.terrain = palette[ground_of(palette, level_of(pointer.tile))].name;
        paint.one_way = OneWay::none;
    }

    Editor& editor_;
    Point anchor_;

private:
    ToolFace face_;
};

class BrushTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void press(const Pointer& pointer) override {
        PaintTool::press(pointer);
        drag(pointer);
    }
    void drag(const Pointer& pointer) override {
        paint(stroke(std::exchange(anchor_, pointer.tile), pointer.tile), pointer);
    }
    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        show(painter, stroke(pointer.tile, pointer.tile), pointer);
    }
};

class EraserTool : public BrushTool {
public:
    using BrushTool::BrushTool;

protected:
    void load(command::Paint& paint, const Pointer& pointer) const override {
        load_eraser(paint, pointer);
    }
};

class TollTool : public BrushTool {
public:
    using BrushTool::BrushTool;

protected:
    void load(command::Paint& paint, const Pointer& pointer) const override {
        paint.toll = pointer.secondary ? 0 : editor_.toolbox().brush().toll;
        paint.kind = editor_.toolbox().spawning().kind_in(editor_.simulation()).name;
    }
};

class LineTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void release(const Pointer& pointer) override { paint(stroke(anchor_, pointer.tile), pointer); }
    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        show(painter, stroke(dragging ? anchor_ : pointer.tile, pointer.tile), pointer);
    }
};

class RectangleTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void release(const Pointer& pointer) override { paint(shape_from(anchor_, pointer), pointer); }
    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        show(painter, shape_from(dragging ? anchor_ : pointer.tile, pointer), pointer);
    }

private:
    Shape shape_from(Point corner, const Pointer& pointer) const {
        const Rect block = block_between(corner, pointer.tile);
        return pointer.shift ? border_shape(block, editor_.toolbox().brush().size) : Shape{block};
    }
};

class FillTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void press(const Pointer& pointer) override {
        paint(flood_shape(editor_.world().map, pointer.tile), pointer);
    }
    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        show(painter, {block_between(pointer.tile, pointer.tile)}, pointer);
    }
};

class PriceTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    void press(const Pointer& pointer) override { paint(like(pointer.tile), pointer); }
    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        // Finding them reads the whole map, which a large one would feel at every move.
        constexpr std::int64_t most_tiles = 300'000;
        if (editor_.world().map.bounds().area() <= most_tiles) {
            for (const Rect run : like(pointer.tile)) painter.fill(run, {colours::accent, 0.45});
        }
        painter.outline(block_between(pointer.tile, pointer.tile), 2, colours::white);
    }

private:
    Shape like(Point tile) const {
        return tiles_like(
            tile, editor_.world(),
            editor_.document().level() ? editor_.document().level()->content.get() : nullptr);
    }
};

class PickerTool : public PaintTool {
public:
    using PaintTool::PaintTool;

    bool grabs(const Pointer& pointer) const override { return pointer.alt; }
    void press(const Pointer& pointer) override { drag(pointer); }
    void drag(const Pointer& pointer) override {
        const World& world = editor_.world();
        if (!world.map.extent().contains(pointer.tile)) return;
        const Tile tile = world.map.at(pointer.tile);
        Brush& brush = editor_.toolbox().brush();
        brush.terrain = world.palette[tile.terrain].name;
        brush.paints_cost = tile.has_own_cost();
        if (brush.paints_cost) brush.cost = tile.own_cost.value();
    }
    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        painter.outline(block_between(pointer.tile, pointer.tile), 2, colours::white);
    }
};

}  // namespace

void add_paint_tools(Editor& editor) {
    editor.toolbox().add<BrushTool>(
        editor, ToolFace{"Brush", Icon::brush, "B",
                         "Drag to paint. The right button erases, and Alt picks a terrain."});
    editor.toolbox().add<LineTool>(
        editor, ToolFace{"Line", Icon::line, "L", "Drag to paint a line as wide as the brush."});
    editor.toolbox().add<RectangleTool>(
        editor, ToolFace{"Rectangle", Icon::rectangle, "R",
                         "Drag to paint a block, or with Shift its border."});
    editor.toolbox().add<FillTool>(
        editor, ToolFace{"Fill", Icon::fill, "G", "Click to paint all like tiles that join."});
    editor.toolbox().add<PriceTool>(
        editor, ToolFace{"Price", Icon::price, "T",
                         "Click a tile to give all that look like it the brush's terrain or cost.",
                         Shelf::more});
    editor.toolbox().add<TollTool>(
        editor, ToolFace{"Toll", Icon::toll, "Shift+T",
                         "Drag to paint where a kind would rather not go. The right button erases.",
                         Shelf::more});
    editor.toolbox().add<EraserTool>(
        editor, ToolFace{"Eraser", Icon::eraser, "E",
                         "Drag to put back the first terrain, or upstairs the air."});
    editor.toolbox().add<PickerTool>(
        editor, ToolFace{"Picker", Icon::picker, "I",
                         "Click a tile to paint with its terrain or its own cost."});
}

}  // namespace wayfare
