#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/guide/flow_field.hpp"
#include "pathing/navigate/checkpoint.hpp"
#include "pathing/navigate/order.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/search/goal.hpp"
#include "pathing/search/task_runner.hpp"

namespace wayfare::pathing {

namespace detail {
class Snapshot;
}

/// How a Navigator is set up. What agents do never depends on the threads.
struct NavigatorOptions {
    NavigatorSettings settings{};  ///< These can be changed later.
    int threads = 1;               ///< The number of threads to use; 0 means one for each core.
    /// Your own job system. If it is given, the navigator starts no threads.
    TaskRunner run_tasks{};
};

/// A new agent.
struct AgentOptions {
    /// Its starting tile. If that is a wall or occupied, it starts on the nearest free tile.
    Point at;
    /// In cost units a second, which is tiles a second on tiles of cost 1. An agent that is added
    /// with 0 is driven: see Navigator::set_driven().
    double speed = 1;
    KindHandle kind{};  ///< Its kind, which decides the grid that it walks on.
    /// Set this to recreate an agent that was AgentStatus::walled_in in a saved game. If `at` is a
    /// wall, the agent stays there until a neighbouring tile opens.
    bool walled_in = false;
};

/// Options for Navigator::send().
struct SendOptions {
    /// More goals. The agent goes to whichever is cheapest to reach.
    std::vector<Point> other_goals{};
    /// If no goal can be reached, the agent goes as near as it can and arrives there. It goes on if
    /// a route opens later.
    bool nearest = false;
};

/// What one Navigator::advance() does.
struct Frame {
    double seconds = 0;  ///< How long the agents walk.
    /// The budget for planning, in total for all kinds and threads. The default takes about 2 ms at
    /// most.
    Work work = 20'000;
    /// The most of that budget for any one thread. If the budget is meant for n threads, give work
    /// / n.
    Work work_per_thread = unlimited;
};

/// Whether a snapshot includes the plans: the routes, the searches under way and the guides.
enum class Plans {
    kept,     ///< The restored navigator goes on exactly as the original did.
    dropped,  ///< Agents keep their handles, positions and orders, and plan again.
};

/// Moves agents to their goals, on grids that you may edit at any time between calls. It plans
/// routes within a budget, re-plans when tiles change, and walks the agents.
///
/// While some route to its goal stays open, an agent gets there, whatever else keeps changing.
/// Solid agents are the exception, as they can jam each other. No part of an agent's body enters a
/// wall. The same calls give the same result on any machine.
///
/// A call with a stale handle, a tile off the map or a number out of range throws
/// std::invalid_argument, and changes nothing. Call a navigator from one thread at a time. It must
/// not outlive its grids, and they must keep their width and height.
class Navigator {
public:
    /// Creates a navigator with no agents, whose first kind walks on `grid`. Throws
    /// std::invalid_argument if refusal() rejects the settings on that grid.
    explicit Navigator(const Grid& grid, const NavigatorOptions& options = {});
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit Navigator(const Grid&& grid, const NavigatorOptions& options = {}) = delete;
    /// Moves from another navigator, which may then only be assigned to or destroyed.
    Navigator(Navigator&& other) noexcept;
    /// Moves from another navigator, which may then only be assigned to or destroyed.
    Navigator& operator=(Navigator&& other) noexcept;
    ~Navigator();

    /// Adds a kind of agent with its own costs, movement rules or body width. Its grid must have
    /// the same size as the first.
    KindHandle add_kind(const Grid& grid);
    /// Deleted, because a temporary grid would be destroyed while still in use.
    KindHandle add_kind(const Grid&& grid) = delete;
    /// Removes a kind and its agents. The first kind cannot be removed.
    void remove_kind(KindHandle kind);
    /// Whether a kind's handle is still valid.
    bool has_kind(KindHandle kind) const;

    /// The bodies of a kind's agents.
    const BodyOptions& body(KindHandle kind = {}) const;
    /// Changes them. Throws std::invalid_argument if refusal() rejects the options.
    void set_body(KindHandle kind, const BodyOptions& options);

