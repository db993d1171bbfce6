#include "pathing/navigate/plan/route_index.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int patch_side = 4;

/// A cell has 8 x 8 patches.
std::uint64_t patch_of(Point tile) {
    const auto along = [](unsigned place) { return place / patch_side % 8; };
    return std::uint64_t{1} << (8 * along(tile.y) + along(tile.x));
}

}  // namespace

RouteIndex::RouteIndex(const Grid& grid, const Agents& agents) : grid_(grid), agents_(agents) {
    follow_levels();
}

void RouteIndex::follow_levels() {
    layout_ = Layout(grid_.extent());
    cells_.resize(std::max<std::size_t>(cells_.size(), layout_.count()));
}

Survey RouteIndex::survey(Route route) const {
    Survey survey;
    while (survey.walkable.reaches < route.last()) {
        const int first = survey.walkable.reaches;
        const int cell = cell_of(route.tile(first));
        int last = first + 1;
        std::uint64_t patches = patch_of(route.tile(first));
        for (; last < route.last() && cell_of(route.tile(last)) == cell; ++last)
            patches |= patch_of(route.tile(last));
        const Route::Stretch stretch = route.walk(grid_, first, last);
        survey.spans.push_back({cell, first, stretch.reaches, stretch.cost, patches});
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
        auto& [listings, room, suspected, pages] = cells_[span.cell];
        if (listings.size() == room) {
            const bool is_being_checked = span.cell == checking_ && unchecked_ > 0;
            if (!is_being_checked)
                std::erase_if(listings, [&](const Listing& old) { return !is_ahead(old); });
            room = std::max(
                room, 2 * static_cast<std::uint32_t>(listings.size()) + (is_being_checked ? 0 : 4));
            listings.reserve(room);
            pages.touch_all();
        }
        listings.push_back({agent, serial, span.first, span.last, span.cost, span.patches});
    }
}

void RouteIndex::suspect(Rect area) {
    // A span is listed where its legs start, and a step reaches two tiles at most.
    layout_.for_each(area.grown(2), [&](int number) {
        Cell& cell = cells_[number];
        if (cell.listings.empty()) return;
        if (cell.suspected == 0) suspects_.push_back(number);
        const Rect part = intersection(area.grown(2), layout_.area_of(number));
        for (int y = part.y - part.y % patch_side; y < part.bottom(); y += patch_side) {
            for (int x = part.x - part.x % patch_side; x < part.right(); x += patch_side)
                cell.suspected |= patch_of({x, y});
        }
    });
}

Work RouteIndex::check(Work budget, std::vector<Finding>& findings) {
    constexpr double price_of_a_glance = 1.0 / 16;
    WorkMeter meter(budget);
    while (meter.left() && (unchecked_ > 0 || !suspects_.empty())) {
        if (unchecked_ == 0) {
            checking_ = suspects_.front();
            suspects_.pop_front();
            checking_patches_ = std::exchange(cells_[checking_].suspected, 0);
            unchecked_ = cells_[checking_].listings.size();
            continue;
        }
        std::vector<Listing>& listings = cells_[checking_].listings;
        Listing& listing = listings[--unchecked_];
        meter.spend(price_of_a_glance);
        if ((listing.patches & checking_patches_) == 0) continue;
        cells_[checking_].pages.touch_all();
        if (!is_ahead(listing)) {
            listing = listings.back();
            listings.pop_back();
            meter.spend(Route::price(0));
            continue;
        }

        constexpr Work price_of_fetching = 4;
        meter.spend(
            static_cast<double>(price_of_fetching + Route::price(listing.last - listing.first)));
        const Walker& walker = agents_.walker(listing.agent);
        const int from = std::max(listing.first, walker.corridor.cursor());
        const Route::Stretch ahead = walker.corridor.route()->walk(grid_, from, listing.last);
        // What lies behind the agent no longer matters, but is part of the span's cost.
        const Route::Stretch behind = walker.corridor.route()->walk(grid_, listing.first, from);
        const Distance cost = ahead.cost + (behind.reaches == from ? behind.cost : listing.cost);
        if (ahead.reaches < listing.last) {
            findings.push_back({listing.agent, ahead.reaches, 0});
            // It will get another route, and a brush that stays here need not find it again.
            listing = listings.back();
            listings.pop_back();
        } else if (cost > listing.cost) {
            findings.push_back({listing.agent, -1, cost - std::exchange(listing.cost, cost)});
        }
    }
    return meter.spent();
}

/// Most cells gain a listing in every frame, so the last page is left out of the sharing.
void RouteIndex::Cell::archive_in_memory(Archive& io) {
    io(room, suspected);
    listings.resize(io.pass(listings.size()));
    constexpr std::size_t per_page = Pages::page_size / sizeof(Listing);
    static_assert(Pages::page_size % sizeof(Listing) == 0);
    const std::size_t paged = listings.size() / per_page * per_page;
    pages.archive(io, std::as_writable_bytes(std::span(listings).first(paged)));
    io.block(std::span(listings).subspan(paged));
}

void RouteIndex::archive(Archive& io, Extent map, RouteIndex* former) {
    const auto is_sound = [&](const Listing& listing) {
        return listing.agent < agents_.slots() && listing.first >= 0 &&
               listing.first <= listing.last && listing.cost >= 0 &&
               listing.cost <= Archive::most_amount;
    };
    if (io.in_memory()) {
        if (former != nullptr) cells_.swap(former->cells_);
        cells_.resize(io.pass(cells_.size()));
        for (Cell& cell : cells_) cell.archive_in_memory(io);
    } else {
        io.each(cells_, [&](Cell& cell) {
            io(cell.room, cell.suspected);
            io.block(cell.listings);
            io.require(!io.loading() || std::ranges::all_of(cell.listings, is_sound));
        });
    }
    io.require(std::ssize(cells_) >= Layout(map).count());
    io.indices(suspects_, cells_.size());
    io(checking_patches_);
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
