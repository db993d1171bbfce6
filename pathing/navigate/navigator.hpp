#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/guide/flow_field.hpp"
#include "pathing/navigate/reports.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/search/goal.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing {

namespace detail {
class Snapshot;
}

/// How a Navigator is set up. Nothing that agents do depends on the threads.
struct NavigatorOptions {
    NavigatorSettings settings{};  ///< These can be changed later.
    int threads = 1;               ///< How many threads work; 0 for one a core.
    TaskRunner run_tasks{};        ///< If given, it is used and no thread is started.
};

/// A new agent.
struct AgentOptions {
    Point at;  ///< Where it stands: if that is a wall or taken, on the nearest free tile.
    /// In cost units a second: on tiles of cost 1, tiles a second. At 0 it stays where it is, and
    /// the game may move it with Navigator::report().
    double speed = 1;
    KindHandle kind{};  ///< Whose grid it walks on.
    /// For an agent that was AgentStatus::walled_in when a game was saved. If `at` is a wall, it
    /// stays there until a tile beside it opens.
    bool walled_in = false;
};

/// More ways to meet an order to go somewhere.
struct SendOptions {
    std::vector<Point> other_goals{};  ///< It goes to the cheapest to reach of all its goals.
    /// With no goal in reach, it goes as near as it can, arrives there, and goes on if a way opens.
    bool nearest = false;
};

/// What one Navigator::advance() does.
struct Frame {
    double seconds = 0;  ///< How long the agents walk.
    /// The budget for planning, over every kind and thread. The default takes about 2 ms at most.
    Work work = 20'000;
    /// The most of that for one thread. With a budget meant for n threads, give work / n.
    Work work_per_thread = unlimited;
};

/// Whether a snapshot's plans count: the routes, the searches under way and the guides.
enum class Plans {
    kept,     ///< The navigator goes on just as the one that was saved did.
    dropped,  ///< Agents keep their handles, places and orders, and plan afresh.
};

/// Takes agents to their goals over grids that may be edited at any time between calls. It plans
/// within a budget, re-plans as tiles change, and walks the agents.
///
/// While some route to its goal stays open, an agent gets there, whatever else keeps changing. No
/// part of its body enters a wall. The same calls give the same result on any machine.
///
/// A call with a stale handle, a place off the map or a number out of range throws
/// std::invalid_argument, and changes nothing. Call it from one thread at a time. It must not
/// outlive its grids, which must keep their width and height.
class Navigator {
public:
    /// A navigator with no agents, whose first kind walks on `grid`. Throws std::invalid_argument
    /// if the settings have a refusal() on the grid.
    explicit Navigator(const Grid& grid, const NavigatorOptions& options = {});
    /// A temporary grid would be gone before it was used.
    explicit Navigator(const Grid&& grid, const NavigatorOptions& options = {}) = delete;
    /// Takes over another navigator, which may then only be assigned to or destroyed.
    Navigator(Navigator&& other) noexcept;
    /// Takes over another navigator, which may then only be assigned to or destroyed.
    Navigator& operator=(Navigator&& other) noexcept;
    ~Navigator();

    /// Adds a kind of agent with costs, rules or a body of its own, on a grid of the same size.
    KindHandle add_kind(const Grid& grid);
    /// A temporary grid would be gone before it was used.
    KindHandle add_kind(const Grid&& grid) = delete;
    /// Removes any kind but the first, and its agents.
    void remove_kind(KindHandle kind);
    /// Whether a handle stands for one of its kinds.
    bool has_kind(KindHandle kind) const;

    /// Adds an agent with no order. Throws std::invalid_argument if agents are solid, and all tiles
    /// that join its own are taken.
    AgentHandle add(const AgentOptions& options);
    /// The same, but with no room it adds nobody and returns nothing.
    std::optional<AgentHandle> try_add(const AgentOptions& options);
    /// Removes an agent. Those that followed it stop.
    void remove(AgentHandle agent);
    /// Whether a handle stands for one of its agents.
    bool contains(AgentHandle agent) const;

