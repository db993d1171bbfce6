#include "app/tools/pin_tools.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfare {
namespace {

class PinTool : public Tool {
public:
    explicit PinTool(Editor& editor) : editor_(editor), pins_(editor.annotations.pins) {}

    ToolFace face() const override {
        return {"Pins", Icon::pin, "J",
                "Click to place a pin, right-click to remove one. Any tool can drag them.", 2};
    }

    bool grabs(const Pointer& pointer) const override { return pin_under(pointer).has_value(); }

    void press(const Pointer& pointer) override {
        held_ = pin_under(pointer);
        if (pointer.secondary) return remove_held();
        if (held_ || !editor_.world().map.extent().contains(pointer.tile)) return;
        held_ = pins_.size();
        pins_.push_back(pointer.tile);
        editor_.mark_modified();
    }

    void drag(const Pointer& pointer) override {
        if (!held_ || *held_ >= pins_.size()) return;
        const Point tile =
            clamped(pointer.tile, editor_.world().map.bounds(level_of(pointer.tile)));
        if (std::exchange(pins_[*held_], tile) != tile) editor_.mark_modified();
    }

    void preview(const MapPainter& painter, const Pointer& pointer,
                 bool /*dragging*/) const override {
        const std::optional<std::size_t> pin = pin_under(pointer);
        painter.ring(centre_of(pin ? pins_[*pin] : pointer.tile), 15, 2, colours::white);
    }

private:
    std::optional<std::size_t> pin_under(const Pointer& pointer) const {
        for (std::size_t i = pins_.size(); i-- > 0;) {
            const double away = std::hypot(pins_[i].x - pointer.at.x, pins_[i].y - pointer.at.y);
            if (pins_[i] == pointer.tile || away <= pointer.reach) return i;
        }
        return std::nullopt;
    }

    void remove_held() {
        if (!held_) return;
        pins_.erase(pins_.begin() + *std::exchange(held_, std::nullopt));
        editor_.mark_modified();
    }

    Editor& editor_;
    std::vector<Point>& pins_;
    std::optional<std::size_t> held_;
};

}  // namespace

Tool& add_pin_tool(Editor& editor) {
    return editor.add_tool(std::make_unique<PinTool>(editor));
}

TileAsker::TileAsker(Editor& editor, ToolFace face, std::function<void(Point)> answered)
    : editor_(editor), face_(std::move(face)), answered_(std::move(answered)) {}

void TileAsker::set_asking(bool wanted) {
    if (wanted == asking()) return;
    before_ = std::exchange(editor_.tool, wanted ? this : before_);
}

void TileAsker::release(const Pointer& pointer) {
    set_asking(false);
    if (!pointer.secondary) answered_(pointer.tile);
}

void TileAsker::preview(const MapPainter& painter, const Pointer& pointer,
                        bool /*dragging*/) const {
    painter.outline(block_between(pointer.tile, pointer.tile), 3, colours::white);
}

}  // namespace wayfare
