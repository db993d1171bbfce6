#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/sim/population.hpp"
#include "pathing/navigate/navigator.hpp"

namespace wayfare {

/// Keeps agents apart.
///
/// It moves only each agent's `jostle`, an offset from its place on its route that nothing else
/// reads. So a crowd cannot jam a gap, keep an agent from its goal or change what it pays. Agents
/// push one another away, keep to the right in company, and spread round a goal once there.
class Crowd {
public:
    /// Jostles for one tick. In a large population, bands of the map take turns. `grids` are by
    /// kind.
    void jostle(std::span<Agent> agents, const pathing::Navigator& navigator,
                std::span<const pathing::Grid* const> grids, std::int64_t tick);

private:
    struct Body {
        Point position;
        int radius;
        int next_in_cell;
        Agent* agent;
        Point heading;
        bool moves;
    };
    struct Contact {
        Point push;
        bool in_company = false;
    };

    void choose(std::span<Agent> agents, const pathing::Navigator& navigator, std::int64_t tick);
    void gather(std::span<Agent> agents, const pathing::Navigator& navigator,
                std::span<const pathing::Grid* const> grids);
    std::size_t bucket_of(Point cell) const;
    Contact contact_of(const Body& body) const;
    static Point drift_of(const Body& body, bool in_company);

    int cell_shift_ = 0;
    std::vector<std::int16_t> rows_;  // Where each agent was at its last turn.
    std::vector<std::uint32_t> chosen_;
    std::vector<Body> bodies_;
    std::vector<int> first_in_bucket_;
};

/// Where an agent stands with its offset. No part of its body is in a wall there.
Location jostled_location(const pathing::Grid& grid, const pathing::AgentStatus& agent,
                          Point jostle);

}  // namespace wayfare
