#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/navigate/reports.hpp"

namespace wayfare {

/// A place where solid agents have lost time. All times are in seconds.
struct Choke {
    Point at;  ///< The tile of it that cost the most.
    double lost = 0;
    std::int64_t agents = 0;  ///< How many were held up there, and have passed.
    double busy = 0;          ///< How long it has had a queue.
    int longest_queue = 0;

    /// Agents a second, while it has a queue.
    double flow() const { return busy > 0 ? static_cast<double>(agents) / busy : 0; }
};

/// Gathers holdups within a few tiles of each other into chokes.
class Chokes {
public:
    /// Takes in a holdup that ended `now`, which never falls.
    void add(const pathing::Holdup& holdup, double now);

    /// What all agents have lost, in brushes too slight for a choke too.
    double lost() const { return lost_; }
    /// At most `count`, the worst first.
    std::vector<Choke> worst(std::size_t count) const;

private:
    struct Span {
        double start;
        double end;
    };
    struct Record {
        Choke choke;
        Point first_tile;
        std::vector<Span> holdups{};  // The latest, by their ends.
        std::vector<Span> queues{};   // The latest stretches with a queue.
    };
    struct Share {
        std::size_t record;
        double lost = 0;
    };

    Share& share_at(Point tile);
    static void add_span(Record& record, Span span);

    std::vector<Record> records_;
    std::map<Point, Share> shares_;
    double lost_ = 0;
};

}  // namespace wayfare
