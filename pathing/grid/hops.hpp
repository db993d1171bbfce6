#pragma once

#include <compare>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

/// Whether costs are measured from the sources, or to them.
enum class Way { forward, backward };

/// One direction of a link that can be taken. Its ends are *ports*.
struct Hop {
    Point from;
    Point to;
    Distance cost;  ///< At least 1, so that every step gains ground.

    friend auto operator<=>(const Hop&, const Hop&) = default;
};

/// A map's hops, as the searches read them.
class Hops {
public:
    /// Puts `hops` in place of all that have an end in `area`, as they must. Of several between the
    /// same two tiles, only the cheapest is kept. Returns those that came or went, sorted.
    std::vector<Hop> replace(Rect area, std::vector<Hop> hops);

    bool empty() const { return forward_.empty(); }
    /// Sorted.
    std::span<const Hop> all() const { return forward_; }
    /// Whether any lacks a twin that leads back for the same cost.
    bool directed() const { return unpaired_ > 0; }

    /// No hop costs less for each column and row that it spans.
    Distance least_rate() const { return least_rate_; }

    /// Those that leave a tile; or backward, those that enter it, with their ends swapped.
    std::span<const Hop> at(Point tile, Way way = Way::forward) const;
    std::optional<Distance> cost_between(Point from, Point to) const;

    /// Sorted.
    std::span<const Point> ports() const { return ports_; }

    /// Calls `visit` with each port in `area`, in order.
    template <typename Visit>
    void for_each_port(Rect area, Visit visit) const {
        for (const Point port : ports_from(area.x)) {
            if (port.x >= area.right()) return;
            if (area.contains(port)) visit(port);
        }
    }

private:
    std::span<const Point> ports_from(int column) const;

    std::vector<Hop> forward_;
    std::vector<Hop> backward_;
    std::vector<Point> ports_;
    int unpaired_ = 0;
    Distance least_rate_ = std::numeric_limits<Distance>::max();
};

}  // namespace wayfare::pathing::detail
