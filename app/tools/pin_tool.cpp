#include "app/tools/pin_tool.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

class PinTool : public Tool {
public:
    explicit PinTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Pins", Icon::pin, "J",
                "Click to place a pin, right-click to remove one. Any tool can drag them.",
                Shelf::marks};
    }

    bool grabs(const Pointer& pointer) const override { return pin_under(pointer).has_value(); }

    void press(const Pointer& pointer) override {
        held_ = pin_under(pointer);
        if (pointer.secondary && held_) {
            editor_.document().annotate("Remove a pin", [&](Annotations& placed) {
                placed.pins.erase(placed.pins.begin() + *std::exchange(held_, std::nullopt));
            });
        } else if (!pointer.secondary && !held_ &&
                   editor_.world().map.extent().contains(pointer.tile)) {
            held_ = pins().size();
            editor_.document().annotate("Place a pin", [&](Annotations& placed) {
                placed.pins.push_back(seen_at(editor_.world(), pointer.tile));
            });
        }
    }

    void drag(const Pointer& pointer) override {
        if (!held_ || *held_ >= pins().size()) return;
        const Point tile =
            seen_at(editor_.world(),
                    clamped(pointer.tile, editor_.world().map.bounds(level_of(pointer.tile))));
        editor_.document().annotate("Move a pin",
                                    [&](Annotations& placed) { placed.pins[*held_] = tile; });
    }

    void preview(const MapPainter& painter, const Pointer& pointer,
                 bool /*dragging*/) const override {
        const std::optional<std::size_t> pin = pin_under(pointer);
        painter.ring(centre_of(pin ? pins()[*pin] : pointer.tile), 15, 2, colours::white);
    }

private:
    const std::vector<Point>& pins() const { return editor_.annotations().pins; }

    std::optional<std::size_t> pin_under(const Pointer& pointer) const {
        for (std::size_t i = pins().size(); i-- > 0;) {
            const Point pin = pins()[i];
            if (pin == pointer.tile || pin == seen_at(editor_.world(), pointer.tile) ||
                std::hypot(pin.x - pointer.at.x, pin.y - pointer.at.y) <= pointer.reach)
                return i;
        }
        return std::nullopt;
    }

    Editor& editor_;
    std::optional<std::size_t> held_;
};

}  // namespace

Tool& add_pin_tool(Editor& editor) {
    return editor.toolbox().add<PinTool>(editor);
}

}  // namespace wayfare
