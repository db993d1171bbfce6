#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/navigate/navigator.hpp"

namespace wayfare::pathing::detail {

/// Keeps agents that are not solid apart.
///
/// It only gives each a *shift* from its position on its route, which nothing but drawing reads. So
/// a crowd cannot jam a gap, keep an agent from its goal or change what it pays. Agents push one
/// another away, keep to the right in company, and spread round a goal once there.
class KeepingApart {
public:
    /// Takes in a new agent.
    void enrol(AgentHandle agent, Point tile);
    void clear_shifts();

    /// Shifts the agents for one tick. In a large crowd, bands of the map take turns. `grids` are
    /// by KindHandle::index.
    void shove(const Navigator& navigator, std::span<Grid* const> grids, std::int64_t tick);

    bool is_shifted(AgentHandle agent) const {
        return agent.index < entries_.size() && entries_[agent.index].shift != Point{} &&
               entries_[agent.index].generation == agent.generation;
    }
    /// Where an agent that is shifted stands. No part of its body is in a wall or a shut door
    /// there, and none lies between that place and its own.
    Location location(AgentHandle agent, const AgentStatus& status, const Grid& grid,
                      double seconds) const;

    /// One agent, which is enrolled. Returns whether what it has loaded is sound.
    bool archive(Archive& io, AgentHandle agent);

private:
    struct Entry {
        std::uint32_t generation = 0;
        Point shift;  // In fixed point.
    };
    struct Body {
        Point own;       // On its route.
        Point position;  // With its shift.
        int radius;
        int next_in_cell;
        std::uint32_t index;
        const Grid* grid;
        Point heading;
        bool moves;
    };
    struct Contact {
        Point push;
        bool in_company = false;
    };

    void choose(const Navigator& navigator, std::int64_t tick);
    void gather(const Navigator& navigator, std::span<Grid* const> grids);
    std::size_t bucket_of(Point cell) const;
    Contact contact_of(const Body& body) const;
    Point drift_of(const Body& body, bool in_company) const;
    int reach_of(const Body& body, Point wanted);

    // By the index of a handle.
    std::vector<Entry> entries_;
    std::vector<std::int16_t> rows_;  // Where each agent was at its last turn.

    // Of one tick.
    int cell_shift_ = 0;
    std::vector<std::uint32_t> chosen_;
    std::vector<Body> bodies_;
    std::vector<PackedPoint> stands_;  // The tiles of those that stand, in order, once needed.
    std::vector<int> first_in_bucket_;
};

}  // namespace wayfare::pathing::detail
