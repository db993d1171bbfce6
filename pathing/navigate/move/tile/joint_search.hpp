#pragma once

#include <cstdint>

#include <span>
#include <unordered_map>
#include <vector>

#include "pathing/navigate/move/tile/bearings.hpp"

namespace wayfare::pathing::detail {

/// A weighted A* over the places of a few agents in a small patch of the map, with one agent's step
/// as a move. It looks for moves after which the first has got on, and no other is worse off. All
/// other agents are walls, or with `pushes` are dear tiles, and will be asked to make room.
class JointSearch {
public:
    static constexpr std::size_t most_agents = 8;
    static constexpr std::size_t most_tiles = 128;

    struct Move {
        AgentIndex agent;
        Point from;
        Point to;
    };

    /// Each agent's tile must be in the patch.
    JointSearch(TileCrowd& crowd, Bearings& bearings, std::span<const AgentIndex> agents,
                std::vector<Point> patch, bool pushes);

    /// One to load.
    JointSearch() = default;

    /// Returns the work spent.
    Work advance(Work budget);
    bool done() const { return done_; }
    /// Empty if it found none.
    const std::vector<Move>& moves() const { return moves_; }

    /// Before it has found any moves. `agents` are those that it was made with.
    void archive(Archive& io, std::span<const AgentIndex> agents, const Occupancy& occupancy);

private:
    using Places = std::uint64_t;  // A byte for each agent.

    struct Member {
        AgentIndex index;
        Stride body;
        std::vector<std::vector<std::uint8_t>> steps{};  // By place.
        std::vector<int> steps_short{};  // How many it must take from there to be well enough off.
    };

    struct Node {
        Places before;
        int moves;

        void archive(auto& io) { io(before, moves); }
    };

    static std::size_t place_of(Places places, std::size_t member) {
        return places >> 8 * member & 255;
    }
    void add_member(TileCrowd& crowd, Bearings& bearings, AgentIndex index,
                    std::span<const AgentIndex> all);
    int steps_short(Places places) const;
    bool has_room(Places places, std::size_t member, std::size_t place) const;
    void expand(Places places);
    void trace(Places places);

    std::vector<Point> patch_;
    bool pushes_ = false;
    std::vector<bool> crowded_;  // By place: whether an outsider is there.

    std::vector<Member> members_;
    Places start_ = 0;
    std::unordered_map<Places, Node> nodes_;
    std::vector<std::pair<int, Places>> open_;  // A heap, with the lowest first.
    std::vector<Move> moves_;
    bool done_ = false;
};

}  // namespace wayfare::pathing::detail
