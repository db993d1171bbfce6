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

/// A group of agents for Stage::spawn() to add. The same calls give the same tiles on any machine.
struct Spawn {
    int kind = 0;   ///< The index of their kind.
    int count = 1;  ///< How many.
    /// Where they start. By default each starts on a random open tile, which is near a town if it
    /// roams between towns.
    std::optional<Point> at{};
    int scatter = 0;  ///< They start up to this many tiles from `at`.
    /// Their goal. By default each gets a random tile that it can reach.
    std::optional<Goal> to{};
    bool nearest = false;                       ///< See SendOptions::nearest.
    Afterwards afterwards = Afterwards::stays;  ///< What they do when they arrive.
    std::optional<double> speed{};              ///< By default they get their kind's speed.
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
    double cost_paid = 0;  ///< The total cost of all that it walked.
};

/// An agent on a Stage at one moment.
struct StageStatus : AgentStatus {
    Location drawn_at;  ///< See Stage::location().
};

/// Runs a game level: a Navigator, plus spawners, roaming, leaving, congestion and keeping apart.
/// The simulator runs on a Stage too. So at 60 frames a second, a pack's agents are exactly where
/// the simulator shows them.
///
/// Invalid calls throw std::invalid_argument, as they do for a Navigator.
class Stage {
public:
    /// Starts a fresh level on copies of the pack's grids. Edit them through kind().
    explicit Stage(const Pack& pack, int threads = 1, TaskRunner run_tasks = {});
    /// Starts a level on the pack's own grids, without copying them. Any other owner of those grids
    /// shares them with the stage.
    explicit Stage(Pack&& pack, int threads = 1, TaskRunner run_tasks = {});
    /// Moves from another stage, which may then only be assigned to or destroyed.
    Stage(Stage&& other) noexcept;
    /// Moves from another stage, which may then only be assigned to or destroyed.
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
    /// Sets what an agent does at the goal of its last order. For an agent that is to leave, call
    /// send() or give() afterwards.
    void set_afterwards(AgentHandle agent, Afterwards afterwards);
    /// As Navigator::send(), for one of its agents.
    void send(AgentHandle agent, const Goal& goal, bool nearest = false);
    /// As Navigator::give(), for one of its agents.
    void give(AgentHandle agent, Order order);
    /// As Navigator::queue(), for one of its agents.
    void queue(AgentHandle agent, Order order);
    /// As Navigator::orders(), for one of its agents.
    std::vector<Order> orders(AgentHandle agent) const;

    /// Where to draw an agent: its Navigator::location(), shifted to keep it apart from others.
    Location location(AgentHandle agent) const;
    /// Everything about an agent except its route.
    StageStatus status(AgentHandle agent) const;

    /// How many kinds it has.
    int kind_count() const;
    /// One of the pack's kinds, or from add_kind(). Its grid may be edited at any time.
    const PackedKind& kind(int index) const;
    /// A kind's handle in the navigator. Apart from the first, a pack's kinds have none until they
    /// have had an agent.
    std::optional<KindHandle> kind_handle(int index) const;
    /// Adds a kind, and returns its index. It shares the kind's grid.
    int add_kind(PackedKind kind);
    /// Sets the speed that a kind's new agents get.
    void set_kind_speed(int index, double speed);
    /// As Navigator::set_body().
    void set_kind_body(int index, const BodyOptions& body);
    /// Removes a kind, with its agents and spawners. The first kind cannot be removed. The indices
    /// of later kinds fall by one.
    void remove_kind(int index);

    /// Opens or shuts a door for every kind whose grid has it. Throws std::invalid_argument if no
    /// door has this name.
    void set_door_open(std::string_view name, bool open);

    /// The current settings. The movement rules are those of the first kind's grid.
    Settings settings() const;
    /// Applies the settings that differ from settings(). A changed movement rule applies to every
    /// kind.
    void set_settings(const Settings& settings);

    /// Its spawners.
    const std::vector<Spawner>& spawners() const;
    /// Replaces the spawners.
    void set_spawners(std::vector<Spawner> spawners);
    /// Replaces the towns.
    void set_towns(std::vector<Point> towns);

    /// From now on, records where agents walk, even while congestion is off.
    void record_traffic();
    /// How busy a tile has been recently, from 0 to 1. Needs congestion to be on, or
    /// record_traffic().
    float traffic(Point tile) const;

    /// Like Navigator::snapshot(), but includes the stage's own state. Throws std::invalid_argument
    /// if a kind was added directly to the navigator.
    std::string snapshot(Plans plans = Plans::kept) const;
    /// Like Navigator::restore(). It overwrites the stage's grids, and creates more if it needs
    /// them.
    [[nodiscard]] std::optional<std::string> restore(std::string_view snapshot,
                                                     Plans plans = Plans::kept);
    /// Like Navigator::checkpoint(), but includes the stage's own state. Throws as snapshot() does.
    Checkpoint checkpoint() const;
    /// Like Navigator::rewind(). It overwrites the stage's grids, and creates more if it needs
    /// them. Throws std::invalid_argument unless the checkpoint is of a stage.
    void rewind(const Checkpoint& checkpoint);
    /// Like Navigator::state_hash(), but includes the stage's own state. Throws as snapshot() does.
    std::uint64_t state_hash() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
