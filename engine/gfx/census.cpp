#include "engine/gfx/census.hpp"

#include <algorithm>
#include <utility>

namespace wayfare {

void Census::update(const Simulation& simulation, std::uint64_t revision) {
    const std::size_t agents = simulation.agent_count();
    if (const std::pair now{simulation.ticks(), revision}; std::exchange(moment_, now) != now)
        unseen_ = agents;
    for (; tiles_.size() > agents; tiles_.pop_back()) count(tiles_.back(), -1);
    while (tiles_.size() < agents) count(tiles_.emplace_back(simulation.tile_of(tiles_.size())), 1);

    const std::size_t looks = std::min({unseen_, agents, agents_a_frame});
    for (std::size_t look = 0; look < looks; ++look, ++next_) {
        if (next_ >= agents) next_ = 0;
        const Point tile = simulation.tile_of(next_);
        count(std::exchange(tiles_[next_], tile), -1);
        count(tile, 1);
    }
    unseen_ -= looks;
}

void Census::count_in_cells(Rect map, int level, int shift) {
    if (on_level(map, level) == map_ && shift == shift_) return;
    map_ = on_level(map, level);
    shift_ = shift;
    columns_ = (map.width >> shift) + 1;
    counts_.assign(columns_ * ((map.height >> shift) + 1), 0);
    for (const Point tile : tiles_) count(tile, 1);
}

}  // namespace wayfare
