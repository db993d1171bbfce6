#include "pathing/stage/congestion.hpp"

#include <algorithm>
#include <array>

#include "pathing/grid/archive.hpp"
#include "pathing/stage/settings.hpp"

namespace wayfare::pathing::detail {

void Congestion::set(double share, bool solid, std::span<Grid* const> grids) {
    if (share == share_ && solid == solid_) return;
    share_ = share;
    solid_ = solid;
    if (!counts_queues()) lay_queue_tolls(queues_.clear(), grids);
    traffic_.set_share(follows_traffic() ? share : 0, grids);
}

void Congestion::lay_on(Grid& grid) const {
    queues_.lay_on(grid);
    if (follows_traffic()) traffic_.lay_on(grid, share_);
}

void Congestion::begin_frame(std::int64_t first_tick, std::int64_t end_tick,
                             std::span<Grid* const> grids) {
    for (auto tick = std::max(first_tick, end_tick - Traffic::sweep_ticks); tick < end_tick; ++tick)
        traffic_.cool(tick, follows_traffic() ? share_ : 0, grids);
}

void Congestion::end_frame(std::int64_t first_tick, std::int64_t end_tick,
                           const Navigator& navigator, std::span<const AgentHandle> agents,
                           std::span<Grid* const> grids) {
    if (always_records_ || follows_traffic()) {
        for (const Point tile : navigator.tiles_entered()) traffic_.enter(tile);
    }
    if (!counts_queues()) return;
    for (const Point tile : navigator.tiles_entered()) queues_.enter(tile);
    for (auto tick = std::max(first_tick, end_tick - QueueTolls::period); tick < end_tick; ++tick) {
        // Each agent is looked at in its turn.
        for (auto turn = static_cast<std::size_t>(tick % QueueTolls::look_period);
             turn < agents.size(); turn += QueueTolls::look_period) {
            const AgentStatus status = navigator.status(agents[turn]);
            if (status.queues)
                queues_.stand(status.tile,
                              status.speed * QueueTolls::look_period / ticks_per_second);
        }
        if (tick % QueueTolls::period == 0) lay_queue_tolls(queues_.update(), grids);
    }
}

void Congestion::lay_queue_tolls(const std::vector<Point>& tiles,
                                 std::span<Grid* const> grids) const {
    for (Grid* const grid : grids) {
        if (grid == nullptr) continue;
        for (const Point tile : tiles)
            if (grid->extent().contains(tile))
                grid->set_congestion({tile.x, tile.y, 1, 1}, std::array{queues_.at(tile)});
    }
}

bool Congestion::archive(Archive& io) {
    io(share_, solid_);
    // The traffic is large, and shows only in the grids' tolls.
    if (io.digests()) return true;
    io(always_records_);
    const bool has_sound_traffic = traffic_.archive(io);
    return queues_.archive(io) && has_sound_traffic;
}

}  // namespace wayfare::pathing::detail
