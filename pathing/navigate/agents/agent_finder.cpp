#include "pathing/navigate/agents/agent_finder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {
namespace {

Point square_of(Point tile) {
    return {tile.x >> 3, tile.y >> 3};
}

}  // namespace

std::size_t AgentFinder::bucket_of(Point square) const {
    return (pack(square) * std::uint64_t{0x9e3779b97f4a7c15} >> 32) & (ends_.size() - 1);
}

void AgentFinder::catch_up() {
    const std::pair stamp(agents_.now(), agents_.placings());
    if (std::exchange(seen_, stamp) == stamp) return;
    std::vector<Entry> all;
    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        if (agents_.exists(index)) all.push_back({index, agents_.place(index).position()});
    }
    ends_.assign(std::bit_ceil(all.size() + 1), 0);
    const auto end_for = [&](const Entry& entry) -> std::uint32_t& {
        return ends_[bucket_of(square_of(tile_at(entry.position)))];
    };
    for (const Entry& entry : all) ++end_for(entry);
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
    entries_.resize(all.size());
    for (const Entry& entry : all) entries_[end_for(entry)++] = entry;
}

std::vector<AgentFinder::Entry> AgentFinder::entries_in(Rect area) {
    catch_up();
    std::vector<Entry> found;
    area = intersection(area, with_all_levels({Grid::max_side, Grid::max_side}).all());
    if (area.empty()) return found;
    const Point first = square_of({area.x, area.y});
    const Point last = square_of({area.right() - 1, area.bottom() - 1});
    const Rect squares{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    if (squares.area() > std::ssize(entries_)) {
        std::ranges::copy_if(entries_, std::back_inserter(found), [&](const Entry& entry) {
            return area.contains(tile_at(entry.position));
        });
        return found;
    }
    for_each_tile(squares, [&](Point square) {
        const std::size_t bucket = bucket_of(square);
        for (std::uint32_t i = bucket == 0 ? 0 : ends_[bucket - 1]; i < ends_[bucket]; ++i) {
            const Point tile = tile_at(entries_[i].position);
            if (area.contains(tile) && square_of(tile) == square) found.push_back(entries_[i]);
        }
    });
    return found;
}

std::vector<AgentHandle> AgentFinder::in_area(Rect area) {
    std::vector<AgentHandle> found;
    for (const Entry& entry : entries_in(area)) found.push_back(agents_.handle_of(entry.agent));
    std::ranges::sort(found);
    return found;
}

std::vector<AgentHandle> AgentFinder::near(Location place, double distance) {
    const Point position = to_position(place);
    const Point tile = tile_at(position);
    const int reach = static_cast<int>(std::min(distance, 2.0 * Grid::max_side)) + 2;
    const Rect level = Extent{Grid::max_side, Grid::max_side}.bounds(level_of(tile));
    const double most = distance * units_per_tile;
    std::vector<std::pair<std::int64_t, AgentHandle>> ranked;
    for (const Entry& entry :
         entries_in(intersection(Rect{tile.x, tile.y, 1, 1}.grown(reach), level))) {
        const std::int64_t gap = squared_distance(entry.position, position);
        if (static_cast<double>(gap) <= most * most)
            ranked.emplace_back(gap, agents_.handle_of(entry.agent));
    }
    std::ranges::sort(ranked);
    std::vector<AgentHandle> found(ranked.size());
    std::ranges::transform(ranked, found.begin(), [](const auto& one) { return one.second; });
    return found;
}

std::optional<AgentHandle> AgentFinder::nearest(Location place,
                                                const std::function<bool(AgentHandle)>& suits) {
    std::size_t tried = 0;
    for (int distance = 4; distance <= 2 * Grid::max_side; distance *= 2) {
        const std::vector<AgentHandle> found = near(place, distance);
        for (; tried < found.size(); ++tried) {
            if (!suits || suits(found[tried])) return found[tried];
        }
        if (tried == entries_.size()) break;
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing::detail
