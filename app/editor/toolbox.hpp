#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/editor/shortcuts.hpp"
#include "app/editor/tool.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

struct Brush {
    std::string terrain = "wall";
    bool paints_cost = false;  ///< Whether it paints `cost` in place of `terrain`.
    double cost = 20;
    double toll = 20;  ///< What the Toll tool paints.
    Nib nib = Nib::round;
    int size = 5;
};

/// The agents that are spawned.
struct SpawnChoice {
    int count = 100;
    KindId kind = 0;
    bool roam = true;

    /// The chosen kind, or the first if that is gone.
    const Kind& kind_in(const Simulation& simulation) const;
    /// A Spawn of these, anywhere on the map or round a tile.
    command::Spawn spawn(const Simulation& simulation, std::optional<Point> at = {}) const;
};

/// How agents are sent somewhere.
struct SendChoice {
    bool nearest = true;  ///< Whether they go as near as they can to a place that is cut off.
    /// Without it, each goes by itself.
    std::optional<pathing::Formation::Shape> shape = pathing::Formation::Shape::keep;
};

/// How agents roam on this world: between its towns, if it has some.
Roaming roaming_on(const World& world);

/// The tools, the one in hand, and what they are set to.
class Toolbox {
public:
    /// `changed` is called whenever one tool is put down for another.
    Toolbox(Shortcuts& shortcuts, std::function<void()> changed)
        : shortcuts_(shortcuts), changed_(std::move(changed)) {}

    /// Makes a tool, and gives it its shortcut. The first one is chosen.
    template <typename Made, typename... Arguments>
    Made& add(Arguments&&... arguments) {
        return static_cast<Made&>(
            keep(std::make_unique<Made>(std::forward<Arguments>(arguments)...)));
    }
    const std::vector<std::unique_ptr<Tool>>& tools() const { return tools_; }

    /// There must be one.
    Tool& tool_with(Icon icon) const;

    Tool& chosen() const { return *chosen_; }
    bool is_chosen(const Tool& tool) const { return chosen_ == &tool; }
    bool is_chosen(Icon icon) const { return chosen_->face().icon == icon; }

    void choose(Tool& tool);
    /// Takes up the last tool of the toolbar that was in hand, after one that serves a single
    /// order.
    void go_back() { choose(*last_listed_); }

    Brush& brush() { return brush_; }
    SpawnChoice& spawning() { return spawning_; }
    SendChoice& sending() { return sending_; }

private:
    Tool& keep(std::unique_ptr<Tool> added);

    Shortcuts& shortcuts_;
    std::function<void()> changed_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* chosen_ = nullptr;
    Tool* last_listed_ = nullptr;
    Brush brush_;
    SpawnChoice spawning_;
    SendChoice sending_;
};

}  // namespace wayfare
