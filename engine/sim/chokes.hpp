#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare {

/// A place that solid agents have waited for. All times are in seconds.
struct Choke {
    Point at;  ///< The tile of it that cost the most.
    double lost = 0;
    std::int64_t agents = 0;  ///< How many have waited for it, each counted once.
    double busy = 0;          ///< How long it has had a queue.
    int longest_queue = 0;
    int waiting = 0;          ///< The queue that it has now.
    std::int64_t passed = 0;  ///< How often an agent has got through after waiting.
    pathing::QueueCause cause = pathing::QueueCause::gap;  ///< What is on that tile.

    /// Agents a second, while it has a queue.
    double flow() const { return busy > 0 ? static_cast<double>(passed) / busy : 0; }
};

/// Adds up the queues of a run. Those within a few tiles of each other are one choke.
class Chokes {
public:
    void add(const pathing::QueueCount& count);

    /// What all agents have lost, in brushes too slight for a choke too.
    double lost() const { return lost_; }
    /// At most `count`, the worst first.
    std::vector<Choke> worst(std::size_t count) const;

private:
    struct Record {
        Choke choke;
        Point first_tile;
    };
    struct Share {
        std::size_t record;
        double lost = 0;
    };
    /// The records that have counted an agent.
    struct Visits {
        std::uint32_t generation = 0;
        std::vector<std::size_t> records{};
    };

    Share& share_at(Point tile);
    bool is_first_visit(pathing::AgentHandle agent, std::size_t record);

    std::vector<Record> records_;
    std::map<Point, Share> shares_;
    std::vector<Visits> visits_;     // By the index of an agent's handle.
    std::vector<std::size_t> busy_;  // The records that have a queue now.
    double lost_ = 0;
};

}  // namespace wayfare
