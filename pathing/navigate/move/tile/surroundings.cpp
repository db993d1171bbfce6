#include "pathing/navigate/move/tile/surroundings.hpp"

#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/grid/tiles.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {

Surroundings::Surroundings(const Grid& grid, Point centre, Goal inner)
    : grid_(&grid), centre_(centre), inner_(std::move(inner)), version_(grid.version()) {
    if (grid.is_open(centre)) frontier_.emplace(0, 0, pack(centre));
}

Surroundings Surroundings::for_placing(const Grid& grid, Point centre) {
    Surroundings round(grid, centre);
    round.stops_at_doors_ = grid.is_open(centre) && !is_in_timed_door(grid, centre);
    round.stops_at_breakables_ = true;
    return round;
}

std::optional<Point> Surroundings::at(std::size_t rank) {
    const Tiles& tiles = grid_->tiles();
    while (tiles_.size() <= rank && !frontier_.empty()) {
        const int length = std::get<0>(frontier_.top());
        const Point tile = unpack(std::get<2>(frontier_.top()));
        frontier_.pop();
        if (!ranks_.try_emplace(pack(tile), tiles_.size()).second) continue;
        tiles_.push_back(tile);

        const auto offer = [&](Point next, int more) {
            if (ranks_.contains(pack(next)) ||
                (stops_at_doors_ && is_in_timed_door(*grid_, next)) ||
                (stops_at_breakables_ && is_in_breakable(*grid_, next)))
                return;
            constexpr int outside = 1 << 28;
            const bool leads_out =
                length < outside && !inner_.is_tile() && !inner_.contains(*grid_, next);
            frontier_.emplace((leads_out ? outside : length) + more,
                              squared_tiles_apart(centre_, next), pack(next));
        };
        const Index index = tiles.index_of(tile);
        for_each_direction((tiles.moves[index] | tiles.all_moves_into(index)) & 255,
                           [&](int d) { offer(tile + steps[d], d < 4 ? 5 : 7); });
        if (!tiles.is_port(index)) continue;
        constexpr int link_length = 50;
        for (const Way way : {Way::forward, Way::backward}) {
            for (const Hop& hop : tiles.hops.at(tile, way)) offer(hop.to, link_length);
        }
    }
    return rank < tiles_.size() ? std::optional(tiles_[rank]) : std::nullopt;
}

bool Surroundings::is_among_first(std::size_t count, Point tile) const {
    const auto found = ranks_.find(pack(tile));
    return found != ranks_.end() && found->second < count;
}

}  // namespace wayfare::pathing::detail
