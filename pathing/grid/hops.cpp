#include "pathing/grid/hops.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {
namespace {

Hop reversed(const Hop& hop) {
    return {hop.to, hop.from, hop.cost};
}

template <typename Item>
void set_member(std::vector<Item>& sorted, const Item& item, bool is_member) {
    const auto place = std::lower_bound(sorted.begin(), sorted.end(), item);
    if (is_member == (place != sorted.end() && *place == item)) return;
    is_member ? sorted.insert(place, item) : sorted.erase(place);
}

Distance rate_of(const Hop& hop) {
    const Point span = span_between(hop.from, hop.to);
    return span != Point{} ? hop.cost / (std::abs(span.x) + std::abs(span.y))
                           : std::numeric_limits<Distance>::max();
}

}  // namespace

std::vector<Hop> Hops::replace(Rect area, std::vector<Hop> hops) {
    const auto same_ends = [](const Hop& a, const Hop& b) {
        return a.from == b.from && a.to == b.to;
    };
    std::ranges::sort(hops);
    hops.erase(std::unique(hops.begin(), hops.end(), same_ends), hops.end());
    std::vector<Hop> stale;
    for_each_port(area, [&](Point port) {
        for (const Hop& hop : at(port)) stale.push_back(hop);
        for (const Hop& back : at(port, Way::backward)) {
            if (!area.contains(back.to)) stale.push_back(reversed(back));
        }
    });
    std::ranges::sort(stale);
    std::vector<Hop> differing;
    std::ranges::set_symmetric_difference(stale, hops, std::back_inserter(differing));

    bool lost_the_fastest = false;
    for (const Hop& hop : differing) {
        const bool comes = std::ranges::binary_search(hops, hop);
        set_member(forward_, hop, comes);
        set_member(backward_, reversed(hop), comes);
        unpaired_ += comes == std::ranges::binary_search(forward_, reversed(hop)) ? -1 : 1;
        for (const Point end : {hop.from, hop.to})
            set_member(ports_, end, !at(end).empty() || !at(end, Way::backward).empty());
        lost_the_fastest = lost_the_fastest || (!comes && rate_of(hop) == least_rate_);
        least_rate_ = std::min(least_rate_, rate_of(hop));
    }
    if (lost_the_fastest) {
        least_rate_ = std::numeric_limits<Distance>::max();
        for (const Hop& hop : forward_) least_rate_ = std::min(least_rate_, rate_of(hop));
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
