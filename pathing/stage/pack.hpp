#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/navigate/order.hpp"
#include "pathing/stage/settings.hpp"

namespace wayfare::pathing {

/// What an agent on a Stage does when it arrives.
enum class Afterwards : std::uint8_t {
    stays,   ///< Nothing.
    leaves,  ///< It is removed. A solid agent leaves about two steps before an exit of one tile.
    roams,   ///< It goes to a random tile, as it also does when its goal is cut off.
    /// It goes to one of the towns if it can. If its goal is cut off but is not a wall, it waits.
    roams_towns,
};

/// A kind of agent in a Pack.
struct PackedKind {
    std::string name;            ///< What the simulator calls it.
    double speed = 1;            ///< The speed that its new agents get.
    std::shared_ptr<Grid> grid;  ///< The map as it sees it, with its rules, links and doors.
    BodyOptions body{};          ///< Its agents' bodies.
};

/// An agent in a Pack.
struct PackedAgent {
    int kind = 0;      ///< The index of its kind.
    Location at;       ///< Where it stands.
    double speed = 1;  ///< See AgentOptions::speed.
    /// Its present order, and its queue. To name another agent, give that one's index in the pack
    /// as the AgentHandle::index.
    std::vector<Order> orders{};
    Afterwards afterwards = Afterwards::stays;  ///< What it does after its last order.
    bool walled_in = false;                     ///< See AgentOptions::walled_in.
    std::uint64_t tag = 0;                      ///< See Navigator::set_tag().
};

/// Sends agents from a tile or an area to a goal, in waves.
struct Spawner {
    static constexpr int largest_wave = 10'000;   ///< The most agents in one wave.
    static constexpr double widest_spread = 0.5;  ///< The greatest `speed_spread`.

    /// Where agents start. If that is a wall or occupied, they start on the nearest free tile.
    Point at;
    Goal to;            ///< Where they go. For the nearest of several exits, use Goal::any_of().
    int every = 60;     ///< The ticks from one wave to the next; at least 1.
    int count = 1;      ///< The agents in each wave.
    int kind = 0;       ///< The index of their kind.
    bool leave = true;  ///< Whether they leave at the goal of their last order.
    /// The ticks since its last wave, when the Stage starts. At 0, a wave comes at once.
    int offset = 0;
    std::vector<Order> then{};  ///< What they do after going to `to`. These can name no agent.
    /// The width and height of the area in which they start, whose top left tile is `at`. Each
    /// takes a random open tile of it.
    Point size{1, 1};
    std::optional<int> total{};  ///< How many agents it sends in all. By default it never stops.
    int sent = 0;                ///< How many of that total it has sent. The Stage counts them.
    /// Each agent is faster or slower than its kind by up to this share: 0.1 is 10%.
    double speed_spread = 0;
    std::uint64_t seed = 0;  ///< Varies the random tiles and speeds.
};

/// A game level that is ready to run: its grids, settings, agents and spawners. The simulator
/// exports one as a `.pack` file, and a Stage runs it.
struct Pack {
    NavigatorSettings settings{};       ///< How agents plan.
    Work budget = Settings().budget;    ///< See Settings::budget.
    std::vector<PackedKind> kinds{};    ///< At least one. Their grids have one size.
    std::vector<PackedAgent> agents{};  ///< The agents that it starts with.
    bool crowds = false;                ///< See Settings::crowds.
    double congestion = 0;              ///< See Settings::congestion.
    std::vector<Point> towns{};         ///< See Afterwards::roams_towns.
    std::vector<Spawner> spawners{};    ///< They send their waves in this order.
    /// Whether the stage removes a wall, or opens a door, when an agent has broken it. If not, your
    /// game must: see AgentEvent::Type::broke.
    bool walls_fall = true;
};

/// What read_pack() gives.
struct PackReading {
    std::optional<Pack> pack;  ///< Nothing if the bytes cannot be used.
    std::string error;         ///< Why the bytes cannot be used.
};

/// Reads the bytes of a `.pack` file. It never throws for bad bytes.
PackReading read_pack(std::string_view bytes);

/// The bytes of a `.pack` file. They are the same on every machine.
std::string write_pack(const Pack& pack);

}  // namespace wayfare::pathing