    /// Adds an agent with no order. Throws std::invalid_argument if agents are solid and every tile
    /// that is connected to the starting tile is occupied.
    AgentHandle add(const AgentOptions& options);
    /// Like add(), but returns nothing if there is no room.
    std::optional<AgentHandle> try_add(const AgentOptions& options);
    /// Removes an agent. Agents that were following it stop.
    void remove(AgentHandle agent);
    /// Whether an agent's handle is still valid.
    bool contains(AgentHandle agent) const;

    /// Gives an agent an order, in place of all that it had. Giving its present order again only
    /// empties its queue. send(), follow(), patrol(), stop() and hold() are short for this.
    void give(AgentHandle agent, Order order);
    /// Gives an agent an order to begin when it has finished those that it has. A patrol and a
    /// wander never finish, and following only does when the leader is removed.
    void queue(AgentHandle agent, Order order);
    /// An agent's orders: the present one, which it may have finished, and then its queue. Agents
    /// that have been removed are left out of them.
    std::vector<Order> orders(AgentHandle agent) const;

    /// Sends an agent to a tile. A wide agent that cannot stand there arrives when its body covers
    /// the tile. You may move the goal a little in every frame. Giving the same order again changes
    /// nothing.
    void send(AgentHandle agent, Point goal, const SendOptions& options = {});
    /// Sends an agent to whichever tile of a goal is cheapest to reach.
    void send(AgentHandle agent, const Goal& goal, const SendOptions& options = {});
    /// Makes an agent stay at most `within` tiles from `leader`, with no wall between them, or as
    /// near as it can get.
    void follow(AgentHandle agent, AgentHandle leader, double within = 1);
    /// Makes an agent walk from stop to stop in a loop, skipping stops that it cannot reach.
    void patrol(AgentHandle agent, std::vector<Point> stops, std::size_t first_stop = 0);
    /// Ends an agent's order. It finishes the step that it is taking.
    void stop(AgentHandle agent);
    /// Like stop(), but the agent is never pushed until its next order. The routes of solid agents
    /// go round it, and round a line of such agents.
    void hold(AgentHandle agent);
    /// Makes an agent that has not arrived plan its route again, ahead of other agents.
    void replan(AgentHandle agent);
    /// Changes an agent's speed at once, even in mid-step. A speed of 0 pauses the agent, and makes
    /// it driven once you report() it or give it somewhere to go.
    void set_speed(AgentHandle agent, double speed);
    /// A paused agent stands where it is, even in mid-step, and keeps its order and its route. If
    /// agents are solid, nobody pushes it or walks through it.
    void set_paused(AgentHandle agent, bool paused);
    /// Your game moves a driven agent, with report(). It still takes orders, and next_waypoint()
    /// says where to steer it. Solid agents keep out of its way, and never push it.
    void set_driven(AgentHandle agent, bool driven);

    /// Tells the navigator where an agent really is, if your game has moved or pushed it, and
    /// returns where it has landed. A position inside a wall is ignored, and a solid agent that is
    /// not driven lands on the nearest free tile. A driven agent keeps its route while it is on or
    /// beside that route.
    Location report(AgentHandle agent, Location location);
    /// The velocity nearest to `wanted`, in tiles a second, with which a driven agent would touch
    /// no wall and no solid agent for the next tenth of a second. It slides along them.
    Location safe_velocity(AgentHandle agent, Location wanted) const;
    /// The position to steer an agent towards, or nothing if it has no route. On a link, it is the
    /// link's far end.
    std::optional<Location> next_waypoint(AgentHandle agent) const;

    /// How it plans.
    const NavigatorSettings& settings() const;
    /// Changes the settings. Agents keep walking, and re-plan as the budget allows. Throws
    /// std::invalid_argument if refusal() rejects a new search or smoothing on any grid.
    void set_settings(const NavigatorSettings& settings);

    /// Runs one frame: reads the grids' edits, plans, and walks the agents. Returns the work spent.
    /// That can exceed the budget to finish a step that cannot be split, and later frames then
    /// spend less.
    ///
    /// If an edit has given a grid movement rules, levels, links or arrows that the chosen
    /// algorithm cannot handle, A* runs instead, and Plan::algorithm says so.
    Work advance(const Frame& frame);

