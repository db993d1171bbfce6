#include "engine/sim/detours.hpp"

#include <algorithm>
#include <optional>

#include "engine/sim/route_index.hpp"
#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

constexpr pathing::Work short_search = 1500;

/// Where a detour leaves a line of tiles and rejoins it, as positions along the line.
struct Bypass {
    int leaves;
    int rejoins;
};

/// The bypass of a wall that follows position `before_wall`, within `first` to `last`.
template <typename TileAt>
std::optional<Bypass> bypass_of(const pathing::Grid& grid, TileAt tile_at, int first,
                                int before_wall, int last) {
    constexpr int margin = 6;
    constexpr int longest_wall = 64;
    const int leaves = std::max(first, before_wall - margin);
    for (int rejoins = std::min(before_wall + margin, last);
         rejoins <= std::min(before_wall + longest_wall, last); ++rejoins) {
        if (grid.connected(tile_at(leaves), tile_at(rejoins))) return Bypass{leaves, rejoins};
    }
    return std::nullopt;
}

}  // namespace

pathing::Result Detours::mend(const Route& route, int origin, pathing::Work most_work) {
    result_ = {.status = pathing::Status::limit_reached, .version = grid_.version()};
    const int last = route.size() - 1;
    const int before_wall = route.walk(grid_, origin, last).reaches;
    result_.work = RouteIndex::price(before_wall - origin) / 2;
    if (before_wall == last) return result_;

    const auto tile_at = [&](int i) -> Point { return route[i].tile(); };
    const std::optional<Bypass> bypass = bypass_of(grid_, tile_at, origin, before_wall, last);
    if (!bypass) return result_;
    const Way& way = way_between(tile_at(bypass->leaves), tile_at(bypass->rejoins), most_work);
    if (way.empty()) return result_;

    Way& path = result_.path;
    path.reserve(route.size() - origin + way.size());
    const auto append = [&](int first, int end) {
        for (int i = first; i < end; ++i) {
            if (path.empty() || path.back() != tile_at(i)) path.push_back(tile_at(i));
        }
    };
    append(origin, bypass->leaves + 1);
    path.insert(path.end(), way.begin() + 1, way.end());
    append(bypass->rejoins, route.size());
    result_.status = pathing::Status::found;
    return std::move(result_);
}

void Detours::forget() {
    ways_.clear();
    long_ways_.clear();
}

const Detours::Way& Detours::way_between(Point from, Point to, pathing::Work most_work) {
    constexpr std::size_t most_ways = 4096;
    constexpr std::size_t most_long_ways = 16;
    if (ways_.size() == most_ways) ways_.clear();
    const auto [kept, is_new] = ways_.try_emplace({from, to});
    Way& way = kept->second;
    result_.work += RouteIndex::price(static_cast<int>(way.size()));
    if (!is_new && (way.empty() || pathing::price_steps(grid_, way))) return way;

    way = search(from, to, std::min(short_search, most_work));
    if (!way.empty() || most_work <= short_search) return way;
    way = borrow(from, to);
    if (!way.empty()) return way;
    way = search(from, to, most_work);
    if (way.empty()) return way;
    if (long_ways_.size() == most_long_ways) long_ways_.pop_back();
    long_ways_.push_front(way);
    return way;
}

Detours::Way Detours::search(Point from, Point to, pathing::Work most_work) {
    // The weight makes it hurry. Its one thread takes as long as two would over twice the work.
    if (!search_) search_ = pathing::make_search(grid_, {.weight = 10});
    search_->start({.from = from, .to = to});
    result_.work += 2 * search_->advance(most_work / 2 + 1);
    if (!search_->done()) return {};
    result_.expanded += search_->result().expanded;
    return search_->result().path;
}

Detours::Way Detours::borrow(Point from, Point to) {
    const auto near = [](Point a, Point b) { return Rect{a.x, a.y, 1, 1}.grown(16).contains(b); };
    for (Way& kept : long_ways_) {
        for (int turn = 0; turn < 2 && !kept.empty(); ++turn) {
            std::ranges::reverse(kept);
            if (!near(from, kept.front()) || !near(to, kept.back())) continue;
            kept = patched(std::move(kept));
            if (kept.empty()) break;
            Way way = kept;
            if (way.front() != from) way.insert(way.begin(), from);
            if (way.back() != to) way.push_back(to);
            way = patched(std::move(way));
            if (!way.empty()) return way;
        }
    }
    return {};
}

Detours::Way Detours::patched(Way way) {
    constexpr int most_patches = 4;
    const auto is_gap = [&](Point from, Point to) { return !grid_.step_cost(from, to); };
    for (int patches = 0;; ++patches) {
        const int last = static_cast<int>(way.size()) - 1;
        result_.work += RouteIndex::price(last);
        const auto gap = static_cast<int>(std::ranges::adjacent_find(way, is_gap) - way.begin());
        if (gap > last) return way;
        const std::optional<Bypass> bypass = bypass_of(
            grid_, [&](int i) { return way[i]; }, 0, gap, last);
        if (!bypass || patches == most_patches) return {};
        const Way round = search(way[bypass->leaves], way[bypass->rejoins], short_search);
        if (round.empty()) return {};
        way.erase(way.begin() + bypass->leaves, way.begin() + bypass->rejoins + 1);
        way.insert(way.begin() + bypass->leaves, round.begin(), round.end());
    }
}

}  // namespace wayfare
