#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/sim/kind.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/passages.hpp"
#include "engine/world/spawner.hpp"
#include "pathing/schedule/names.hpp"

namespace wayfare {

/// Agents are numbered from 0 in order of spawning. A number is never used again.
using AgentId = std::uint32_t;

inline constexpr int max_agents = 1'000'000;
inline constexpr std::size_t max_stops = 256;

/// Where an agent goes next when it arrives.
enum class Roaming { no, anywhere, towns };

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
};

/// Adds a level of air on top, and that terrain if it is missing.
struct AddLevel {};

/// Removes the top level, with its links, doors and spawners. Its agents step down.
struct RemoveLevel {};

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
};

struct RemoveSpawner {
    std::string name;
};

/// Replaces the terrain called `name`, or adds `terrain` if there is none.
struct SetTerrain {
    std::string name;
    Terrain terrain;
};

/// Removes a terrain. Its tiles become the first terrain that is left.
struct RemoveTerrain {
    std::string name;
};

/// Replaces the kind called `name`, or adds `kind` if there is none.
struct SetKind {
    std::string name;
    Kind kind;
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
    bool nearest = false;  ///< As for Send, and so is `leave`.
    bool leave = false;
};

/// Gives agents a goal, and ends their roaming. Here and below, no list means every agent, and
/// the number of a removed agent is ignored.
struct Send {
    std::optional<std::vector<AgentId>> agents{};
    Point to;
    bool nearest = false;  ///< Whether to go as near as possible, and on if the goal opens.
    bool leave = false;    ///< Whether they leave the map when they arrive.
};

/// Has agents keep near another, until that is removed.
struct Follow {
    std::optional<std::vector<AgentId>> agents{};
    AgentId target = 0;
    double within = 1;  ///< In tiles.
};

/// Has agents walk from stop to stop in a loop.
struct Patrol {
    std::optional<std::vector<AgentId>> agents{};
    std::vector<Point> stops{};
};

struct Roam {
    std::optional<std::vector<AgentId>> agents{};
    Roaming roam = Roaming::anywhere;
};

struct Remove {
    std::optional<std::vector<AgentId>> agents{};
};

/// Changes the settings that are given, together.
struct Set {
    std::optional<pathing::Algorithm> algorithm{};
    std::optional<pathing::Heuristic> heuristic{};
    std::optional<double> weight{};
    std::optional<pathing::Weighting> weighting{};
    std::optional<pathing::Diagonals> diagonals{};
    std::optional<pathing::DiagonalLength> diagonal_length{};
    std::optional<pathing::Neighbours> neighbours{};
    std::optional<pathing::Smoothing> smoothing{};
    std::optional<pathing::Work> budget{};
    std::optional<int> guide_memory{};
    std::optional<bool> crowds{};
    std::optional<double> congestion{};
    std::optional<double> turn_cost{};
    std::optional<double> wall_clearance{};
    std::optional<bool> solid{};
};

/// Has agents plan afresh before the others, as the window does for those selected.
struct Replan {
    std::optional<std::vector<AgentId>> agents{};
};

}  // namespace command

using Command =
    std::variant<command::Paint, command::SetTerrain, command::RemoveTerrain, command::SetKind,
                 command::RemoveKind, command::Spawn, command::Send, command::Roam, command::Remove,
                 command::Set, command::Replan, command::Follow, command::Patrol, command::AddLevel,
                 command::RemoveLevel, command::SetLink, command::RemoveLink, command::SetDoor,
                 command::RemoveDoor, command::SetSpawner, command::RemoveSpawner>;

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

/// Why these settings cannot work, with the remedy; nothing if they can.
std::optional<std::string> refusal(const Settings& settings);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::Roaming> {
    static constexpr auto all = std::to_array<std::string_view>({"no", "anywhere", "towns"});
};
