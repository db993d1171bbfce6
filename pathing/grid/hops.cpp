#include "pathing/grid/hops.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

Hops::Hops(std::vector<Hop> hops) : forward_(std::move(hops)) {
    const auto same_ends = [](const Hop& a, const Hop& b) {
        return a.from == b.from && a.to == b.to;
    };
    std::ranges::sort(forward_);
    forward_.erase(std::unique(forward_.begin(), forward_.end(), same_ends), forward_.end());
    for (const Hop& hop : forward_) {
        backward_.push_back({hop.to, hop.from, hop.cost});
        ports_.insert(ports_.end(), {hop.from, hop.to});
        const Point span = span_between(hop.from, hop.to);
        if (span != Point{})
            least_rate_ = std::min(least_rate_, hop.cost / (std::abs(span.x) + std::abs(span.y)));
    }
    std::ranges::sort(backward_);
    std::ranges::sort(ports_);
    ports_.erase(std::unique(ports_.begin(), ports_.end()), ports_.end());
    directed_ = forward_ != backward_;
}

std::span<const Hop> Hops::at(Point tile, Way way) const {
    const auto found =
        std::ranges::equal_range(way == Way::forward ? forward_ : backward_, tile, {}, &Hop::from);
    return {found.begin(), found.end()};
}

std::optional<Distance> Hops::cost_between(Point from, Point to) const {
    const std::span<const Hop> leaving = at(from);
    const auto hop = std::ranges::lower_bound(leaving, to, {}, &Hop::to);
    return hop != leaving.end() && hop->to == to ? std::optional(hop->cost) : std::nullopt;
}

std::span<const Point> Hops::ports_from(int column) const {
    return {std::ranges::lower_bound(ports_, column, {}, &Point::x), ports_.end()};
}

}  // namespace wayfare::pathing::detail
