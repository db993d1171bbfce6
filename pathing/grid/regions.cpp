#include "pathing/grid/regions.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <utility>

namespace wayfare::pathing::detail {
namespace {

/// How many levels lie between a place and a block, and then the square of their distance.
std::pair<int, std::int64_t> distance_between(Place place, Rect area) {
    const int levels = std::abs(level_of(area) - place.level);
    area = on_level(area, 0);
    const std::int64_t dx = std::int64_t{place.x} - std::clamp(place.x, area.x, area.right() - 1);
    const std::int64_t dy = std::int64_t{place.y} - std::clamp(place.y, area.y, area.bottom() - 1);
    return {levels, dx * dx + dy * dy};
}

}  // namespace

Regions::Id Regions::region_of(Point tile) const {
    return chunks_[layout_.at(tile)].pieces[piece_at(tile)].region;
}

Regions::Set Regions::reach_of(Id region) const {
    constexpr std::size_t most_kept = 64;
    if (is_dead_end(region)) return {region};
    const std::scoped_lock lock(gate_.mutex);
    if (const auto kept = gate_.reaches.find(region); kept != gate_.reaches.end())
        return {region, kept->second};

    std::vector<bool> reached(onward_.size());
    for (std::vector frontier{static_cast<int>(region)}; !frontier.empty();) {
        const int from = frontier.back();
        frontier.pop_back();
        if (reached[from]) continue;
        reached[from] = true;
        std::ranges::copy(onward_.edges_of(from), std::back_inserter(frontier));
    }
    if (gate_.reaches.size() == most_kept) gate_.reaches.clear();
    return {region,
            gate_.reaches[region] = std::make_shared<std::vector<bool>>(std::move(reached))};
}

std::vector<Point> Regions::nearest_tiles(const Set& regions, Point target) const {
    const int level = std::min(level_of(target), layout_.map().levels - 1);
    const Place place{target.x, target.y - level * level_pitch, level};
    using Apart = std::pair<int, std::int64_t>;
    std::vector<std::pair<Apart, int>> candidates;
    for (int chunk = 0; chunk < std::ssize(chunks_); ++chunk) {
        if (chunks_[chunk].tiles_in(regions) > 0)
            candidates.emplace_back(distance_between(place, layout_.area_of(chunk)), chunk);
    }
    std::ranges::sort(candidates);

    std::vector<Point> nearest;
    Apart least{max_levels, 0};
    for (const auto& [at_least, chunk] : candidates) {
        if (at_least > least) break;
        for_each_tile(layout_.area_of(chunk), [&](Point tile) {
            const Apart distance = distance_between(place, {tile.x, tile.y, 1, 1});
            if (distance > least || !regions.contains(region_of(tile))) return;
            if (distance < least) nearest.clear();
            least = distance;
            nearest.push_back(tile);
        });
    }
    return nearest;
}

std::int64_t Regions::size_of(const Set& regions) const {
    std::int64_t size = 0;
    for (const Chunk& chunk : chunks_) size += chunk.tiles_in(regions);
    return size;
}

Point Regions::tile_of(const Set& regions, std::int64_t rank) const {
    int chunk = 0;
    while (rank >= chunks_[chunk].tiles_in(regions)) rank -= chunks_[chunk++].tiles_in(regions);
    Point found;
    for_each_tile(layout_.area_of(chunk), [&](Point tile) {
        if (regions.contains(region_of(tile)) && rank-- == 0) found = tile;
    });
    return found;
}

int Regions::Chunk::tiles_in(const Set& regions) const {
    int count = 0;
    for (const Piece& piece : pieces) count += regions.contains(piece.region) ? piece.size : 0;
    return count;
}

}  // namespace wayfare::pathing::detail
