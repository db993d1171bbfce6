#include "pathing/navigate/orders/breaking.hpp"

#include <algorithm>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/orders/near_flood.hpp"

namespace wayfare::pathing::detail {

/// A solid agent may have been pushed off its corridor. It then breaks the tile beside it that is
/// nearest the one on its corridor.
std::optional<Point> Breaking::tile_in_the_way(AgentIndex index, const IsAtDoor& is_at_door) const {
    constexpr int look_ahead = 12;
    const Grid& grid = agents_.grid_of(index);
    const Point here = agents_.walker(index).tile();
    const auto is_breakable = [&](Point tile) { return is_in_breakable(grid, tile); };
    std::vector<Point> beside;
    for_each_move(grid, here, Way::forward, [&](Point next, Distance /*cost*/) {
        if (is_breakable(next)) beside.push_back(next);
    });
    if (beside.empty() || !is_at_door(index)) return std::nullopt;

    const std::vector<Point> way = agents_.way_ahead(index, look_ahead);
    const auto planned = std::ranges::find_if(way, is_breakable);
    if (planned == way.end()) return std::nullopt;
    const Point entered = std::ranges::min(
        beside, {}, [&](Point tile) { return squared_tiles_apart(tile, *planned); });
    std::optional<Point> first;
    for_each_tile(grid.body_at(entered), [&](Point tile) {
        if (!first && grid.is_blocked(tile)) first = tile;
    });
    return first;
}

void Breaking::carry_on(Time duration, const IsAtDoor& is_at_door) {
    const auto has_breakables = [](const Grid* grid) {
        return grid != nullptr && grid->tiles().breakables > 0;
    };
    std::erase_if(efforts_, [&](const auto& entry) {
        const AgentIndex index = entry.first;
        return !agents_.contains({index, entry.second.generation}) ||
               !agents_[index].travelling() ||
               agents_.grid_of(index).break_cost(entry.second.tile) == 0;
    });
    for (auto& entry : efforts_) entry.second.goes_on = false;
    if (std::ranges::none_of(agents_.walkers().grids, has_breakables)) return;

    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        if (!agents_.exists(index) || !has_breakables(&agents_.grid_of(index))) continue;
        const Agent& agent = agents_[index];
        const std::optional<Point> tile = agent.state == State::moving && !agent.paused()
                                              ? tile_in_the_way(index, is_at_door)
                                              : std::nullopt;
        if (!tile) continue;
        const auto [entry, is_new] = efforts_.try_emplace(index);
        Effort& effort = entry->second;
        if (is_new || effort.tile != *tile) {
            effort = {agents_.handle_of(index).generation, *tile};
            agents_.tell(index, AgentEvent::Type::breaking).tile = *tile;
            continue;
        }
        effort.goes_on = true;
        effort.paid += seconds_of(duration) * agent.speed;
        constexpr double rounding = 1e-9;
        if (effort.paid + rounding >= agents_.grid_of(index).break_cost(*tile) &&
            !std::exchange(effort.has_told, true))
            agents_.tell(index, AgentEvent::Type::broke).tile = *tile;
    }
}

std::optional<Point> Breaking::tile_of(AgentIndex index) const {
    const auto effort = efforts_.find(index);
    const bool is_at_it = effort != efforts_.end() && effort->second.goes_on &&
                          agents_.contains({index, effort->second.generation});
    return is_at_it ? std::optional(effort->second.tile) : std::nullopt;
}

void Breaking::archive(Archive& io) {
    io(efforts_);
}

}  // namespace wayfare::pathing::detail
