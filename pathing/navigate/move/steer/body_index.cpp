#include "pathing/navigate/move/steer/body_index.hpp"

#include <numeric>

namespace wayfare::pathing::detail {

void BodyIndex::rebuild(const SteeringCrowd& crowd) {
    const Rect map = crowd.walkers.grids.front()->bounds();
    const std::size_t count = crowd.modes.size();
    for (side_ = 16; static_cast<std::size_t>(side_) * side_ < 2 * count &&
                     side_ < std::max(map.width, map.height);)
        side_ *= 2;
    firsts_.assign(static_cast<std::size_t>(side_) * side_ + 1, 0);
    cells_.clear();
    added_.clear();
    drift = widest_radius_ = 0;
    for (AgentIndex index = 0; index < count; ++index) {
        if (!crowd.takes_room(index)) continue;
        const Body& body = crowd.bodies[index];
        const auto cell = static_cast<std::uint32_t>(number_of(cell_of(middle_of(body))));
        cells_.emplace_back(index, cell);
        ++firsts_[cell];
        widest_radius_ = std::max(widest_radius_, body.radius);
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    sorted_.resize(cells_.size());
    for (const auto& [index, cell] : cells_) sorted_[--firsts_[cell]] = index;
}

void BodyIndex::add(AgentIndex index, const Body& body) {
    if (added_.empty()) last_added_.assign(firsts_.size(), 0);
    std::uint32_t& last = last_added_[number_of(cell_of(middle_of(body)))];
    added_.push_back({index, last});
    last = static_cast<std::uint32_t>(added_.size());
    widest_radius_ = std::max(widest_radius_, body.radius);
}

}  // namespace wayfare::pathing::detail
