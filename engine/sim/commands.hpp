#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/sim/kind.hpp"
#include "engine/sim/saved_agent.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/passages.hpp"
#include "engine/world/spawner.hpp"

namespace wayfare {

/// The only ways to change a simulation. The mouse, panels, scripts and replays all use them.
namespace command {

/// Paints blocks of tiles, clipped to the map. With `terrain` alone, tiles lose their own cost.
/// With `cost` alone, they keep their terrain, unless it is a wall: that becomes the first open
/// one.
struct Paint {
    std::vector<Rect> rects;  ///< As if on level 0.

    std::optional<std::string> terrain{};
    std::optional<Cost> cost{};
    int level = 0;
    std::optional<OneWay> one_way{};  ///< It may stand alone. Without it, arrows stay.
    /// What the routes of `kind` count for a tile beyond its cost; 0 for nothing. It may stand
    /// alone.
    std::optional<double> toll{};
    std::optional<std::string> kind{};  ///< Without it, the first kind.
};

/// Adds a level of air on top, and that terrain if it is missing.
struct AddLevel {};

/// Removes the top level, with its links, doors and spawners. Its agents step down.
struct RemoveLevel {};

/// Makes the map `area` of what it was, which may reach past its edges. Whatever falls off is
/// removed, agents too. The others keep their numbers, and plan afresh.
struct Resize {
    Rect area;
    std::optional<std::vector<Point>> towns{};  ///< Without it, those that are left.
};

/// Replaces the link called `name`, or adds `link` if there is none.
struct SetLink {
    std::string name;
    Link link;
};

struct RemoveLink {
    std::string name;
};

/// Replaces the door called `name`, or adds `door` if there is none.
struct SetDoor {
    std::string name;
    Door door;
};

struct RemoveDoor {
    std::string name;
};

/// Replaces the spawner called `name`, or adds `spawner` if there is none.
struct SetSpawner {
    std::string name;
    Spawner spawner;
    /// Whether it goes on from the Spawner::sent of the one that it replaces, and not from its own.
    bool keep_sent = false;
};

struct RemoveSpawner {
    std::string name;
};

/// Replaces the terrain called `name`, or adds `terrain` if there is none.
struct SetTerrain {
    std::string name;
    Terrain terrain;
    std::optional<int> place{};  ///< Where in the palette a new one goes, if not last.
};

/// Removes a terrain. Its tiles become the first terrain that is left.
struct RemoveTerrain {
    std::string name;
};

/// Replaces the kind called `name`, or adds `kind` if there is none.
struct SetKind {
    std::string name;
    Kind kind;
    std::optional<int>
        place{};  ///< Where among the kinds a new one goes, if not last. Never first.
};

/// Removes a kind, with its agents and spawners.
struct RemoveKind {
    std::string name;
};

struct Spawn {
    int count = 1;
    /// Without it, each starts on a random open tile: near a town if it roams between them.
    std::optional<Point> at{};
    int scatter = 0;            ///< Starts up to so many tiles from `at`.
    std::optional<Point> to{};  ///< Without it, each takes a random goal that it can reach.
    Roaming roam = Roaming::no;
    std::optional<double> speed{};      ///< Without it, the kind's.
    std::optional<std::string> kind{};  ///< Without it, the first kind.
    std::uint64_t seed = 0;
    bool nearest = false;  ///< See pathing::SendOptions.
    bool leave = false;    ///< Whether they leave the map when they arrive.
    /// Blocks of level 0 in which none starts. With these, there is no `at`, and towns do not
    /// count.
    std::vector<Rect> not_in{};
};

/// Gives agents an order, and ends their roaming. Here and below, no list means every agent, and
/// the number of a removed agent is ignored.
struct Give {
    std::optional<std::vector<AgentId>> agents{};
    /// It names agents with naming(), and is not given to those. An area is clipped to the map.
    Order order{};
    bool queue = false;  ///< Whether it comes after the orders that they have.
    bool leave = false;  ///< Whether they leave the map at the goal of their last order.
};

struct Roam {
    std::optional<std::vector<AgentId>> agents{};
    Roaming roam = Roaming::anywhere;
};

struct Remove {
    std::optional<std::vector<AgentId>> agents{};
};

/// Brings removed agents back under their numbers. Those that are there take only the order.
struct Restore {
    std::vector<NumberedAgent> agents{};
};

/// Changes the settings that are given, together: `Set{{"weight", 2}, {"solid", true}}`.
struct Set {
    /// A setting by name, and a number, a bool or an enumeration's value for it.
    struct Change {
        Change(std::string_view name, auto given)
            : setting(&setting_called(name)), value(static_cast<double>(given)) {}

        const Setting* setting;
        double value;
    };

    Set() = default;
    Set(std::initializer_list<Change> changes);

    bool has(std::string_view name) const;
    /// Whether it has any setting about this.
    bool has(Setting::Topic topic) const;

    std::map<const Setting*, SettingValue> values;  ///< In the order of the table's rows.
};

/// Has agents plan afresh before the others, as the window does for those selected.
struct Replan {
    std::optional<std::vector<AgentId>> agents{};
};

}  // namespace command

using Command =
    std::variant<command::Paint, command::SetTerrain, command::RemoveTerrain, command::SetKind,
                 command::RemoveKind, command::Spawn, command::Give, command::Roam, command::Remove,
                 command::Set, command::Replan, command::AddLevel, command::RemoveLevel,
                 command::SetLink, command::RemoveLink, command::SetDoor, command::RemoveDoor,
                 command::SetSpawner, command::RemoveSpawner, command::Resize, command::Restore>;

/// Whether a command is any of these.
template <typename... Commands>
bool is_one_of(const Command& command) {
    return (std::holds_alternative<Commands>(command) || ...);
}

/// A command that is applied at the start of a tick.
struct TimedCommand {
    std::int64_t tick = 0;
    Command command;
    int line = 0;  ///< Where it stands in its file, for messages; 0 if it has none.
};

/// Commands in order of their ticks.
using Script = std::vector<TimedCommand>;

/// `settings` with the changes of `set`.
Settings changed(Settings settings, const command::Set& set);

/// The command that changes only the settings that differ.
command::Set change_between(const Settings& before, const Settings& after);

/// Why these settings cannot work, with the remedy; nothing if they can.
std::optional<std::string> refusal(const Settings& settings);

}  // namespace wayfare