    /// Sends an agent to a tile. A wide one that cannot stand there arrives when it covers it.
    /// The goal may be moved a little at every frame. The same order again changes nothing.
    void send(AgentHandle agent, Point goal, const SendOptions& options = {});
    /// Sends an agent to whichever tile of a goal is cheapest to reach.
    void send(AgentHandle agent, const Goal& goal, const SendOptions& options = {});
    /// Has an agent keep within so many tiles of another, with no wall between them, or as near as
    /// it can get.
    void follow(AgentHandle agent, AgentHandle leader, double within = 1);
    /// Has an agent walk from stop to stop in a loop, passing over those that it cannot reach.
    void patrol(AgentHandle agent, std::vector<Point> stops, std::size_t first_stop = 0);
    /// Ends an agent's order. It finishes the step that it is taking.
    void stop(AgentHandle agent);
    /// Has an agent that is on its way plan afresh, before the others.
    void replan(AgentHandle agent);
    /// See AgentOptions::speed.
    void set_speed(AgentHandle agent, double speed);

    /// Tells where an agent really is, for a game that moves it or has pushed it. Its route is kept
    /// if its speed is 0 and it is on or beside that route. A place in a wall is ignored.
    void report(AgentHandle agent, Location location);
    /// The place to steer an agent towards; nothing while it has none. On a link, that is the far
    /// end.
    std::optional<Location> next_waypoint(AgentHandle agent) const;

    /// How it plans.
    const NavigatorSettings& settings() const;
    /// Changes how it plans. Agents keep walking, and re-plan as the budget allows. Throws
    /// std::invalid_argument if a new search or smoothing has a refusal() on a grid.
    void set_settings(const NavigatorSettings& settings);

    /// Takes in the edits, plans, and walks the agents. Returns the work spent: what passes the
    /// budget, to finish an indivisible step, is spent less later.
    ///
    /// If an edit has given a grid rules, levels, links or arrows that the chosen algorithm cannot
    /// take, A* plans in its place, and Plan::algorithm says so.
    Work advance(const Frame& frame);

    /// What happened in the last advance() and in the calls before it, in order.
    std::span<const AgentEvent> events() const;
    /// The tile of each step that an agent began in the last advance().
    std::span<const Point> tiles_entered() const;

    /// The holdups of solid agents that ended in the last advance().
    std::span<const Holdup> holdups() const;
    /// Whether a solid agent of a kind could be added on just this tile now. Any open tile will do
    /// for others.
    bool has_room(Point tile, KindHandle kind = {}) const;

    /// Where an agent is. For an even body width, the body's middle is 0.5 more in x and y.
    Location location(AgentHandle agent) const;
    /// The tile that an agent is in.
    Point tile(AgentHandle agent) const;
    /// An agent's kind.
    KindHandle kind(AgentHandle agent) const;
    /// The goal that an agent is bound for, or has arrived at. With no order, it is its own tile.
    Goal goal(AgentHandle agent) const;
    /// All about an agent but its route.
    AgentStatus status(AgentHandle agent) const;
    /// Empty for an agent with no way to follow.
    AgentRoute route(AgentHandle agent) const;
    /// The seconds that all frames have taken: the clock of the doors' timetables.
    double seconds() const;

    /// How many agents are doing what.
    AgentCounts counts() const;

    /// A kind's guides, to show them or to search with.
    const Guides& guides(KindHandle kind = {}) const;
    /// The flow fields that a kind's crowds share, until the next call that is not const.
    std::vector<const FlowField*> flow_fields(KindHandle kind = {}) const;

    /// All that it holds, with its grids, as bytes: for a saved game, or to roll back to. Taking
    /// one changes nothing. Throws as advance() does.
    std::string snapshot(Plans plans = Plans::kept) const;

    /// Becomes the navigator that a snapshot was taken of, but keeps its own threads. `grids`
    /// become the grids that the kinds walked on, each once, by their KindHandle::index; anything
    /// else that was made for them starts afresh. Returns why not, if the bytes are damaged or the
    /// grids too few or too many, and then changes nothing.
    ///
    /// All that it reads is checked, so the bytes may come from a stranger. If they are from a
    /// release that plans differently, it loads them without their plans, and agents plan again.
    [[nodiscard]] std::optional<std::string> restore(std::string_view snapshot,
                                                     const std::vector<Grid*>& grids,
                                                     Plans plans = Plans::kept);

private:
    friend class detail::Snapshot;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
