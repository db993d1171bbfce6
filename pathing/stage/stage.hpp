#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/navigate/navigator.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare::pathing {

/// Some agents for Stage::spawn() to add. The same calls give the same tiles on any machine.
struct Spawn {
    int kind = 0;   ///< The index of their kind.
    int count = 1;  ///< How many.
    /// Without it, each starts on a random open tile: near a town, if it roams between them.
    std::optional<Point> at{};
    int scatter = 0;           ///< They start up to so many tiles from `at`.
    std::optional<Goal> to{};  ///< Without it, each takes a random tile that it can reach.
    bool nearest = false;      ///< See SendOptions::nearest.
    Afterwards afterwards = Afterwards::stays;  ///< What they do when they arrive.
    std::optional<double> speed{};              ///< Without it, their kind's.
    std::uint64_t seed = 0;                     ///< Varies the random choices.
};

/// An agent that a spawner has added.
struct Newcomer {
    AgentHandle agent;  ///< It may have left again.
    int spawner = 0;    ///< The index of its spawner.
};

/// An agent that has left at its goal.
struct Leaver {
    AgentHandle agent;     ///< It has been removed.
    double cost_paid = 0;  ///< For all that it walked.
};

/// An agent on a Stage at one moment.
struct StageStatus : AgentStatus {
    Location drawn_at;  ///< See Stage::location().
};

/// A level as it runs: a Navigator, with spawners, roaming, leaving, congestion and keeping apart.
/// The simulator runs on one, so at 60 frames a second a pack's agents are just where the simulator
/// shows them.
///
/// Calls throw std::invalid_argument for misuse, as a Navigator's do.
class Stage {
public:
    /// Starts a fresh level on copies of the pack's grids. Edit them through kind().
    explicit Stage(const Pack& pack, int threads = 1, TaskRunner run_tasks = {});
    /// The same, but it takes the pack's grids as they are, and shares them with any other owner.
    explicit Stage(Pack&& pack, int threads = 1, TaskRunner run_tasks = {});
    /// Takes over another stage, which may then only be assigned to or destroyed.
    Stage(Stage&& other) noexcept;
    /// Takes over another stage, which may then only be assigned to or destroyed.
    Stage& operator=(Stage&& other) noexcept;
    ~Stage();

    /// Runs one frame, and returns the work spent on planning.
    Work advance(double seconds);
    /// The agents that spawners added in the last advance().
    std::span<const Newcomer> newcomers() const;
    /// The agents that left in the last advance().
    std::span<const Leaver> leavers() const;

    /// The navigator that walks the agents. Use it to give other orders, and to remove agents.
    Navigator& navigator();
    /// The navigator that walks the agents.
    const Navigator& navigator() const;

    /// The agents that the stage has added and that are still there, oldest first.
    const std::vector<AgentHandle>& agents() const;
    /// Adds an agent with no order. `kind_index` is its kind's index in the pack. See AgentOptions.
    AgentHandle add(int kind_index, Point at, double speed, bool walled_in = false);
    /// Adds agents and gives them their goals. Solid agents that find no room are left out.
    std::vector<AgentHandle> spawn(const Spawn& spawn);
    /// Says what one of its agents does when it next arrives. Then send() it, if it is to leave.
    void set_afterwards(AgentHandle agent, Afterwards afterwards);
    /// As Navigator::send(), for one of its agents.
    void send(AgentHandle agent, const Goal& goal, bool nearest = false);

    /// Where to draw an agent: its Navigator::location(), shifted to keep it apart from others.
    Location location(AgentHandle agent) const;
    /// All about an agent but its route.
    StageStatus status(AgentHandle agent) const;

    /// How many kinds it has.
    int kind_count() const;
    /// One of the pack's kinds, or from add_kind(). Its grid may be edited at any time.
    const PackedKind& kind(int index) const;
    /// The navigator's name for a kind. One of the pack's has none until it has had an agent.
    std::optional<KindHandle> kind_handle(int index) const;
    /// Adds a kind, and returns its index. It shares the kind's grid.
    int add_kind(PackedKind kind);
    /// Sets the speed that a kind's new agents get.
    void set_kind_speed(int index, double speed);
    /// Removes any kind but the first, with its agents and spawners. Later kinds move up.
    void remove_kind(int index);

    /// What is tuned. The rules of movement are those of the first kind's grid.
    Settings settings() const;
    /// Changes what differs from settings(). A rule of movement changes for every kind.
    void set_settings(const Settings& settings);

    /// Its spawners.
    const std::vector<Spawner>& spawners() const;
    /// Replaces the spawners.
    void set_spawners(std::vector<Spawner> spawners);
    /// Replaces the towns.
    void set_towns(std::vector<Point> towns);

    /// From now on, notes where agents walk even while there is no congestion.
    void record_traffic();
    /// How busy a tile has been lately, from 0 to 1. It takes congestion or record_traffic().
    float traffic(Point tile) const;

    /// As Navigator::snapshot(), with all that the stage adds. Throws std::invalid_argument if a
    /// kind was added straight to its navigator.
    std::string snapshot(Plans plans = Plans::kept) const;
    /// As Navigator::restore(). It restores the grids that it has, and makes any more that it
    /// needs.
    [[nodiscard]] std::optional<std::string> restore(std::string_view snapshot,
                                                     Plans plans = Plans::kept);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
