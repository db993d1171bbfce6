#include "app/tools/route_handle.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wayfare {
namespace {

double distance_to_segment(Location place, Location from, Location to) {
    const Location span{to.x - from.x, to.y - from.y};
    const Location offset{place.x - from.x, place.y - from.y};
    const double square = span.x * span.x + span.y * span.y;
    const double along =
        square == 0 ? 0 : std::clamp((offset.x * span.x + offset.y * span.y) / square, 0.0, 1.0);
    return std::hypot(offset.x - along * span.x, offset.y - along * span.y);
}

bool is_on_line(const Pointer& pointer, std::span<const Location> line) {
    return std::ranges::adjacent_find(line, [&](Location from, Location to) {
               return distance_to_segment(pointer.at, from, to) <= pointer.reach * 0.7;
           }) != line.end();
}

class RouteHandle : public Tool {
public:
    RouteHandle(Editor& editor, RouteStudy& study) : editor_(editor), study_(study) {}

    ToolFace face() const override {
        return {.name = "Route",
                .icon = Icon::route,
                .help = "Drag to price another way.",
                .shelf = Shelf::none};
    }

    // Not from the brushes, as painting across a route is what people do most.
    bool grabs(const Pointer& pointer) const override {
        const std::optional<Explanation>& shown = study_.explanation();
        if (!shown || !editor_.toolbox().is_chosen(Icon::select)) return false;
        if (study_.via() &&
            is_on_line(pointer, std::array{centre_of(*study_.via()), centre_of(*study_.via())}))
            return true;
        return is_on_line(pointer, shown->route.line);
    }

    void press(const Pointer& pointer) override {
        pressed_at_ = pointer.at;
        moved_ = false;
    }

    void drag(const Pointer& pointer) override {
        moved_ |= distance_to_segment(pointer.at, pressed_at_, pressed_at_) > pointer.reach / 3;
        if (moved_) study_.set_via(pointer.tile);
    }

    // A plain click still selects, since other agents travel the same road.
    void release(const Pointer& pointer) override {
        if (moved_) return;
        const std::vector<AgentId> before = editor_.selection().ids();
        editor_.toolbox().chosen().press(pointer);
        editor_.toolbox().chosen().release(pointer);
        if (editor_.selection().empty()) editor_.selection().select(before);
    }

    void preview(const MapPainter& painter, const Pointer& pointer,
                 bool /*dragging*/) const override {
        painter.ring(pointer.at, 9, 2, colours::alternative);
    }

private:
    Editor& editor_;
    RouteStudy& study_;
    Location pressed_at_;
    bool moved_ = false;
};

}  // namespace

void add_route_handle(Editor& editor, RouteStudy& study) {
    editor.toolbox().add<RouteHandle>(editor, study);
}

}  // namespace wayfare
