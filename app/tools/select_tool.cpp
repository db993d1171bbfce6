#include "app/tools/select_tool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/editor/marching_orders.hpp"
#include "app/platform/platform.hpp"
#include "engine/gfx/terrain/tile_colours.hpp"
#include "engine/world/footing.hpp"

namespace wayfare {
namespace {

class SelectTool : public Tool {
public:
    explicit SelectTool(Editor& editor) : editor_(editor) {}

    ToolFace face() const override {
        return {"Select", Icon::select, "V",
                "Click or drag to select. Right-click sends, a right drag sets their front, and "
                "Shift adds.",
                Shelf::agents};
    }

    void press(const Pointer& pointer) override { start_ = pointer; }

    void release(const Pointer& pointer) override {
        if (pointer.secondary) return send(pointer);
        std::vector<AgentId> selection =
            pointer.shift ? editor_.selection().ids() : std::vector<AgentId>{};
        if (dragged(pointer) > pointer.reach / 3) {
            add_box(selection, pointer.at);
        } else if (const auto agent = agent_under(editor_.simulation(), pointer)) {
            selection.push_back(agent->id);
        }
        editor_.selection().select(std::move(selection));
    }

    void preview(const MapPainter& painter, const Pointer& pointer, bool dragging) const override {
        if (!dragging) return;
        if (!pointer.secondary) {
            const Rect box = block_between(pixel_at(painter.camera().to_screen(start_.at)),
                                           pixel_at(painter.camera().to_screen(pointer.at)));
            painter.canvas().fill(box, {colours::white, 0.15});
            painter.canvas().outline(box, 1, colours::white);
        } else if (const std::optional<Front> front = front_to(pointer)) {
            const auto [left, right, back_right, back_left] = front->corners;
            painter.polyline(std::array{right, back_right, back_left, left}, 1.5F, colours::white);
            painter.route(std::array{left, right}, colours::accent, 3);
            const Location middle{(left.x + right.x) / 2, (left.y + right.y) / 2};
            const Point way = *front->formation.facing;
            const double length = 2.5 * pointer.reach / std::hypot(way.x, way.y);
            painter.arrow(middle, {middle.x + way.x * length, middle.y + way.y * length}, 3,
                          colours::accent);
        }
    }

private:
    double dragged(const Pointer& pointer) const {
        return std::hypot(pointer.at.x - start_.at.x, pointer.at.y - start_.at.y);
    }

    std::optional<Front> front_to(const Pointer& pointer) const {
        if (editor_.selection().size() < 2 || dragged(pointer) < std::max(pointer.reach, 1.0))
            return std::nullopt;
        return front_along(editor_, start_.at, pointer.at, pointer.shift);
    }

    void send(const Pointer& pointer) {
        const std::optional<Front> front = front_to(pointer);
        order_selection(editor_,
                        front ? order_to(editor_, front->middle, front->formation)
                              : order_to(editor_, seen_at(editor_.world(), pointer.tile)),
                        pointer.shift);
    }

    void add_box(std::vector<AgentId>& selection, Location corner) const {
        const auto between = [](double value, double a, double b) {
            return value >= std::min(a, b) && value <= std::max(a, b);
        };
        for (std::size_t i = 0; i < editor_.simulation().agent_count(); ++i) {
            const AgentView agent = editor_.simulation().agent(i);
            if (between(agent.drawn_at.x, start_.at.x, corner.x) &&
                between(agent.drawn_at.y, start_.at.y, corner.y)) {
                selection.push_back(agent.id);
            }
        }
    }

    Editor& editor_;
    Pointer start_;
};

/// While the Select tool is in hand, the number keys keep selections and bring them back.
class ControlGroups : public Feature {
public:
    ControlGroups(Editor& editor, const Tool& select) : editor_(editor) {
        const auto selects = [&editor, &select] { return editor.toolbox().is_chosen(select); };
        for (int key = 0; key < std::ssize(groups_); ++key) {
            editor.shortcuts().add(
                {platform::keys_for(fmt::format("Ctrl+{}", key)), "", [this, key] { keep(key); },
                 false, [&editor, selects] { return selects() && !editor.selection().empty(); }});
            editor.shortcuts().add(
                {std::to_string(key), "", [this, key] { recall(key); }, false,
                 [this, key, selects] { return selects() && !groups_[key].empty(); }});
        }
    }

    void scene_opened() override { groups_ = {}; }

private:
    void keep(int key) {
        groups_[key] = editor_.selection().ids();
        editor_.toast(fmt::format("With the Select tool, {} now selects these agents.", key));
    }

    /// A second press looks at them.
    void recall(int key) {
        std::vector<AgentId> ids = groups_[key];
        std::erase_if(ids, [&](AgentId id) { return !editor_.simulation().has_agent(id); });
        if (!ids.empty() && ids == editor_.selection().ids())
            editor_.view().look_at(editor_.selection().first().drawn_at);
        editor_.selection().select(std::move(ids));
    }

    Editor& editor_;
    std::array<std::vector<AgentId>, 10> groups_;
};

}  // namespace

void add_select_tool(Editor& editor) {
    editor.add_feature<ControlGroups>(editor, editor.toolbox().add<SelectTool>(editor));
}

std::optional<AgentView> agent_under(const Simulation& simulation, const Pointer& pointer) {
    const int level = level_of(pointer.tile);
    double least = std::max(pointer.reach, 0.7);
    std::optional<AgentView> nearest;
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentView agent = simulation.agent(i);
        const double distance = std::hypot(agent.drawn_at.x - pointer.at.x,
                                           on_level(agent.drawn_at, level).y - pointer.at.y);
        if (distance >= least || !shows_from(simulation.world(), agent.tile, level)) continue;
        least = distance;
        nearest = agent;
    }
    return nearest;
}

}  // namespace wayfare
