#include "pathing/navigate/move/tile/gatherings.hpp"

#include "pathing/navigate/move/solid_mover.hpp"

namespace wayfare::pathing::detail {

void Gatherings::next_frame() {
    constexpr int frames_kept = 60;
    ++frame_;
    std::erase_if(all_,
                  [&](const auto& entry) { return entry.second.frame + frames_kept < frame_; });
}

bool Gatherings::rests_at_goal_of(AgentIndex index, AgentIndex other) const {
    const Grid& grid = crowd_.grid_of(other);
    if (!crowd_.is_own(other))
        return !driven_.is_moving(other) &&
               is_on_goal_of(crowd_.agents, index, other,
                             footprint_at(grid, crowd_.agents.place(other).position()));
    return crowd_.agents[other].state == State::arrived && !crowd_.is_astray(other) &&
           is_on_goal_of(crowd_.agents, index, other, grid.body_at(crowd_.target_of(other)));
}

Point Gatherings::centre_for(AgentIndex index) const {
    constexpr int widest_crowd = 256;
    const Corridor& corridor = crowd_.walkers[index].corridor;
    // A field to many tiles may lead to another than the target.
    if (corridor.field() == nullptr || !crowd_.agents[index].trip.has_wide_aim())
        return crowd_.target_of(index);
    const Point end = corridor.tiles_from({crowd_.tile_of(index)}, widest_crowd).back();
    return corridor.ends_at(end) ? end : crowd_.target_of(index);
}

const Gatherings::Gathering& Gatherings::at_target_of(AgentIndex index) {
    const Grid& grid = crowd_.grid_of(index);
    const Trip& trip = crowd_.agents[index].trip;
    const Point target = centre_for(index);
    const Goal inner = trip.has_wide_aim() ? trip.goal : target;
    const std::pair key(crowd_.walkers[index].kind, target);
    auto entry = all_.find(key);
    if (entry == all_.end() || !entry->second.round.is_of(grid, target, inner))
        entry = all_.insert_or_assign(key, Gathering{{grid, target, inner}}).first;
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
    const Trip& trip = crowd_.agents[index].trip;
    if (trip.has_wide_aim()) {
        const Grid& grid = crowd_.grid_of(index);
        if (trip.goal.contains(grid, tile)) return true;
        const bool has_room = trip.goal.contains(grid, gathering.gap) &&
                              crowd_.occupancy.holder(gathering.gap) == nobody;
        if (has_room) return false;
    }
    return gathering.round.is_among_first(gathering.reach, tile);
}

Point Gatherings::gap_for(AgentIndex index) {
    return at_target_of(index).gap;
}

}  // namespace wayfare::pathing::detail
