#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/walkers.hpp"

namespace wayfare::pathing::detail {

class Agents;

/// Finds agents by where they are. It sorts them into squares of the map when it is first asked
/// after any has moved, so it costs nothing to a game that never asks.
class AgentFinder {
public:
    explicit AgentFinder(const Agents& agents) : agents_(agents) {}

    /// Those whose tile is in `area`, in order of their indices.
    std::vector<AgentHandle> in_area(Rect area);
    /// Those on the same level that are at most `distance` away, the nearest first.
    std::vector<AgentHandle> near(Location place, double distance);
    /// The nearest on the same level that `suits`.
    std::optional<AgentHandle> nearest(Location place,
                                       const std::function<bool(AgentHandle)>& suits);

private:
    struct Entry {
        AgentIndex agent;
        Point position;
    };

    void catch_up();
    std::size_t bucket_of(Point square) const;
    std::vector<Entry> entries_in(Rect area);

    const Agents& agents_;
    std::optional<std::pair<Time, std::uint64_t>> seen_;  // The clock, and Walkers::placings.
    std::vector<Entry> entries_;                          // By bucket.
    std::vector<std::uint32_t> ends_;                     // Of each bucket's entries.
};

}  // namespace wayfare::pathing::detail