    /// What happened during the last advance(), and in your calls since the one before it, in
    /// order.
    std::span<const AgentEvent> events() const;
    /// The tiles that agents began to step into during the last advance().
    std::span<const Point> tiles_entered() const;

    /// Which places solid agents are waiting for. They are counted four times a second.
    const QueueCount& queues() const;
    /// The waits of solid agents that the last advance() found to have ended.
    std::span<const Holdup> holdups() const;
    /// Whether an agent of this kind could be added on exactly this tile now. If agents are not
    /// solid, any open tile has room.
    bool has_room(Point tile, KindHandle kind = {}) const;

    /// An agent's position. If its body width is even, the body's centre is 0.5 more in x and y.
    Location location(AgentHandle agent) const;
    /// The tile that an agent is in.
    Point tile(AgentHandle agent) const;
    /// An agent's kind.
    KindHandle kind(AgentHandle agent) const;
    /// The goal that an agent is heading for, or has arrived at. With no order, it is the agent's
    /// own tile.
    Goal goal(AgentHandle agent) const;
    /// Everything about an agent except its route.
    AgentStatus status(AgentHandle agent) const;
    /// An agent's route, which is empty if it has none.
    AgentRoute route(AgentHandle agent) const;
    /// The total time of all frames so far. Doors' timetables use this clock.
    double seconds() const;

    /// All agents, in order of AgentHandle::index.
    std::vector<AgentHandle> agents() const;
    /// The agents whose tile() is in `area`, in the same order.
    std::vector<AgentHandle> agents_in(Rect area) const;
    /// The agents that are at most `distance` tiles from `place` in a straight line, on the same
    /// level. The nearest comes first.
    std::vector<AgentHandle> agents_near(Location place, double distance) const;
    /// The nearest agent on the same level, in a straight line. If you pass `suits`, it is the
    /// nearest for which that returns true.
    std::optional<AgentHandle> nearest_agent(
        Location place, const std::function<bool(AgentHandle)>& suits = {}) const;

    /// Keeps a number of your own with an agent, such as the index of its unit. Snapshots hold it.
    void set_tag(AgentHandle agent, std::uint64_t tag);
    /// That number, which is 0 at first.
    std::uint64_t tag(AgentHandle agent) const;

    /// How many agents are in each state.
    AgentCounts counts() const;

    /// A kind's guides, to show them or to search with.
    const Guides& guides(KindHandle kind = {}) const;
    /// The flow fields that a kind's agents share. The pointers are valid until the next call that
    /// is not const.
    std::vector<const FlowField*> flow_fields(KindHandle kind = {}) const;

    /// Returns the navigator's whole state, with its grids, as bytes for a saved game or a
    /// player who joins. Taking a snapshot changes nothing. Throws as advance() does.
    std::string snapshot(Plans plans = Plans::kept) const;

    /// Restores the state in a snapshot, but keeps this navigator's threads. It overwrites `grids`
    /// with the kinds' saved grids: list each grid once, in order of KindHandle::index. Anything
    /// else that uses those grids starts again. If the bytes are damaged, or the number of grids is
    /// wrong, it returns the reason and changes nothing.
    ///
    /// Everything is checked, so the bytes may come from a stranger. If their plans are malformed,
    /// or from a release with a different planner, the plans are left out and agents plan again.
    [[nodiscard]] std::optional<std::string> restore(std::string_view snapshot,
                                                     const std::vector<Grid*>& grids,
                                                     Plans plans = Plans::kept);

    /// Returns the same state as snapshot(), but in memory, which is quick enough for every frame.
    /// Taking a checkpoint changes nothing. Throws as advance() does.
    Checkpoint checkpoint() const;

    /// Goes back, or forward, to a checkpoint, and from there goes on exactly as the original did.
    /// It overwrites `grids` as restore() does. Throws std::invalid_argument if the checkpoint is
    /// empty, or the number of grids is wrong.
    void rewind(const Checkpoint& checkpoint, const std::vector<Grid*>& grids);

    /// A number for lockstep games to compare. It covers the clock, the settings, the grids, and
    /// the agents with their orders and their progress. It is the same on every machine, and after
    /// restoring plans or rewinding, but may change between releases. Throws as advance() does.
    std::uint64_t state_hash() const;

private:
    friend class detail::Snapshot;
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
