#include "engine/sim/detours.hpp"

#include <algorithm>

#include "engine/sim/route_index.hpp"
#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {

pathing::Result Detours::mend(const Route& route, int origin, pathing::Work most_work) {
    // A detour leaves and rejoins the route this many steps clear of the wall.
    constexpr int margin = 6;
    constexpr int longest_wall = 64;

    pathing::Result result{.status = pathing::Status::limit_reached, .version = grid_.version()};
    const int last = route.size() - 1;
    const int before_wall = route.walk(grid_, origin, last).reaches;
    result.work = RouteIndex::price(before_wall - origin) / 2;
    if (before_wall == last) return result;

    const int leaves = std::max(origin, before_wall - margin);
    int rejoins = std::min(before_wall + margin, last);
    while (!grid_.connected(route[leaves].tile(), route[rejoins].tile())) {
        if (++rejoins > std::min(before_wall + longest_wall, last)) return result;
    }
    const std::vector<Point>& way =
        way_between(route[leaves].tile(), route[rejoins].tile(), most_work, result);
    if (way.empty()) return result;

    std::vector<Point>& path = result.path;
    path.reserve(route.size() - origin + way.size());
    const auto append = [&](int first, int end) {
        for (int i = first; i < end; ++i) {
            if (path.empty() || path.back() != route[i].tile()) path.push_back(route[i].tile());
        }
    };
    append(origin, leaves + 1);
    path.insert(path.end(), way.begin() + 1, way.end());
    append(rejoins, route.size());
    result.status = pathing::Status::found;
    return result;
}

const std::vector<Point>& Detours::way_between(Point from, Point to, pathing::Work most_work,
                                               pathing::Result& result) {
    constexpr std::size_t most_kept = 4096;
    if (ways_.size() == most_kept) forget();
    const auto [kept, is_new] = ways_.try_emplace({from, to});
    std::vector<Point>& way = kept->second;
    result.work += RouteIndex::price(static_cast<int>(way.size()));
    if (!is_new && (way.empty() || pathing::price_steps(grid_, way))) return way;

    // The weight makes it hurry. Its one thread takes as long as two would over twice the work.
    if (!search_) search_ = pathing::make_search(grid_, {.weight = 10});
    search_->start({.from = from, .to = to});
    result.work += 2 * search_->advance(most_work / 2 + 1);
    way.clear();
    if (!search_->done()) return way;
    result.expanded = search_->result().expanded;
    way = search_->result().path;
    return way;
}

}  // namespace wayfare
