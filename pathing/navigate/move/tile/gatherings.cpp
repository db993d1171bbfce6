#include "pathing/navigate/move/tile/gatherings.hpp"

namespace wayfare::pathing::detail {

void Gatherings::next_frame() {
    constexpr int frames_kept = 60;
    ++frame_;
    std::erase_if(all_,
                  [&](const auto& entry) { return entry.second.frame + frames_kept < frame_; });
}

bool Gatherings::rests_at_goal_of(AgentIndex index, AgentIndex other) const {
    const Agent& agent = crowd_.agents[index];
    const Agent& rester = crowd_.agents[other];
    if (rester.speed > 0 && (rester.state != State::arrived || crowd_.is_astray(other)))
        return false;
    if (agent.order.type == Order::Type::follow &&
        (agent.order.leader.index == other || agent.order.leader == rester.order.leader))
        return true;
    // Wide bodies can want the same ground from different tiles.
    const Point place = rester.speed > 0 ? crowd_.target_of(other) : crowd_.tile_of(other);
    return !intersection(crowd_.occupancy.stride_of(index).body_at(crowd_.target_of(index)),
                         crowd_.occupancy.stride_of(other).body_at(place))
                .empty();
}

const Gatherings::Gathering& Gatherings::at_target_of(AgentIndex index) {
    const Grid& grid = crowd_.grid_of(index);
    const Point target = crowd_.target_of(index);
    const std::pair key(crowd_.agents.walker(index).kind, target);
    auto entry = all_.find(key);
    if (entry == all_.end() || !entry->second.round.is_of(grid, target))
        entry = all_.insert_or_assign(key, Gathering{{grid, target}}).first;
    Gathering& gathering = entry->second;
    if (std::exchange(gathering.frame, frame_) == frame_) return gathering;

    // Wide bodies leave more gaps between them.
    const std::size_t tiles_per_gap = grid.body_width() == 1 ? 8 : 3;
    const auto least_gaps = 2 * static_cast<std::size_t>(grid.body_width());
    std::size_t gaps = 0;
    gathering.gap = target;
    for (gathering.reach = 0; gaps <= least_gaps + gathering.reach / tiles_per_gap;
         ++gathering.reach) {
        const std::optional<Point> tile = gathering.round.at(gathering.reach);
        if (!tile) break;
        if (crowd_.occupancy.holder(*tile) == nobody && gaps++ == 0) gathering.gap = *tile;
    }
    return gathering;
}

bool Gatherings::takes_in(AgentIndex index, Point tile) {
    const Gathering& gathering = at_target_of(index);
    return gathering.round.is_among_first(gathering.reach, tile);
}

Point Gatherings::gap_for(AgentIndex index) {
    return at_target_of(index).gap;
}

}  // namespace wayfare::pathing::detail
