#include "pathing/navigate/plan/route_index.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

RouteIndex::RouteIndex(const Grid& grid, const Agents& agents) : grid_(grid), agents_(agents) {
    follow_levels();
}

void RouteIndex::follow_levels() {
    layout_ = Tiling<16>(grid_.extent());
    cells_.resize(std::max<std::size_t>(cells_.size(), layout_.count()));
}

Survey RouteIndex::survey(Route route) const {
    Survey survey;
    while (survey.walkable.reaches < route.last()) {
        const int first = survey.walkable.reaches;
        const int cell = cell_of(route.tile(first));
        int last = first + 1;
        while (last < route.last() && cell_of(route.tile(last)) == cell) ++last;
        const Route::Stretch stretch = route.walk(grid_, first, last);
        survey.spans.push_back({cell, first, stretch.reaches, stretch.cost});
        survey.walkable = {stretch.reaches, survey.walkable.cost + stretch.cost};
        if (stretch.reaches < last) break;
    }
    survey.route = std::move(route);
    return survey;
}

void RouteIndex::add(AgentIndex agent, const Survey& survey) {
    const std::uint32_t serial = agents_.walker(agent).way_serial;
    for (const Survey::Span& span : survey.spans) {
        // Lapsed spans are cleared out only when the list would grow, which keeps adding cheap.
        auto& [listings, room, suspected] = cells_[span.cell];
        if (listings.size() == room) {
            const bool is_being_checked = span.cell == checking_ && unchecked_ > 0;
            if (!is_being_checked)
                std::erase_if(listings, [&](const Listing& old) { return !is_ahead(old); });
            room = std::max(
                room, 2 * static_cast<std::uint32_t>(listings.size()) + (is_being_checked ? 0 : 4));
            listings.reserve(room);
        }
        listings.push_back({agent, serial, span.first, span.last, span.cost});
    }
}

void RouteIndex::suspect(Rect area) {
    // A span is listed where its legs start, and a step reaches two tiles at most.
    layout_.for_each(area.grown(2), [&](int number) {
        Cell& cell = cells_[number];
        if (!cell.listings.empty() && !std::exchange(cell.suspected, true))
            suspects_.push_back(number);
    });
}

Work RouteIndex::check(Work budget, std::vector<Finding>& findings) {
    Work spent = 0;
    while (spent < budget && (unchecked_ > 0 || !suspects_.empty())) {
        if (unchecked_ == 0) {
            checking_ = suspects_.front();
            suspects_.pop_front();
            cells_[checking_].suspected = false;
            unchecked_ = cells_[checking_].listings.size();
            continue;
        }
        std::vector<Listing>& listings = cells_[checking_].listings;
        Listing& listing = listings[--unchecked_];
        if (!is_ahead(listing)) {
            listing = listings.back();
            listings.pop_back();
            spent += Route::price(0);
            continue;
        }

        constexpr Work price_of_fetching = 4;
        spent += price_of_fetching + Route::price(listing.last - listing.first);
        const Walker& walker = agents_.walker(listing.agent);
        const int from = std::max(listing.first, walker.corridor.cursor());
        const Route::Stretch ahead = walker.corridor.route()->walk(grid_, from, listing.last);
        // What lies behind the agent no longer matters, but is part of the span's cost.
        const Route::Stretch behind = walker.corridor.route()->walk(grid_, listing.first, from);
        const Distance cost = ahead.cost + (behind.reaches == from ? behind.cost : listing.cost);
        if (ahead.reaches < listing.last) {
            findings.push_back({listing.agent, ahead.reaches, 0});
        } else if (cost > listing.cost) {
            findings.push_back({listing.agent, -1, cost - std::exchange(listing.cost, cost)});
        }
    }
    return spent;
}

void RouteIndex::archive(Archive& io, Extent map) {
    const auto is_sound = [&](const Listing& listing) {
        return listing.agent < agents_.slots() && listing.first >= 0 &&
               listing.first <= listing.last && listing.cost >= 0 &&
               listing.cost <= Archive::most_amount;
    };
    io.each(cells_, [&](Cell& cell) {
        io(cell.room, cell.suspected);
        io.block(cell.listings);
        io.require(!io.loading() || std::ranges::all_of(cell.listings, is_sound));
    });
    io.require(std::ssize(cells_) >= Tiling<16>(map).count());
    io.indices(suspects_, cells_.size());
    io.within(checking_, -1, static_cast<int>(cells_.size()) - 1);
    io.within(unchecked_, 0, checking_ >= 0 ? cells_[checking_].listings.size() : 0);
}

/// Whether its agent still has that route, and has not yet passed that span.
bool RouteIndex::is_ahead(const Listing& listing) const {
    const Walker& walker = agents_.walker(listing.agent);
    return walker.way_serial == listing.way_serial && walker.corridor.cursor() < listing.last &&
           walker.corridor.has_waypoint(listing.last) && &agents_.grid_of(listing.agent) == &grid_;
}

}  // namespace wayfare::pathing::detail
