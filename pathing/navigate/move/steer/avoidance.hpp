#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/body_index.hpp"
#include "pathing/navigate/move/steer/half_planes.hpp"
#include "pathing/navigate/move/steer/wishes.hpp"

namespace wayfare::pathing::detail {

/// Chooses all steering agents' velocities together.
///
/// Each pair of neighbours gives one half-plane for their relative velocity, and each wall one for
/// a body's own. The velocities are then moved from the agents' wishes to meet them all. So a push
/// passes down a chain of bodies, which is how those at rest step aside.
class Avoidance {
public:
    Avoidance(SteeringCrowd& crowd, const BodyIndex& index) : crowd_(crowd), index_(index) {}

    using Pair = std::pair<AgentIndex, AgentIndex>;

    /// The index must be fresh. It lists in `close` the pairs that may touch within `period`, and
    /// stirs the sleepers that may be pushed.
    void choose_velocities(std::span<const AgentIndex> awake, double period,
                           std::vector<Pair>& close);

    /// Each agent that had come up against one that stands, in the last choice, and that one.
    std::span<const Pair> meetings() const { return meetings_; }

private:
    /// What the search for pairs reads of a body.
    struct Spot {
        Vec middle;
        float radius;
        bool is_awake;
        bool has_disc = false;
    };
    /// All else that a pair needs. It is made only for sleepers that somebody is near.
    struct Disc {
        Vec velocity;
        Vec wish;
        Vec direction;
        double pace = 0;
        double reaction = 1e6;
        double lightness = 0;
        double size = 1;
        double stops_in = 0;  // Tiles.
        AgentIndex index = 0;
        bool is_by_wall = false;
        bool is_idle = false;  // Whether it wishes to stand, or nearly.
        bool rests = false;    // Whether it is idle, and is not under way.
        bool waits = false;    // Whether it is under way, and waits in a queue.
        bool pushes = true;    // Whether it may push those that rest.
        bool is_lent = false;
        bool creeps = false;  // Whether a line ahead of it holds it to a crawl.
        // What the pairs show.
        bool is_opposed = false;
        bool is_held_back = false;
    };

    // In avoidance.cpp.
    void add_disc(std::uint32_t slot, AgentIndex index);
    Disc& disc_at(std::uint32_t slot);
    void find_pairs(std::uint32_t slot, double period, std::vector<Pair>& close);
    void add_walls(std::uint32_t slot);
    void take_choice(std::uint32_t slot);

    // In encounters.cpp. Gaps are between rims, in widths of the narrower body.
    bool spares(const Disc& one, const Disc& other) const;
    void note_neighbour(Disc& one, const Disc& other, Vec towards, double gap);
    void note_leader(const Disc& one, const Disc& other, Vec towards, double gap);
    void add_pair(std::uint32_t one, std::uint32_t other, double distance);

    SteeringCrowd& crowd_;
    const BodyIndex& index_;
    Wishes wishes_{crowd_};
    HalfPlaneSolver solver_;
    // By slot. The discs of those that pass through others come after the index's.
    std::vector<Spot> spots_;
    std::vector<Disc> discs_;
    std::vector<std::uint32_t> moving_;
    std::vector<Pair> meetings_;
};

}  // namespace wayfare::pathing::detail
