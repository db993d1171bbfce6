#include "app/editor/toolbox.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare {

Roaming roaming_on(const World& world) {
    return world.towns.size() > 1 ? Roaming::towns : Roaming::anywhere;
}

const Kind& SpawnChoice::kind_in(const Simulation& simulation) const {
    return simulation.kinds()[kind < simulation.kinds().size() ? kind : 0];
}

command::Spawn SpawnChoice::spawn(const Simulation& simulation, std::optional<Point> at) const {
    return {.count = count,
            .at = at,
            .scatter = at ? static_cast<int>(std::sqrt(count - 1)) : 0,
            .roam = roam ? roaming_on(simulation.world()) : Roaming::no,
            .kind = kind_in(simulation).name,
            .seed = static_cast<std::uint64_t>(simulation.ticks()) + simulation.agent_count()};
}

Tool& Toolbox::tool_with(Icon icon) const {
    return **std::ranges::find(tools_, icon, [](const auto& tool) { return tool->face().icon; });
}

void Toolbox::choose(Tool& tool) {
    if (chosen_ != nullptr && chosen_ != &tool) {
        chosen_->put_down();
        changed_();
    }
    chosen_ = &tool;
    if (tool.face().shelf != Shelf::none) last_listed_ = &tool;
}

Tool& Toolbox::keep(std::unique_ptr<Tool> added) {
    Tool& kept = *tools_.emplace_back(std::move(added));
    if (chosen_ == nullptr) choose(kept);
    if (const ToolFace face = kept.face(); !face.key.empty())
        shortcuts_.add({face.key, face.name, [this, &kept] { choose(kept); }});
    return kept;
}

}  // namespace wayfare
