#include "pathing/grid/hops.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

std::vector<Hop> Hops::replace(Rect area, std::vector<Hop> hops) {
    const auto same_ends = [](const Hop& a, const Hop& b) {
        return a.from == b.from && a.to == b.to;
    };
    const auto is_stale = [&](const Hop& hop) {
        return area.contains(hop.from) || area.contains(hop.to);
    };
    std::ranges::sort(hops);
    hops.erase(std::unique(hops.begin(), hops.end(), same_ends), hops.end());
    std::vector<Hop> stale;
    std::ranges::copy_if(forward_, std::back_inserter(stale), is_stale);
    std::vector<Hop> differing;
    std::ranges::set_symmetric_difference(stale, hops, std::back_inserter(differing));
    if (differing.empty()) return differing;

    for (std::vector<Hop>* const list : {&forward_, &backward_}) {
        std::erase_if(*list, is_stale);
        std::ranges::inplace_merge(*list, list->insert(list->end(), hops.begin(), hops.end()));
        for (Hop& hop : hops) std::swap(hop.from, hop.to);
        std::ranges::sort(hops);
    }
    directed_ = forward_ != backward_;

    ports_.clear();
    for (const std::vector<Hop>* const list : {&forward_, &backward_})
        std::ranges::transform(*list, std::back_inserter(ports_), &Hop::from);
    std::ranges::inplace_merge(ports_, ports_.begin() + std::ssize(forward_));
    ports_.erase(std::unique(ports_.begin(), ports_.end()), ports_.end());

    // Only a hop that went can raise the least rate.
    if (!stale.empty()) least_rate_ = std::numeric_limits<Distance>::max();
    for (const Hop& hop : stale.empty() ? hops : forward_) {
        const Point span = span_between(hop.from, hop.to);
        if (span != Point{})
            least_rate_ = std::min(least_rate_, hop.cost / (std::abs(span.x) + std::abs(span.y)));
    }
    return differing;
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
