#include "app/tools/order_tools.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/marching_orders.hpp"
#include "app/overlays/order_overlay.hpp"
#include "app/tools/select_tool.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

class OrderTool : public Tool {
public:
    OrderTool(Editor& editor, std::string name, std::string help)
        : editor_(editor),
          face_{.name = std::move(name), .help = std::move(help), .shelf = Shelf::none} {}

    ToolFace face() const override { return face_; }

protected:
    void give(Order order, const Pointer& pointer) {
        order_selection(editor_, std::move(order), pointer.shift);
    }
    bool is_on_map(Point tile) const { return editor_.world().map.extent().contains(tile); }

    void ring_agent(const MapPainter& painter, const Pointer& pointer) const {
        const std::optional<AgentView> agent = agent_under(editor_.simulation(), pointer);
        painter.ring(agent ? agent->drawn_at : pointer.at, 12, 2,
                     agent ? colours::accent : colours::white);
    }

    Editor& editor_;

private:
    ToolFace face_;
};

class FollowTool : public OrderTool {
public:
    using OrderTool::OrderTool;

    void release(const Pointer& pointer) override {
        if (!pointer.secondary) {
            const std::optional<AgentView> leader = agent_under(editor_.simulation(), pointer);
            if (!leader) return editor_.toast("Click on an agent. Pause first if it is too quick.");
            if (editor_.selection().ids() == std::vector{leader->id})
                return editor_.toast("An agent cannot follow itself.");
            give(Order::follow(naming(leader->id)), pointer);
        }
        editor_.toolbox().go_back();
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        ring_agent(painter, pointer);
    }
};

class FleeTool : public OrderTool {
public:
    using OrderTool::OrderTool;

    void release(const Pointer& pointer) override {
        if (!pointer.secondary) {
            if (const auto threat = agent_under(editor_.simulation(), pointer)) {
                give(Order::flee({naming(threat->id)}, distance), pointer);
            } else if (is_on_map(pointer.tile)) {
                give(Order::flee({}, distance, {pointer.tile}), pointer);
            }
        }
        editor_.toolbox().go_back();
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        ring_agent(painter, pointer);
        painter.ring(pointer.at, distance * painter.tile_size(), 1.5F, colours::bad);
    }

private:
    static constexpr float distance = 10;
};

class WanderTool : public OrderTool {
public:
    using OrderTool::OrderTool;

    void release(const Pointer& pointer) override {
        if (!pointer.secondary && is_on_map(pointer.tile)) give(order_at(pointer), pointer);
        editor_.toolbox().go_back();
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        draw_orders(painter, std::nullopt, std::array{order_at(pointer)});
    }

private:
    Order order_at(const Pointer& pointer) const {
        const double range = std::ceil(3 + std::sqrt(editor_.selection().size()));
        return Order::wander(pathing::Goal(seen_at(editor_.world(), pointer.tile)).within(range));
    }
};

class PatrolTool : public OrderTool {
public:
    using OrderTool::OrderTool;

    void release(const Pointer& pointer) override {
        if (!pointer.secondary) {
            if (is_on_map(pointer.tile)) stops_.push_back(seen_at(editor_.world(), pointer.tile));
            return;
        }
        if (!stops_.empty()) give(Order::patrol(stops_), pointer);
        editor_.toolbox().go_back();
    }

    void put_down() override { stops_.clear(); }

    void preview(const MapPainter& painter, const Pointer& pointer, bool) const override {
        std::vector<Point> stops = stops_;
        stops.push_back(pointer.tile);
        draw_orders(painter, std::nullopt, std::array{Order::patrol(stops)});
    }

private:
    std::vector<Point> stops_;
};

}  // namespace

OrderTools add_order_tools(Editor& editor) {
    Toolbox& box = editor.toolbox();
    return {&box.add<FollowTool>(
                editor, "Follow",
                "Click the agent that the selected ones should follow. Right-click cancels."),
            &box.add<PatrolTool>(editor, "Patrol",
                                 "Click each stop of the patrol, then right-click to start it."),
            &box.add<FleeTool>(
                editor, "Flee",
                "Click the agent or place that they should keep away from. Right-click cancels."),
            &box.add<WanderTool>(editor, "Wander",
                                 "Click the middle of their home. Right-click cancels.")};
}

}  // namespace wayfare
