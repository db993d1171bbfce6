#pragma once

#include <cstdint>
#include <vector>

#include "engine/sim/habitat.hpp"
#include "engine/sim/kind.hpp"

namespace wayfare {

/// Keeps agents apart.
///
/// It moves only each agent's `jostle`, an offset from its place on its route that nothing else
/// reads. So a crowd cannot jam a gap, keep an agent from its goal or change what it pays. Agents
/// push one another away, keep to the right in company, and spread round a goal once there.
class Crowd {
public:
    /// Jostles for one tick. In a large population, bands of the map take turns.
    void jostle(Population& population, const Habitats& habitats, const std::vector<Kind>& kinds);

private:
    struct Body {
        Point position;
        int radius;
        int next_in_cell;
        Agent* agent;
    };
    struct Contact {
        Point push;
        bool in_company = false;
    };

    void gather(Population& population, const std::vector<Kind>& kinds);
    std::size_t bucket_of(Point cell) const;
    Contact contact_of(const Body& body) const;

    int cell_shift_ = 0;
    std::vector<Body> bodies_;
    std::vector<int> first_in_bucket_;
};

/// Where an agent stands with its offset, in fixed point. It is never in a wall.
Point jostled_position(const pathing::Grid& grid, const Agent& agent);

}  // namespace wayfare
