#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "pathing/grid/random.hpp"
#include "pathing/navigate/agents/walker.hpp"
#include "pathing/stage/congestion.hpp"
#include "pathing/stage/keeping_apart.hpp"
#include "pathing/stage/stage.hpp"

namespace wayfare::pathing {
namespace detail {

/// What a Stage keeps of an agent, beside what its Navigator does.
struct Member {
    std::uint32_t generation = 0;  ///< That of its handle.
    Afterwards afterwards = Afterwards::stays;
    bool is_idle = false;  ///< Whether it roams, and may need another goal.
    Random random{};
};

/// All that a Stage adds to its navigator and its kinds.
struct Staging {
    explicit Staging(Rect bounds) : congestion(bounds) {}

    Time clock = 0;
    std::uint64_t added = 0;  ///< How many agents it has ever added.
    bool crowds = false;
    bool walls_fall = true;
    bool was_solid = false;  ///< When those that leave were last sent.
    std::vector<Point> towns;
    std::vector<Spawner> spawners;
    std::vector<Member> members;      ///< By the index of a handle.
    std::vector<std::uint32_t> idle;  ///< The indices of the members that are.
    KeepingApart keeping_apart;
    Congestion congestion;

    /// Gives an agent a fresh entry.
    Member& enrol(AgentHandle agent, Point tile);
    /// Null for an agent that was added straight to the navigator.
    Member* find(AgentHandle agent) {
        const bool has_it =
            agent.index < members.size() && members[agent.index].generation == agent.generation;
        return has_it ? &members[agent.index] : nullptr;
    }
};

}  // namespace detail

/// The parts of a Stage. Its calls are in stage.cpp, a frame is in stage_frame.cpp, and its
/// snapshots are in stage_snapshot.cpp.
struct Stage::State {
    State(std::vector<PackedKind> its_kinds, const Pack& pack, int threads, TaskRunner run_tasks);

    /// Throws if there is no such kind.
    const PackedKind& kind(int index) const;
    /// A kind joins the navigator, and shares in the budget, only once it needs to.
    KindHandle handle_of(int kind_index);
    /// Lists anew the grids of the kinds that have joined.
    void list_grids();
    /// Throws unless it is one of the stage's agents.
    detail::Member& member(AgentHandle agent);
    /// Nothing if there is no room.
    std::optional<AgentHandle> add(int kind_index, Point at, double speed, bool walled_in);
    void give(AgentHandle agent, Order order);
    std::vector<Order> orders(AgentHandle agent) const;
    void queue(AgentHandle agent, Order order);
    std::vector<AgentHandle> spawn(const Spawn& spawn);
    void note_idle(AgentHandle agent);
    void prune_list();
    /// Brings congestion, keeping apart and leaving into line with the navigator's settings.
    void follow_solidity();
    Work advance(double seconds);
    /// The stage's kinds, budget and list, with the rest of its own state saved to `io`.
    detail::Snapshot outline(detail::Archive& io);
    /// Its own grids, and as many more as a snapshot needs.
    std::vector<std::shared_ptr<Grid>> grids_for(const detail::Snapshot& loaded) const;
    /// Follows its navigator, which has been restored or rewound on those grids.
    void take_up(const detail::Snapshot& loaded, std::span<const std::shared_ptr<Grid>> owned,
                 detail::Staging loaded_staging);

    Work budget;
    std::vector<PackedKind> kinds;
    std::vector<std::optional<KindHandle>> handles;  ///< By kind.
    std::vector<Grid*> grids;  ///< By KindHandle::index; null for any that is not one of `kinds`.
    Navigator navigator;
    std::vector<AgentHandle> listed;  ///< Oldest first. Some may have been removed.
    detail::Staging staging;
    std::vector<Newcomer> newcomers;
    std::vector<Leaver> leavers;

private:
    void send_waves(std::int64_t first_tick, std::int64_t end_tick);
    /// Returns whether it added any agent.
    bool send_wave(int spawner_index);
    Point start_for(const Spawner& spawner, Random& random) const;
    void take_in(const AgentEvent& event);
    Order as_exit(AgentHandle agent, Order order);
    void let_fall(Point tile, const Grid& breakers_grid);
    void send_roamers_on();
};

}  // namespace wayfare::pathing
