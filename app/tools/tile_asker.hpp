#pragma once

#include <functional>
#include <utility>

#include "app/editor/editor.hpp"

namespace wayfare {

/// Takes one click on a tile, and then gives way to the tool that was chosen before it.
class TileAsker : public Tool {
public:
    /// `answered` is not called if the user backs out.
    TileAsker(Editor& editor, ToolFace face, std::function<void(Point)> answered)
        : toolbox_(editor.toolbox()), face_(std::move(face)), answered_(std::move(answered)) {}

    bool asking() const { return toolbox_.is_chosen(*this); }
    void set_asking(bool wanted) {
        if (wanted != asking()) wanted ? toolbox_.choose(*this) : toolbox_.go_back();
    }

    ToolFace face() const override { return face_; }
    bool grabs(const Pointer& /*pointer*/) const override { return asking(); }
    void release(const Pointer& pointer) override {
        set_asking(false);
        if (!pointer.secondary) answered_(pointer.tile);
    }
    void preview(const MapPainter& painter, const Pointer& pointer,
                 bool /*dragging*/) const override {
        painter.outline(block_between(pointer.tile, pointer.tile), 3, colours::white);
    }

private:
    Toolbox& toolbox_;
    ToolFace face_;
    std::function<void(Point)> answered_;
};

}  // namespace wayfare
