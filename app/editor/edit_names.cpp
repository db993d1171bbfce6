#include "app/editor/edit_names.hpp"

#include <fmt/format.h>

#include <array>

#include "app/editor/sharing.hpp"
#include "engine/sim/editing.hpp"

namespace wayfare {
namespace {

struct EditName {
    const Simulation& simulation;

    static std::string agents(std::size_t count) {
        return count == 1 ? "an agent" : fmt::format("{} agents", count);
    }
    std::string agents(const std::optional<std::vector<AgentId>>& listed) const {
        return agents(listed ? listed->size() : simulation.agent_count());
    }
    template <typename Named>
    static std::string put(const std::vector<Named>& all, const std::string& name,
                           const Named& entry) {
        if (place_of(all, name) == all.size()) return "Add " + entry.name;
        return (entry.name == name ? "Change " : "Rename ") + name;
    }

    std::string operator()(const command::Paint& paint) const {
        if (paint.terrain) return paint.one_way ? "Erase" : "Paint " + *paint.terrain;
        if (paint.cost) return fmt::format("Paint a cost of {:g}", paint.cost->value());
        if (paint.toll)
            return *paint.toll > 0 ? fmt::format("Paint a toll of {:g}", *paint.toll)
                                   : "Remove tolls";
        return paint.one_way == OneWay::none ? "Remove arrows" : "Paint arrows";
    }
    std::string operator()(const command::Set& given) const {
        const Settings& now = simulation.settings();
        const command::Set set = change_between(now, changed(now, given));
        if (set.values.empty()) return "Change the settings";
        if (sharing_of(changed(now, set)) != sharing_of(now))
            return "Change how agents share the map";
        const auto& [setting, value] = *set.values.begin();
        if (setting->type != Setting::Type::on_off) return "Change " + setting->in_words();
        return fmt::format("Turn {} \"{}\"", value == 0 ? "off" : "on", setting->label);
    }
    std::string operator()(const command::SetTerrain& set) const {
        return put(simulation.world().palette, set.name, set.terrain);
    }
    std::string operator()(const command::SetKind& set) const {
        return put(simulation.kinds(), set.name, set.kind);
    }
    std::string operator()(const command::SetLink& set) const {
        return put(simulation.world().links, set.name, set.link);
    }
    std::string operator()(const command::SetDoor& set) const {
        return put(simulation.world().doors, set.name, set.door);
    }
    std::string operator()(const command::SetSpawner& set) const {
        return put(simulation.world().spawners, set.name, set.spawner);
    }
    template <typename Remove>
        requires requires(Remove remove) { remove.name; }
    std::string operator()(const Remove& remove) const {
        return "Remove " + remove.name;
    }
    std::string operator()(const command::AddLevel& /*add*/) const { return "Add a level"; }
    std::string operator()(const command::RemoveLevel& /*remove*/) const {
        return "Remove the top level";
    }
    std::string operator()(const command::Resize& /*resize*/) const { return "Resize the map"; }
    std::string operator()(const command::Spawn& spawn) const {
        return "Spawn " + agents(spawn.count);
    }
    std::string operator()(const command::Give& give) const {
        constexpr std::array verbs{"stop", "go", "follow", "patrol", "hold", "flee", "wander"};
        const std::string who = agents(give.agents);
        if (give.queue) return "Queue an order for " + who;
        if (give.order.type == OrderType::go) return "Send " + who;
        if (give.order.type == OrderType::stop) return "Stop " + who;
        return fmt::format("Have {} {}", who, verbs[static_cast<std::size_t>(give.order.type)]);
    }
    std::string operator()(const command::Roam& roam) const {
        return "Let " + agents(roam.agents) + " roam";
    }
    std::string operator()(const command::Remove& remove) const {
        return "Remove " + agents(remove.agents);
    }
    std::string operator()(const command::Restore& restore) const {
        return "Restore " + agents(restore.agents.size());
    }
    std::string operator()(const command::Replan& replan) const {
        return "Re-plan " + agents(replan.agents);
    }
};

}  // namespace

std::string name_of_edit(const Command& command, const Simulation& simulation) {
    return std::visit(EditName{simulation}, command);
}

}  // namespace wayfare
