#pragma once

#include <cstddef>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/route/flood.hpp"
#include "pathing/route/tour.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

/// Finds the order of pathing::best_order() a slice at a time, for places that are all connected.
/// It must not outlive its grid. If that is edited between slices, it still gives some order.
class StopOrder {
public:
    /// The first and last of `places` keep their places.
    StopOrder(const pathing::Grid& grid, std::vector<Point> places);

    void advance(pathing::Work budget);
    bool done() const { return from_ + 1 == places_.size(); }
    /// Reordered once it is done().
    const std::vector<Point>& places() const { return places_; }

private:
    void flood_from_next_place();
    void reorder();

    std::vector<Point> places_;
    pathing::detail::Flood flood_;
    pathing::detail::CostTable costs_;
    std::size_t from_ = 0;  // The pair of places being priced.
    std::size_t to_ = 0;
};

}  // namespace wayfare
