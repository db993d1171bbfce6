#pragma once

#include <functional>

#include "app/editor/editor.hpp"

namespace wayfare {

/// Adds the tool that places, moves and removes the annotations' pins.
Tool& add_pin_tool(Editor& editor);

/// Takes one click on a tile, and then gives way to the tool that was chosen before it.
class TileAsker : public Tool {
public:
    /// `answered` is not called if the user backs out.
    TileAsker(Editor& editor, ToolFace face, std::function<void(Point)> answered);

    bool asking() const { return editor_.tool == this; }
    void set_asking(bool wanted);

    ToolFace face() const override { return face_; }
    bool grabs(const Pointer& /*pointer*/) const override { return asking(); }
    void release(const Pointer& pointer) override;
    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override;

private:
    Editor& editor_;
    ToolFace face_;
    std::function<void(Point)> answered_;
    Tool* before_ = nullptr;
};

}  // namespace wayfare
